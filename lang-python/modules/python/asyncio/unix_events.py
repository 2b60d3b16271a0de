"""The event loop of `asyncio`, which has timers, tasks, threads, pipes and children, but no sockets or signals."""

import posix
from asyncio import base_events, events
from typing import Any

import _threads

__all__ = ("SelectorEventLoop", "EventLoop")
_system: Any = posix


class _Selector:
    """Waits for the time, for other threads and for pipes."""

    is_woken = False

    def __init__(self) -> None:
        self.readers: dict[int, events.Handle] = {}
        self.writers: dict[int, events.Handle] = {}

    def _ready(self, timeout: float | None) -> list[events.Handle]:
        handles = [*self.readers.values(), *self.writers.values()]
        return [handles[at] for at in _system._ready([*self.readers], [*self.writers], timeout)] if handles else []

    def select(self, timeout: float | None) -> list[events.Handle]:
        if self.readers or self.writers:
            if not _threads.others:
                return self._ready(timeout)
            timeout = 0 if timeout == 0 or self._ready(0) else _threads.POLLING_INTERVAL
        if timeout != 0 or _threads.others:
            _threads.wait(lambda: self.is_woken, timeout)
        self.is_woken = False
        return self._ready(0)


def _number(file: Any) -> int:
    return file if isinstance(file, int) else int(file.fileno())


def _forget(handles: dict[int, events.Handle], file: Any) -> bool:
    if handle := handles.pop(_number(file), None):
        handle.cancel()
    return handle is not None


class EventLoop(base_events.BaseEventLoop):
    _ready: Any

    def __init__(self, selector: None = None) -> None:
        super().__init__()
        self._selector = _Selector()

    def _process_events(self, ready: list[events.Handle]) -> None:
        self._ready.extend(ready)

    def _write_to_self(self) -> None:
        self._selector.is_woken = True

    def add_reader(self, fd: Any, callback: Any, *args: Any) -> None:  # type: ignore[override]
        self.remove_reader(fd)
        self._selector.readers[_number(fd)] = events.Handle(callback, args, self)

    def add_writer(self, fd: Any, callback: Any, *args: Any) -> None:  # type: ignore[override]
        self.remove_writer(fd)
        self._selector.writers[_number(fd)] = events.Handle(callback, args, self)

    def remove_reader(self, fd: Any) -> bool:
        return _forget(self._selector.readers, fd)

    def remove_writer(self, fd: Any) -> bool:
        return _forget(self._selector.writers, fd)

    def add_signal_handler(self, sig: int, callback: Any, *args: Any) -> None:  # type: ignore[override]
        raise NotImplementedError("signals belong to the host's process")

    def _make_read_pipe_transport(self, pipe: Any, protocol: Any, waiter: Any) -> Any:
        from _transports import ReadPipe

        return ReadPipe(self, pipe, protocol, waiter)

    def _make_write_pipe_transport(self, pipe: Any, protocol: Any, waiter: Any) -> Any:
        from _transports import WritePipe

        return WritePipe(self, pipe, protocol, waiter)

    async def _make_subprocess_transport(self, *args: Any, **keywords: Any) -> Any:
        from _transports import Child

        child = Child(self, *args, waiter=(connected := self.create_future()), **keywords)
        try:
            await connected
        except BaseException:
            child.close()
            raise
        finally:
            child.watch()
        return child


SelectorEventLoop = EventLoop


class _DefaultEventLoopPolicy(events._BaseDefaultEventLoopPolicy):
    _loop_factory = EventLoop
