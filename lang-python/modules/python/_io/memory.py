"""Streams in memory. Reading and writing them is done in Rust."""

from _io.base import _BufferedIOBase, _TextIOBase
from typing import Any

from _memoryio import Bytes, Text


class _InMemory:
    def readable(self: Any) -> bool:
        self._checkClosed()
        return True

    writable = seekable = readable

    def _restore(self: Any, state: Any, length: int) -> None:
        """The last two parts of a pickled state are the position and the attributes."""
        if not isinstance(state, tuple) or len(state) < length:
            raise TypeError(f"{type(self).__name__}.__setstate__ argument should be {length}-tuple")
        position, attributes = state[length - 2 : length]
        if not isinstance(position, int) or not isinstance(attributes, (dict, type(None))):
            raise TypeError("the state must end with an integer, and a dict or None")
        if position < 0:
            raise ValueError("position value cannot be negative")
        self._checkClosed()
        self._load(*state[: length - 2])
        self.seek(position)
        vars(self).update(attributes or {})


class BytesIO(Bytes, _InMemory, _BufferedIOBase):
    """A stream of bytes in memory."""

    def flush(self) -> None:
        self._checkClosed()

    def _load(self, contents: bytes) -> None:
        Bytes.__init__(self, memoryview(contents))

    def __getstate__(self) -> Any:
        return self.getvalue(), self.tell(), dict(vars(self)) or None

    def __setstate__(self, state: Any) -> None:
        self._restore(state, 3)


class StringIO(Text, _InMemory, _TextIOBase):
    """A stream of text in memory."""

    @property
    def line_buffering(self) -> bool:
        self._checkClosed()
        return False

    def _load(self, contents: str | None, newline: str | None) -> None:
        Text.__init__(self, contents, newline)
        self._reset(contents or "")

    def __getstate__(self) -> Any:
        return self.getvalue(), self._newline, self.tell(), dict(vars(self)) or None

    def __setstate__(self, state: Any) -> None:
        self._restore(state, 4)
