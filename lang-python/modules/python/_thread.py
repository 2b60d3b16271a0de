"""Locks and threads, on the green threads of `_threads`."""

import sys
from typing import Any

import _threads

error = RuntimeError
TIMEOUT_MAX = 9223372036.0
_awaited: list[_ThreadHandle] = []


def _patience(blocking: bool, timeout: float) -> float | None:
    if not blocking and timeout != -1:
        raise ValueError("can't specify a timeout for a non-blocking call")
    if timeout < 0 and timeout != -1:
        raise ValueError("timeout value must be a non-negative number")
    if timeout > TIMEOUT_MAX:
        raise OverflowError("timeout value is too large")
    return 0 if not blocking else None if timeout == -1 else timeout


class lock:
    __slots__ = ("_is_locked", "__weakref__")

    def __init__(self) -> None:
        self._is_locked = False

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if self._is_locked or timeout != -1:
            patience = _patience(blocking, timeout)
            if self._is_locked and (patience == 0 or not _threads.wait(lambda: not self._is_locked, patience)):
                return False
        self._is_locked = True
        return True

    def release(self) -> None:
        if not self._is_locked:
            raise RuntimeError("release unlocked lock")
        self._is_locked = False

    def locked(self) -> bool:
        return self._is_locked

    __enter__ = acquire

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.release()

    def __reduce__(self) -> Any:
        raise TypeError(f"cannot pickle '_thread.{type(self).__name__}' object")

    def __repr__(self) -> str:
        return f"<{'locked' if self._is_locked else 'unlocked'} _thread.{type(self).__name__} object at {id(self):#x}>"


LockType = lock


class RLock(lock):
    __slots__ = ("_owner", "_count")

    def __init__(self) -> None:
        self._is_locked, self._owner, self._count = False, 0, 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if not self._is_owned() and not lock.acquire(self, blocking, timeout):
            return False
        self._owner, self._count = _threads.current.ident, self._count + 1
        return True

    __enter__ = acquire

    def release(self) -> None:
        if not self._is_owned():
            raise RuntimeError("cannot release un-acquired lock")
        self._count -= 1
        if not self._count:
            self._is_locked, self._owner = False, 0

    def _is_owned(self) -> bool:
        return self._owner == _threads.current.ident

    def _recursion_count(self) -> int:
        return self._count if self._is_owned() else 0

    def _release_save(self) -> int:
        count, self._count = self._count, 1
        self.release()
        return count

    def _acquire_restore(self, count: int) -> None:
        self.acquire()
        self._count = count


class _local:
    """Changes its `__dict__` for that of the running thread, whenever it is used."""

    __slots__ = ("_local_state", "__dict__", "__weakref__")

    def __new__(cls, /, *args: Any, **keywords: Any) -> Any:
        if (args or keywords) and cls.__init__ is object.__init__:
            raise TypeError("Initialization arguments are not supported")
        self = object.__new__(cls)
        table: dict[int, Any] = {}
        object.__setattr__(self, "_local_state", (table, args, keywords))
        _add_thread(self, table)
        return self

    def __getattribute__(self, name: str) -> Any:
        _enter(self, "")
        return object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        _enter(self, name)
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        _enter(self, name)
        object.__delattr__(self, name)

    def __reduce__(self) -> Any:
        raise TypeError("cannot pickle '_thread._local' object")


def _add_thread(local: _local, table: dict[int, Any]) -> None:
    thread = _threads.current
    table[thread.ident] = {}
    object.__setattr__(local, "__dict__", table[thread.ident])
    if thread is not _threads.main:
        thread.tables.append(table)


def _enter(local: _local, changed_name: str) -> None:
    if changed_name == "__dict__":
        raise AttributeError(f"{type(local).__name__!r} object attribute '__dict__' is read-only")
    table, args, keywords = object.__getattribute__(local, "_local_state")
    if get_ident() in table:
        object.__setattr__(local, "__dict__", table[get_ident()])
    else:
        _add_thread(local, table)
        type(local).__init__(local, *args, **keywords)


class _ThreadHandle:
    def __init__(self, ident: int = 0) -> None:
        self.ident, self._is_done = ident, False

    def is_done(self) -> bool:
        return self._is_done

    def _set_done(self) -> None:
        self._is_done = True

    def join(self, timeout: float | None = None) -> None:
        if not self._is_done:
            if self.ident == get_ident():
                raise RuntimeError("Cannot join current thread")
            _threads.wait(self.is_done, None if timeout is None or timeout < 0 else timeout)


_make_thread_handle = _ThreadHandle


def start_joinable_thread(function: Any, handle: _ThreadHandle | None = None, daemon: bool = True) -> _ThreadHandle:
    started = handle or _ThreadHandle()

    def run() -> None:
        try:
            function()
        except SystemExit:
            pass
        except BaseException as error:
            import _interactive

            _interactive.report_unraisable(error, "Exception ignored in thread started by", function)
        finally:
            started._set_done()

    started.ident = _threads.start(run).ident
    _awaited[:] = [it for it in _awaited if not it.is_done()] + ([] if daemon else [started])
    return started


def start_new_thread(function: Any, args: tuple[Any, ...], keywords: Any = None, /) -> int:
    if not callable(function) or not isinstance(args, tuple):
        raise TypeError("start_new_thread() takes a callable and a tuple")
    return start_joinable_thread(lambda: function(*args, **(keywords or {}))).ident


def _shutdown() -> None:
    while _awaited:
        _awaited.pop().join()


def allocate_lock() -> lock:
    return lock()


def get_ident() -> int:
    return _threads.current.ident


get_native_id = get_ident


def _get_main_thread_ident() -> int:
    return _threads.main.ident


def _count() -> int:
    return len(_threads.others)


def daemon_threads_allowed() -> bool:
    return True


_is_main_interpreter = daemon_threads_allowed


def stack_size(size: int = 0, /) -> int:
    """Every thread gets a stack of the same size."""
    return 0


def exit() -> None:
    sys.exit()
