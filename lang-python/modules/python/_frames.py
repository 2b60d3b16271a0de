"""What `frame.f_locals` is for a function that is running, and functions that run a module's code."""

from collections.abc import Iterator
from typing import Any


class FrameLocalsProxy:
    """Reads and writes the frame's own variables."""

    def __init__(self, frame: Any) -> None:
        self._frame = frame

    def __getattr__(self, name: str) -> Any:
        if name not in ("copy", "get", "items", "keys", "values"):
            raise AttributeError(f"'FrameLocalsProxy' object has no attribute {name!r}")
        return getattr(self._frame._variables(), name)

    def update(self, values: Any) -> None:
        for name, value in dict(values).items():
            self[name] = value

    def __getitem__(self, name: str) -> Any:
        return self._frame._variables()[name]

    def __setitem__(self, name: str, value: object) -> None:
        self._frame._assign(name, value)

    def __iter__(self) -> Iterator[str]:
        return iter(self._frame._variables())

    def __len__(self) -> int:
        return len(self._frame._variables())

    def __eq__(self, other: object) -> bool:
        return bool(self._frame._variables() == other)

    def __repr__(self) -> str:
        return repr(self._frame._variables())


def _function_of_module(code: Any, variables: dict[str, Any]) -> Any:
    """What `FunctionType` makes of the result of `compile`."""
    return lambda: eval(code, variables)
