"""The rest of `_functools`."""

from collections.abc import Callable
from typing import Any


class _KeyWrapper:
    __module__ = "functools"
    __slots__ = ("_compare", "obj")
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, compare: Callable[[Any, Any], Any], obj: object = None) -> None:
        self._compare, self.obj = compare, obj

    def __call__(self, obj: object) -> _KeyWrapper:
        return _KeyWrapper(self._compare, obj)

    def _order(self, other: object) -> Any:
        if not isinstance(other, _KeyWrapper):
            raise TypeError("other argument must be K instance")
        return self._compare(self.obj, other.obj)

    def __lt__(self, other: object) -> Any:
        return self._order(other) < 0

    def __le__(self, other: object) -> Any:
        return self._order(other) <= 0

    def __eq__(self, other: object) -> Any:
        return self._order(other) == 0

    def __gt__(self, other: object) -> Any:
        return self._order(other) > 0

    def __ge__(self, other: object) -> Any:
        return self._order(other) >= 0


def cmp_to_key(mycmp: Callable[[Any, Any], Any]) -> _KeyWrapper:
    """Makes a key function of a function that compares two values."""
    return _KeyWrapper(mycmp)
