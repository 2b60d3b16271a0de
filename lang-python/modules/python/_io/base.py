"""What all streams have."""

from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from _memoryio import Shortcuts

DEFAULT_BUFFER_SIZE = 128 * 1024


class UnsupportedOperation(OSError, ValueError):
    __module__ = "io"


def _unsupported(name: str) -> Any:
    def method(self: object, /, *args: object) -> NoReturn:
        raise UnsupportedOperation(name)

    return method


def size_or_all(size: Any) -> int:
    return -1 if size is None else range(size).stop


class _IOBase:
    """The base of all streams."""

    _is_closed = False
    seek, truncate, fileno = map(_unsupported, ["seek", "truncate", "fileno"])

    @property
    def closed(self) -> bool:
        return self._is_closed

    def _checkClosed(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")

    def _checkSeekable(self) -> None:
        if not self.seekable():
            raise UnsupportedOperation("File or stream is not seekable.")

    def _checkReadable(self) -> None:
        if not self.readable():
            raise UnsupportedOperation("File or stream is not readable.")

    def _checkWritable(self) -> None:
        if not self.writable():
            raise UnsupportedOperation("File or stream is not writable.")

    def readable(self) -> bool:
        return False

    writable = seekable = readable

    def isatty(self) -> bool:
        self._checkClosed()
        return False

    def tell(self) -> Any:
        return self.seek(0, 1)

    def flush(self) -> None:
        if self._is_closed:
            raise ValueError("I/O operation on closed file.")

    def close(self) -> None:
        if not self._is_closed:
            try:
                self.flush()
            finally:
                self._is_closed = True

    def __enter__(self) -> Any:
        self._checkClosed()
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Any]:
        self._checkClosed()
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration

    def readline(self: Any, size: int | None = -1, /) -> Any:
        line, size = bytearray(), size_or_all(size)
        while len(line) != size and not line.endswith(b"\n") and (byte := self.read(1)):
            line += byte
        return bytes(line)

    def readlines(self, hint: int | None = -1, /) -> list[Any]:
        lines, hint, length = [], size_or_all(hint), 0
        for line in self:
            lines.append(line)
            if 0 < hint <= (length := length + len(line)):
                break
        return lines

    def writelines(self: Any, lines: Iterable[Any], /) -> None:
        self._checkClosed()
        for line in lines:
            self.write(line)


class _RawIOBase(_IOBase):
    """The base of streams of bytes that have no buffer."""

    readinto, write = map(_unsupported, ["readinto", "write"])

    def read(self, size: int | None = -1, /) -> bytes | None:
        if (size := size_or_all(size)) < 0:
            return self.readall()
        count = self.readinto(buffer := bytearray(size))
        return None if count is None else bytes(buffer[:count])

    def readall(self) -> bytes | None:
        chunks = []
        while chunk := self.read(DEFAULT_BUFFER_SIZE):
            chunks.append(chunk)
        return b"".join(chunks) if chunks else chunk


def fill(buffer: Any, read: Any) -> int:
    """`readinto`, by means of `read`."""
    if (view := memoryview(buffer)).readonly:
        raise TypeError(f"readinto() argument must be read-write bytes-like object, not {type(buffer).__name__}")
    data = read(view.nbytes)
    view.cast("B")[: len(data)] = data
    return len(data)


class _BufferedIOBase(_IOBase):
    """The base of buffered streams of bytes."""

    read, read1, write, detach = map(_unsupported, ["read", "read1", "write", "detach"])

    def readinto(self, buffer: Any, /) -> int:
        return fill(buffer, self.read)

    def readinto1(self, buffer: Any, /) -> int:
        return fill(buffer, self.read1)


class _TextIOBase(_IOBase):
    """The base of streams of text."""

    read, readline, write, detach = map(_unsupported, ["read", "readline", "write", "detach"])
    encoding: Any = property(lambda self: None)
    errors: Any = property(lambda self: None)
    newlines: Any = property(lambda self: None)


class Layer(Shortcuts):
    """A stream that passes questions on to another, which is `None` once it has been detached."""

    _inner: Any = None
    closed: Any = property(lambda self: self._attached().closed)
    name = property(lambda self: self._attached().name)

    __iter__: Any = _IOBase.__iter__

    def _stop_shortcuts(self) -> None:
        self._read_from(None, False)
        self._write_to(None, 0, False)

    def _offer_lines(self, source: object, translates: bool) -> None:
        """Iteration must go through the `readline` of a subclass that has its own."""
        if type(self).readline is Shortcuts.readline:
            self._read_from(source, translates)

    def _attached(self) -> Any:
        if self._inner is None:
            raise ValueError("underlying stream has been detached")
        return self._inner

    def detach(self: Any) -> Any:
        self.flush()
        self._stop_shortcuts()
        inner, self._inner = self._inner, None
        return inner

    def close(self: Any) -> None:
        if not self.closed:
            try:
                self.flush()
            finally:
                self._stop_shortcuts()
                self._inner.close()

    def fileno(self) -> Any:
        return self._attached().fileno()

    def isatty(self) -> Any:
        return self._attached().isatty()

    def seekable(self) -> Any:
        return self._attached().seekable()

    def __reduce_ex__(self, protocol: object) -> Any:
        raise TypeError(f"cannot pickle '{type(self).__name__}' instances")

    def _describe(self, *attributes: str) -> str:
        known = [name for name in attributes if self._inner is not None and hasattr(self, name)]
        shown = "".join([f" {name}={getattr(self, name)!r}" for name in known])
        return f"<{type(self).__module__}.{type(self).__qualname__}{shown}>"
