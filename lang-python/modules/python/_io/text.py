"""Text over bytes. What has been decoded keeps its line endings until it is read, so it can be measured for `tell`."""

import _codecs
from _io.base import Layer, UnsupportedOperation, _TextIOBase, size_or_all
from _io.buffered import BufferedRandom, BufferedWriter
from typing import Any

from _memoryio import Text

_native: Any = _codecs
_CHUNK_SIZE = 8192


def _translated(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


class IncrementalNewlineDecoder:
    """Holds back a carriage return that may be half of an ending, and notes which endings there are."""

    def __init__(self, decoder: Any, translate: bool, errors: str = "strict") -> None:
        self._decoder, self._translates, self._held = decoder, translate, ""
        self._seen: set[str] = set()

    def decode(self, input: Any, final: bool = False) -> str:
        text = input if self._decoder is None else self._decoder.decode(input, final)
        text, self._held = self._held + text, ""
        if text.endswith("\r") and not final:
            text, self._held = text[:-1], "\r"
        pairs = text.count("\r\n")
        counts = {"\r": text.count("\r") - pairs, "\n": text.count("\n") - pairs, "\r\n": pairs}
        self._seen.update(ending for ending, count in counts.items() if count)
        return _translated(text) if self._translates else text

    @property
    def newlines(self) -> Any:
        seen = tuple(ending for ending in ("\r", "\n", "\r\n") if ending in self._seen)
        return seen[0] if len(seen) == 1 else seen or None

    def getstate(self) -> tuple[bytes, int]:
        pending, flags = (b"", 0) if self._decoder is None else self._decoder.getstate()
        return pending, flags << 1 | len(self._held)

    def setstate(self, state: tuple[bytes, int], /) -> None:
        self._held = "\r" * (state[1] & 1)
        if self._decoder is not None:
            self._decoder.setstate((state[0], state[1] >> 1))

    def reset(self) -> None:
        self._held, self._seen = "", set()
        if self._decoder is not None:
            self._decoder.reset()


class _Utf8Decoder:
    """The usual decoder, which saves loading `codecs`."""

    def __init__(self, errors: str) -> None:
        self._errors, self._pending = errors, b""

    def decode(self, data: bytes, is_final: bool) -> Any:
        text, length = _native._decode("utf-8", data := self._pending + data, self._errors, is_final)
        self._pending = data[length:]
        return text

    def getstate(self) -> tuple[bytes, int]:
        return self._pending, 0

    def setstate(self, state: tuple[bytes, int]) -> None:
        self._pending = state[0]

    def reset(self) -> None:
        self._pending = b""


class TextIOWrapper(Layer, _TextIOBase):
    """A stream of text over one of bytes."""

    mode: str
    _standard: int | None = None
    buffer = property(lambda self: self._inner)
    encoding = property(lambda self: self._encoding)
    errors = property(lambda self: self._errors)
    newlines = property(lambda self: None if self._newline else self._decoder.newlines)

    def __init__(
        self,
        buffer: Any,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        line_buffering: bool = False,
        write_through: bool = False,
    ) -> None:
        self._inner, self.line_buffering, self.write_through = buffer, line_buffering, write_through
        self._reads, self._writes = buffer.readable(), buffer.writable()
        self._configure(encoding, errors or "strict", newline)

    def _configure(self, encoding: str | None, errors: str, newline: str | None) -> None:
        self._decoded = Text(None, "" if newline is None else newline)
        self._offer_lines(self._decoded, newline is None)
        self._encoding, self._errors = "utf-8" if encoding in (None, "locale") else encoding, errors
        self._newline, self._encoder, self._has_read = newline, None, False
        if self._encoding.lower().replace("_", "-") in ("utf-8", "utf8"):
            decoder = _Utf8Decoder(errors)
        else:
            codec = _native._text_codec(self._encoding, "codecs.open()")
            decoder, self._encoder = codec.incrementaldecoder(errors), codec.incrementalencoder(errors)
            if self._writes and self.seekable() and self._inner.tell():
                self._encoder.setstate(0)
        self._decoder: Any = decoder if newline else IncrementalNewlineDecoder(decoder, False)

    def reconfigure(
        self,
        *,
        encoding: str | None = None,
        errors: str | None = None,
        newline: Any = ...,
        line_buffering: bool | None = None,
        write_through: bool | None = None,
    ) -> None:
        self.flush()
        if encoding or errors or newline is not ...:
            if self._has_read:
                raise UnsupportedOperation("It is not possible to set the encoding or newline after the first read")
            errors = errors or ("strict" if encoding else self._errors)
            self._configure(encoding or self._encoding, errors, self._newline if newline is ... else newline)
        self.line_buffering = self.line_buffering if line_buffering is None else bool(line_buffering)
        self.write_through = self.write_through if write_through is None else bool(write_through)
        self._standard = None
        self._write_to(None, 0, True)

    def readable(self) -> bool:
        return bool(self._attached().readable())

    def writable(self) -> bool:
        return bool(self._attached().writable())

    def _write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._checkClosed()
        if not self._writes:
            raise UnsupportedOperation("not writable")
        if self._has_read and self.seekable():
            self.seek(self.tell())
        translated = text.replace("\n", self._newline) if self._newline in ("\r", "\r\n") else text
        self._inner.write(self._encoder.encode(translated) if self._encoder else translated.encode(errors=self._errors))
        if self.line_buffering and ("\n" in text or "\r" in text):
            self._inner.flush()
        if self._standard:
            self._write_to(self._standard, 0, True)
        elif type(self._inner) in (BufferedWriter, BufferedRandom) and self._newline not in ("\r", "\r\n"):
            is_plain = not (self._encoder or self.line_buffering or self._has_read)
            self._write_to(self._inner._pending if is_plain else None, self._inner._size, True)
        return len(text)

    def flush(self) -> None:
        self._checkClosed()
        self._inner.flush()

    def _decode_more(self, wants_all: bool = False) -> bool:
        """Replaces what has been decoded, all of which must have been taken. Returns false at the end."""
        if not self._reads:
            raise UnsupportedOperation("not readable")
        data = self._inner.read() if wants_all else getattr(self._inner, "read1", self._inner.read)(_CHUNK_SIZE)
        self._has_read = True
        self._write_to(None, 0, True)
        self._decoded._reset(text := self._decoder.decode(data, wants_all or not data))
        return bool(data or text)

    def _take(self, take: Any, size: int) -> str:
        """Up to `size` characters as they will be once their endings are translated."""
        text: str = take(size)
        if self._newline is not None:
            return text
        if text.endswith("\r") and (following := self._decoded.read(1)) not in ("", "\n"):
            self._decoded.seek(self._decoded.tell() - len(following))
        return _translated(text)

    def read(self, size: int | None = -1, /) -> str:
        self._checkClosed()
        parts = [self._take(self._decoded.read, size := size_or_all(size))]
        if size < 0:
            self._decode_more(wants_all=True)
            return parts[0] + self._take(self._decoded.read, size)
        while size := size - len(parts[-1]):
            if not parts[-1] and not self._decode_more():
                break
            parts.append(self._take(self._decoded.read, size))
        return "".join(parts)

    def _readline(self, size: int | None) -> str:
        self._checkClosed()
        endings, size = self._newline or ("\n", "\r"), size_or_all(size)
        parts = [self._take(self._decoded.readline, size)]
        while (size := size - len(parts[-1])) and not parts[-1].endswith(endings) and self._decode_more():
            is_split = self._newline == "\r\n" and parts[-1].endswith("\r") and self._decoded.getvalue()[:1] == "\n"
            if is_split:
                return "".join(parts) + self._decoded.read(1)
            parts.append(self._take(self._decoded.readline, size))
        return "".join(parts)

    def tell(self) -> int:
        self._checkSeekable()
        position = int(self._inner.tell())
        if not self._has_read:
            return position
        unread = self._decoded.getvalue()[self._decoded.tell() :] + getattr(self._decoder, "_held", "")
        length = len(unread.encode(self._encoding, self._errors)) - len("".encode(self._encoding))
        return position - length - len(self._decoder.getstate()[0])

    def seek(self, position: int, whence: int = 0, /) -> int:
        self._checkClosed()
        self._checkSeekable()
        if whence and position:
            raise UnsupportedOperation(f"can't do nonzero {'cur' if whence == 1 else 'end'}-relative seeks")
        if position < 0:
            raise ValueError(f"negative seek position {position}")
        position = self._inner.seek(self.tell()) if whence == 1 else self._inner.seek(position, whence)
        # Away from the start, a codec must remember the byte order mark that it has read or written.
        flags = self._decoder.getstate()[1]
        self._decoder.setstate((b"", flags if self._newline else flags & ~1)) if position else self._decoder.reset()
        if self._encoder:
            self._encoder.setstate(0) if position else self._encoder.reset()
        self._decoded._reset("")
        self._has_read = False
        return position

    def truncate(self, size: int | None = None, /) -> int:
        self.flush()
        return int(self._inner.truncate(self.tell() if size is None else size))

    def close(self) -> None:
        self._standard = None
        super().close()

    def __repr__(self) -> str:
        return self._describe("name", "mode", "encoding")
