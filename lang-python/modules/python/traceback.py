"""Printing exceptions with their tracebacks. Frames are shown without their lines of source."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_CAUSE = "\nThe above exception was the direct cause of the following exception:\n\n"
_CONTEXT = "\nDuring handling of the above exception, another exception occurred:\n\n"


def walk_tb(tb: Any) -> Iterator[tuple[Any, int]]:
    while tb is not None:
        yield tb.tb_frame, tb.tb_lineno
        tb = tb.tb_next


def format_tb(tb: Any) -> list[str]:
    return [
        f'  File "{frame.f_code.co_filename}", line {line}, in {frame.f_code.co_name}\n' for frame, line in walk_tb(tb)
    ]


def format_exception_only(exc: Any, value: Any = None, /) -> list[str]:
    error = exc if value is None else value
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.").removeprefix("__main__.")
    summary = f"{name}: {text}\n" if (text := str(error)) else f"{name}\n"
    return [summary, *[f"{note}\n" for note in getattr(error, "__notes__", ())]]


def format_exception(exc: Any, /, value: Any = None, tb: Any = None, *, chain: bool = True) -> list[str]:
    error, seen = exc if value is None else value, set()
    link: list[str] = []
    lines: list[str] = []
    while id(error) not in seen:
        seen.add(id(error))
        frames = format_tb(getattr(error, "__traceback__", None))
        lines[:0] = (
            ["Traceback (most recent call last):\n"] * bool(frames) + frames + format_exception_only(error) + link
        )
        if chain and getattr(error, "__cause__", None) is not None:
            error, link = error.__cause__, [_CAUSE]
        elif chain and getattr(error, "__context__", None) is not None and not error.__suppress_context__:
            error, link = error.__context__, [_CONTEXT]
    return lines


def format_exc(*, chain: bool = True) -> str:
    return "".join(format_exception(sys.exception(), chain=chain))


def print_exception(exc: Any, /, value: Any = None, tb: Any = None, *, file: Any = None, chain: bool = True) -> None:
    print(*format_exception(exc, value, tb, chain=chain), sep="", end="", file=sys.stderr if file is None else file)


def print_exc(*, file: Any = None, chain: bool = True) -> None:
    print_exception(sys.exception(), file=file, chain=chain)
