"""Buffers for reading and writing bytes."""

from _io.base import DEFAULT_BUFFER_SIZE, Layer, UnsupportedOperation, _BufferedIOBase, size_or_all
from typing import Any

from _memoryio import Bytes, flush_before_leaving

# The streams with bytes still to write. Being here also keeps their files from being closed by the collector.
_unflushed: dict[_Buffered, None] = {}


def _flush_all() -> None:
    for stream in list(_unflushed):
        try:
            stream._write_pending()
        except Exception:
            # The bytes stay, so the stream's own next flush reports this.
            del _unflushed[stream]


class _Buffered(Layer, _BufferedIOBase):
    _reads = _writes = False
    raw = property(lambda self: self._inner)
    mode = property(lambda self: self._attached().mode)

    def __init__(self, raw: Any, buffer_size: int = DEFAULT_BUFFER_SIZE) -> None:
        if self._reads and not raw.readable() or self._writes and not raw.writable():
            raise UnsupportedOperation(f"File or stream is not {'writable' if self._writes else 'readable'}.")
        if buffer_size <= 0:
            raise ValueError("buffer size must be strictly positive")
        self._inner, self._size, self._pending = raw, buffer_size, bytearray()
        self._hold(b"")
        self._write_to(self._pending, buffer_size, False)

    def readable(self) -> bool:
        return self._reads and bool(self._attached().readable())

    def writable(self) -> bool:
        return self._writes and bool(self._attached().writable())

    def _hold(self, data: bytes) -> None:
        self._ahead, self._held = Bytes(data), len(data)
        self._offer_lines(self._ahead, False)

    def _unread(self) -> int:
        return int(self._held - self._ahead.tell())

    def _begin_reading(self) -> None:
        if self.closed:
            raise ValueError("read of closed file")
        if not self._reads:
            raise UnsupportedOperation("read")
        if self._pending:
            self._write_pending()

    def _refill(self) -> bool:
        if not self._unread():
            self._hold(self._inner.read(self._size) or b"")
        return bool(self._held)

    def read(self, size: int | None = -1, /) -> bytes:
        if (size := size_or_all(size)) < -1:
            raise ValueError("read length must be non-negative or -1")
        self._begin_reading()
        parts = [self._ahead.read(size)]
        if size < 0:
            return b"".join([*parts, self._inner.read() or b""])
        while (size := size - len(parts[-1])) and self._refill():
            parts.append(self._ahead.read(size))
        return b"".join(parts)

    def read1(self, size: int = -1, /) -> bytes:
        self._begin_reading()
        return self._ahead.read(size) if size and self._refill() else b""

    def peek(self, size: int = 0, /) -> bytes:
        data = self.read1()
        self._ahead.seek(-len(data), 1)
        return data

    def _readline(self, size: int | None) -> bytes:
        self._begin_reading()
        line = self._ahead.readline(size := size_or_all(size))
        while not line.endswith(b"\n") and len(line) != size and self._refill():
            line += self._ahead.readline(size - len(line))
        return line

    def _write(self, data: Any) -> int:
        if self.closed:
            raise ValueError("write to closed file")
        if not self._writes:
            raise UnsupportedOperation("write")
        if self._held:
            self._rewind()
        if not (before := len(self._pending)):
            _unflushed[self] = None
            flush_before_leaving()
        self._pending += data if type(data) is bytes else memoryview(data)
        count = len(self._pending) - before
        if len(self._pending) >= self._size:
            self._write_pending()
        return count

    def _rewind(self) -> None:
        if unread := self._unread():
            self._inner.seek(-unread, 1)
        self._hold(b"")

    def _write_pending(self) -> None:
        while self._pending:
            if (count := self._inner.write(bytes(self._pending))) is None:
                raise BlockingIOError(11, "write could not complete without blocking", 0)
            del self._pending[:count]
        _unflushed.pop(self, None)

    def flush(self) -> None:
        if self.closed:
            raise ValueError("flush of closed file")
        self._write_pending()

    def tell(self) -> int:
        return int(self._attached().tell()) - self._unread() + len(self._pending)

    def seek(self, position: int, whence: int = 0, /) -> int:
        self.flush()
        self._checkSeekable()
        position = self._inner.seek(position - self._unread() if whence == 1 else position, whence)
        self._hold(b"")
        return position

    def truncate(self, size: int | None = None, /) -> int:
        self.flush()
        self._rewind()
        return int(self._inner.truncate(size))

    def __repr__(self) -> str:
        return self._describe("name")


class BufferedReader(_Buffered):
    """A buffer for a stream that can be read."""

    _reads = True


class BufferedWriter(_Buffered):
    """A buffer for a stream that can be written."""

    _writes = True


class BufferedRandom(_Buffered):
    """A buffer for a stream that can be read, written and moved in."""

    _reads = _writes = True


class BufferedRWPair(BufferedReader):
    """Buffers for two streams, one of which is read and the other written."""

    def __init__(self, reader: Any, writer: Any, buffer_size: int = DEFAULT_BUFFER_SIZE, /) -> None:
        super().__init__(reader, buffer_size)
        self._writer = BufferedWriter(writer, buffer_size)

    def writable(self) -> bool:
        return self._writer.writable()

    def write(self, data: Any, /) -> int:
        return int(self._writer.write(data))

    def flush(self) -> None:
        self._writer.flush()

    def close(self) -> None:
        try:
            self._writer.close()
        finally:
            self._stop_shortcuts()
            self._inner.close()
