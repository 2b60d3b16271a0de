"""Runs after `io`. Streams derived from `IOBase` get a finaliser; the built-in ones are cheaper without."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    IOBase: Any = ...


def _close_dropped(self: Any) -> None:
    # An object whose `__init__` failed may not be able to say.
    if not getattr(self, "closed", True):
        self.close()


IOBase.__del__ = _close_dropped
