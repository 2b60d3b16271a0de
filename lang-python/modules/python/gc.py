"""The rest of `gc`. The collector has settings of its own, so these are only recorded."""

from typing import Any

garbage: list[Any] = []
callbacks: list[Any] = []
_thresholds = (2000, 10, 0)


def get_threshold() -> tuple[int, ...]:
    return _thresholds


def set_threshold(*thresholds: int) -> None:
    global _thresholds
    _thresholds = (*thresholds, *_thresholds[len(thresholds) :])  # type: ignore[assignment]


def is_tracked(value: object, /) -> bool:
    """Whether it can refer to other objects."""
    return type(value) not in (int, float, complex, bool, str, bytes, bytearray, range, type(None), type(...), object)


def get_objects(*args: object) -> list[Any]:
    raise NotImplementedError("listing the heap's objects is not supported")


get_referents = get_referrers = get_objects
