"""Functions to call when the program ends."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_calls: list[tuple[Any, Any, Any]] = []


def register(function: Any, /, *args: object, **keywords: object) -> Any:
    _calls.append((function, args, keywords))
    return function


def unregister(function: object, /) -> None:
    _calls[:] = [call for call in _calls if call[0] != function]


def _run_exitfuncs() -> None:
    while _calls:
        function, args, keywords = _calls.pop()
        try:
            function(*args, **keywords)
        except Exception as error:
            print(f"Exception ignored in atexit callback {function!r}:\n{error!r}", file=sys.stderr)
