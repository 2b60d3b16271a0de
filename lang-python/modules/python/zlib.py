"""Compression, with the objects and functions of CPython's `zlib`."""

from sys import maxsize as _UNLIMITED
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    _Deflater: Any = ...
    _Inflater: Any = ...

ZLIB_VERSION = ZLIB_RUNTIME_VERSION = "1.3.1"
MAX_WBITS, DEFLATED, DEF_MEM_LEVEL, DEF_BUF_SIZE = 15, 8, 8, 16384
Z_DEFAULT_COMPRESSION, Z_NO_COMPRESSION, Z_BEST_SPEED, Z_BEST_COMPRESSION = -1, 0, 1, 9
Z_DEFAULT_STRATEGY, Z_FILTERED, Z_HUFFMAN_ONLY, Z_RLE, Z_FIXED = range(5)
Z_NO_FLUSH, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH, Z_FULL_FLUSH, Z_FINISH, Z_BLOCK, Z_TREES = range(7)


class error(Exception):
    pass


class _Stream:
    def __reduce__(self) -> Any:
        raise TypeError(f"cannot pickle 'zlib.{type(self).__name__}' object")


class _Compress(_Stream):
    def __init__(self, deflater: Any) -> None:
        self._deflater = deflater

    def _feed(self, data: Any, mode: int) -> Any:
        if self._deflater is None:
            raise error("Error -2 while compressing data: inconsistent stream state")
        return self._deflater.feed(data, mode)

    def compress(self, data: Any, /) -> Any:
        return self._feed(data, Z_NO_FLUSH)

    def flush(self, mode: int = Z_FINISH, /) -> Any:
        output = b"" if mode == Z_NO_FLUSH else self._feed(b"", mode)
        if mode == Z_FINISH:
            self._deflater = None
        return output


class _Inflation(_Stream):
    def __init__(self, wbits: int = MAX_WBITS, zdict: Any = b"") -> None:
        self._bits, self._dictionary = range(wbits).stop, bytes(memoryview(zdict)) or None
        self.eof, self.unused_data = False, b""
        # With 32 added, the data says whether it has the header of gzip or of zlib.
        self._inflater = None if wbits >= 32 else self._start(wbits)

    def _start(self, bits: int) -> Any:
        inflater = _Inflater(bits + MAX_WBITS if bits in (0, 16) else bits)
        if bits < 0 and self._dictionary:
            inflater.set_dictionary(self._dictionary)
        return inflater

    def _feed(self, data: bytes, limit: int) -> tuple[bytes, bytes]:
        """The output, and the input that is left for another time."""
        if self.eof or self._inflater is None and not data:
            self.unused_data += data
            return b"", b""
        self._inflater = self._inflater or self._start(self._bits - (16 if data[:1] == b"\x1f" else 32))
        output, rest, self.eof = self._inflater.feed(data, min(limit, _UNLIMITED), self._dictionary)
        if self.eof:
            self.unused_data, rest = self.unused_data + rest, b""
        return output, rest


class _Decompress(_Inflation):
    unconsumed_tail = b""

    def decompress(self, data: Any, /, max_length: int = 0) -> bytes:
        if (limit := range(max_length).stop) < 0:
            raise ValueError("max_length must be non-negative")
        output, self.unconsumed_tail = self._feed(bytes(memoryview(data)), limit or _UNLIMITED)
        return output

    def flush(self, length: int = DEF_BUF_SIZE, /) -> bytes:
        if range(length).stop <= 0:
            raise ValueError("length must be greater than zero")
        return self.decompress(self.unconsumed_tail)


class _ZlibDecompressor(_Inflation):
    needs_input, _rest = True, b""

    def decompress(self, data: Any, max_length: int = -1) -> bytes:
        if self.eof:
            raise EOFError("End of stream already reached")
        output, self._rest = self._feed(self._rest + memoryview(data), _UNLIMITED if max_length < 0 else max_length)
        self.needs_input = not self.eof and not self._rest and len(output) != max_length
        return output


def compressobj(
    level: int = -1,
    method: int = DEFLATED,
    wbits: int = MAX_WBITS,
    memLevel: int = DEF_MEM_LEVEL,
    strategy: int = Z_DEFAULT_STRATEGY,
    zdict: Any = None,
) -> _Compress:
    """`memLevel` and `strategy` are checked, but do not change the result."""
    if method != DEFLATED or memLevel not in range(1, 10) or strategy not in range(5):
        raise ValueError("Invalid initialization option")
    return _Compress(_Deflater(level, wbits, zdict))


def decompressobj(wbits: int = MAX_WBITS, zdict: Any = b"") -> _Decompress:
    return _Decompress(wbits, zdict)


def compress(data: Any, /, level: int = -1, wbits: int = MAX_WBITS) -> Any:
    try:
        deflater = _Deflater(level, wbits, None)
    except ValueError:
        raise error("Bad compression level") from None
    return deflater.feed(data, Z_FINISH)


def decompress(data: Any, /, wbits: int = MAX_WBITS, bufsize: int = DEF_BUF_SIZE) -> bytes:
    if range(bufsize).stop < 0:
        raise ValueError("bufsize must be non-negative")
    output = (stream := _Decompress(wbits)).decompress(data)
    if not stream.eof:
        raise error("Error -5 while decompressing data: incomplete or truncated stream")
    return output
