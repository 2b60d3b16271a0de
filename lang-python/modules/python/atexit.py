"""Functions to call when the program ends."""

from typing import Any

_calls: list[tuple[Any, Any, Any]] = []


def register(function: Any, /, *args: object, **keywords: object) -> Any:
    if not callable(function):
        raise TypeError("the first argument must be callable")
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
            import _interactive

            _interactive.report_unraisable(error, "Exception ignored in atexit callback", function)
