"""The classes of `os`, and the functions that are made of others."""

import sys as _sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from _records import define as _define

if TYPE_CHECKING:
    _create_environ: Any = ...
    _status: Any = ...
    _identity: Any = ...
    _set_times: Any = ...
    _spawn: Any = ...
    _wait: Any = ...
    fspath: Any = ...
    kill: Any = ...
    listdir: Any = ...
    lseek: Any = ...
    read: Any = ...
    write: Any = ...

error = OSError

_have_functions: list[str] = []
environ = _create_environ()
stat_result = _define(
    "os.stat_result",
    "st_mode st_ino st_dev st_nlink st_uid st_gid st_size _atime _mtime _ctime",
    "st_atime st_mtime st_ctime st_atime_ns st_mtime_ns st_ctime_ns st_blksize st_blocks st_rdev",
)
terminal_size = _define("os.terminal_size", "columns lines")
times_result = _define("posix.times_result", "user system children_user children_system elapsed")
uname_result = _define("posix.uname_result", "sysname nodename release version machine")


def _flush_files() -> None:
    """What a script has written is there for whatever looks at files next."""
    if streams := _sys.modules.get("_io"):
        streams._flush_all()


def stat(path: Any, *, dir_fd: None = None, follow_symlinks: bool = True) -> Any:
    _flush_files()
    fields = _status(path, follow_symlinks, dir_fd)
    times = fields[10:]
    seconds = [time // 10**9 for time in times] + [time // 10**9 + time % 10**9 * 1e-9 for time in times]
    return stat_result([*fields[:7], *seconds, *times, *fields[7:10]])


def lstat(path: Any, *, dir_fd: None = None) -> Any:
    return stat(path, dir_fd=dir_fd, follow_symlinks=False)


def fstat(fd: int) -> Any:
    return stat(range(fd).stop)


def utime(path: Any, times: Any = None, *, ns: Any = None, follow_symlinks: bool = True) -> None:
    if times is not None and ns is not None:
        raise ValueError("utime: you may specify either 'times' or 'ns' but not both")
    now = __import__("time").time_ns()
    accessed, modified = ns or ([round(time * 10**9) for time in times] if times else (now, now))
    _set_times(path, accessed, modified, follow_symlinks)


class DirEntry:
    def __init__(self, directory: Any, name: Any) -> None:
        separator = "/" if isinstance(name, str) else b"/"
        self.name, self.path = name, directory + (name if directory.endswith(separator) else separator + name)
        self._statuses: dict[bool, Any] = {}

    def __class_getitem__(cls, argument: object) -> Any:
        from _generics import GenericAlias

        return GenericAlias(cls, argument)

    def stat(self, *, follow_symlinks: bool = True) -> Any:
        if follow_symlinks not in self._statuses:
            self._statuses[follow_symlinks] = stat(self.path, follow_symlinks=follow_symlinks)
        return self._statuses[follow_symlinks]

    def _is(self, kind: int, follows: bool) -> bool:
        try:
            return bool(self.stat(follow_symlinks=follows).st_mode & 0o170000 == kind)
        except FileNotFoundError:
            return False

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(0o040000, follow_symlinks)

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(0o100000, follow_symlinks)

    def is_symlink(self) -> bool:
        return self._is(0o120000, False)

    def is_junction(self) -> bool:
        return False

    def inode(self) -> Any:
        return self.stat(follow_symlinks=False).st_ino

    def __fspath__(self) -> Any:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"


class _ScandirIterator:
    def __init__(self, directory: Any) -> None:
        self._directory, self._names = directory, iter(listdir(directory))

    def __iter__(self) -> Iterator[DirEntry]:
        return self

    __enter__ = __iter__

    def __next__(self) -> DirEntry:
        return DirEntry(self._directory, next(self._names))

    def close(self, *details: object) -> None:
        self._names = iter(())

    __exit__ = close


def scandir(path: Any = None) -> _ScandirIterator:
    return _ScandirIterator("." if path is None else fspath(path))


def _identity_part(index: int) -> Any:
    return staticmethod(lambda: _identity()[index])


getppid, getpgrp, getuid, geteuid, getgid, getegid, getgroups = map(_identity_part, range(7))


def uname() -> Any:
    return uname_result(_identity()[7])


def cpu_count() -> int:
    """The threads of a scope share one processor."""
    return 1


def times() -> Any:
    import time

    return times_result([time.process_time(), 0.0, 0.0, 0.0, time.monotonic()])


def get_terminal_size(fd: int = 1, /) -> Any:
    raise OSError("the size of a terminal is not known")


def get_inheritable(fd: int, /) -> bool:
    return fd < 3


def get_blocking(fd: int, /) -> bool:
    return True


def _at_offset(transfer: Any, fd: int, operand: object, offset: int) -> Any:
    position = lseek(fd, 0, 1)
    lseek(fd, offset, 0)
    try:
        return transfer(fd, operand)
    finally:
        lseek(fd, position, 0)


def pread(fd: int, length: int, offset: int, /) -> Any:
    return _at_offset(read, fd, length, offset)


def pwrite(fd: int, data: object, offset: int, /) -> Any:
    return _at_offset(write, fd, data, offset)


def _exit(status: int) -> None:
    """A script cannot end the host's process."""
    raise SystemExit(status)


def waitpid(pid: int, options: int, /) -> tuple[int, int]:
    threads = _sys.modules.get("_threads")
    while threads and not options & 1 and threads.pause():
        if ended := _wait(pid, True):
            return ended
    return _wait(pid, options & 1) or (0, 0)


def system(command: Any) -> int:
    _flush_files()
    return waitpid(_spawn("/bin/sh", ["sh", "-c", command], None, None, None, 0, 1, 2), 0)[1]


def killpg(group: int, signal: int, /) -> None:
    kill(-group, signal)


def WIFEXITED(status: int) -> bool:
    return status & 0x7F == 0


def WIFSTOPPED(status: int) -> bool:
    return status & 0xFF == 0x7F


def WIFSIGNALED(status: int) -> bool:
    return not WIFEXITED(status) and not WIFSTOPPED(status)


def WEXITSTATUS(status: int) -> int:
    return status >> 8 & 0xFF


WSTOPSIG = WEXITSTATUS


def WTERMSIG(status: int) -> int:
    return status & 0x7F


def waitstatus_to_exitcode(status: int) -> int:
    return WEXITSTATUS(status) if WIFEXITED(status) else -WTERMSIG(status)
