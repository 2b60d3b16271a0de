"""Open files, without buffers."""

import errno
import posix
from _io.base import DEFAULT_BUFFER_SIZE, UnsupportedOperation, _RawIOBase, fill, size_or_all
from _io.buffered import BufferedWriter
from typing import Any

_system: Any = posix
_CREATION = {"r": 0, "w": posix.O_TRUNC, "x": posix.O_EXCL, "a": posix.O_APPEND}


def _open(path: Any, flags: int) -> int:
    try:
        return int(_system.open(path, flags, 0o666))
    except OSError as error:
        if error.errno != errno.EMFILE:
            raise
    # Files that were dropped without being closed hold their numbers until they are collected.
    __import__("gc").collect()
    return int(_system.open(path, flags, 0o666))


class FileIO(_RawIOBase):
    """An open file."""

    _descriptor, closefd = -1, True
    closed = property(lambda self: self._descriptor < 0)

    def __init__(self, file: Any, mode: str = "r", closefd: bool = True, opener: Any = None) -> None:
        if (kind := mode.replace("b", "", 1).replace("+", "", 1)) not in _CREATION:
            raise ValueError("Must have exactly one of create/read/write/append mode and at most one plus")
        self._reads, self._writes = kind == "r" or "+" in mode, kind != "r" or "+" in mode
        self.mode = ("r" if kind == "w" and "+" in mode else kind) + "b" + "+" * ("+" in mode)
        access = posix.O_RDWR if "+" in mode else posix.O_RDONLY if self._reads else posix.O_WRONLY
        flags = access | _CREATION[kind] | (0 if kind == "r" else posix.O_CREAT)
        if not isinstance(file, int) and not closefd:
            raise ValueError("Cannot use closefd=False with file name")
        if (descriptor := file if isinstance(file, int) else (opener or _open)(file, flags)) < 0:
            raise ValueError("negative file descriptor")
        if _system._status(descriptor, True, None)[0] & 0o170000 == 0o040000:
            if descriptor is not file:
                posix.close(descriptor)
            raise IsADirectoryError(errno.EISDIR, posix.strerror(errno.EISDIR), file)
        self._descriptor, self.name, self.closefd = descriptor, file, closefd
        if kind == "a" and self.seekable():
            self.seek(0, 2)

    @classmethod
    def of_standard_stream(cls, descriptor: int, name: str, mode: str) -> FileIO:
        """Nothing is asked of the stream, since the host may not have granted it."""
        file = cls.__new__(cls)
        file._descriptor, file.name, file.mode, file.closefd = descriptor, name, f"{mode}b", False
        file._reads, file._writes = mode == "r", mode == "w"
        return file

    def fileno(self) -> int:
        if self._descriptor < 0:
            raise ValueError("I/O operation on closed file")
        return self._descriptor

    def readable(self) -> bool:
        return self.fileno() >= 0 and self._reads

    def writable(self) -> bool:
        return self.fileno() >= 0 and self._writes

    def seekable(self) -> bool:
        try:
            return self.tell() >= 0
        except OSError:
            return False

    def isatty(self) -> bool:
        return posix.isatty(self.fileno())

    def read(self, size: int | None = -1, /) -> bytes | None:
        if not self.readable():
            raise UnsupportedOperation("File not open for reading")
        return self.readall() if (size := size_or_all(size)) < 0 else posix.read(self._descriptor, size)

    def readinto(self, buffer: Any, /) -> int:
        return fill(buffer, self.read)

    def write(self, data: Any, /) -> int:
        if not self.writable():
            raise UnsupportedOperation("File not open for writing")
        return posix.write(self._descriptor, data)

    def seek(self, position: int, whence: int = 0, /) -> int:
        return posix.lseek(self.fileno(), position, whence)

    def truncate(self, size: int | None = None, /) -> int:
        self._checkWritable()
        posix.ftruncate(self._descriptor, size := self.tell() if size is None else size)
        return size

    def close(self) -> None:
        descriptor, self._descriptor, self._is_closed = self._descriptor, -1, True
        if descriptor >= 0 and self.closefd:
            posix.close(descriptor)

    def __del__(self) -> None:
        try:
            self.close()
        except OSError:
            pass

    def __repr__(self) -> str:
        details = "[closed]" if self.closed else f"name={self.name!r} mode={self.mode!r} closefd={self.closefd}"
        return f"<_io.FileIO {details}>"


class StandardOutput(BufferedWriter):
    """The scope buffers its standard streams itself, for all its languages."""

    def __init__(self, raw: FileIO) -> None:
        super().__init__(raw, DEFAULT_BUFFER_SIZE)

    def write(self, data: Any, /) -> int:
        return int(self._attached().write(data))

    def flush(self) -> None:
        self._checkClosed()
        _system._flush()
