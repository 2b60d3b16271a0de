"""What `pickle` has no Python version of, and its other names for programs that import this directly."""

import sys
from typing import Any


class PickleBuffer:
    """A buffer that may be pickled out of band."""

    __module__ = "pickle"
    __slots__ = ("_view", "__weakref__")

    def __init__(self, buffer: Any, /) -> None:
        self._view = memoryview(buffer)

    def __buffer__(self, flags: int, /) -> memoryview:
        return self._view.__buffer__(flags)

    def raw(self) -> memoryview:
        if not self._view.contiguous:
            raise BufferError("cannot extract raw buffer from non-contiguous buffer")
        return self._view.cast("B")

    def release(self) -> None:
        self._view.release()


def __getattr__(name: str) -> Any:
    # While `pickle` is loading, it must not find its own names here.
    if not name.startswith("_") and hasattr(pickle := sys.modules.get("pickle") or __import__("pickle"), "loads"):
        return getattr(pickle, name)
    raise AttributeError(f"module '_pickle' has no attribute '{name}'")
