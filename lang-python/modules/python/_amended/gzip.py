"""Runs after `gzip`. Its weak reference would be dead by the time a dropped file writes the last of its data."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    _WriteBufferStream: Any = ...


def _hold_file(self: Any, file: object) -> None:
    self._file = file


_WriteBufferStream.__init__ = _hold_file
_WriteBufferStream.gzip_file = lambda self: self._file
