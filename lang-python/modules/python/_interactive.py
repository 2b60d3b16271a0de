"""The hooks of `sys`, and the built-ins that are seldom used."""

import builtins
import sys
from collections.abc import Generator
from typing import Any


def displayhook(value: object, /) -> None:
    if value is not None:
        print(repr(value))
        builtins._ = value  # type: ignore[attr-defined]


def excepthook(kind: Any, error: Any, traceback: Any, /) -> None:
    import traceback as tracebacks

    tracebacks.print_exception(kind, error, traceback)


def unraisablehook(report: Any, /) -> None:
    print(f"{report.err_msg or 'Exception ignored in'}:", file=sys.stderr)
    excepthook(report.exc_type, report.exc_value, report.exc_traceback)


def report_unraisable(error: BaseException, occasion: str, subject: object) -> None:
    import _records

    fields = {"exc_type": type(error), "exc_value": error, "exc_traceback": error.__traceback__}
    report = _records.single("builtins.UnraisableHookArgs", **fields, err_msg=f"{occasion} {subject!r}", object=None)
    sys.unraisablehook(report)


def breakpointhook(*args: object, **keywords: object) -> Any:
    """Calls the function that the variable `PYTHONBREAKPOINT` names."""
    import os

    if (target := os.environ.get("PYTHONBREAKPOINT") or "pdb.set_trace") == "0":
        return None
    module, has_module, name = target.rpartition(".")
    try:
        __import__(module := module if has_module else "builtins")
        function = getattr(sys.modules[module], name)
    except ImportError, AttributeError, ValueError:
        import warnings

        return warnings.warn(f'Ignoring unimportable $PYTHONBREAKPOINT: "{target}"', RuntimeWarning, stacklevel=1)
    return function(*args, **keywords)


def breakpoint(*args: object, **keywords: object) -> Any:
    if not hasattr(sys, "breakpointhook"):
        raise RuntimeError("lost sys.breakpointhook")
    return sys.breakpointhook(*args, **keywords)


def help(*subjects: object) -> None:
    import pydoc

    pydoc.help(*subjects)


class anext_awaitable:
    """What `anext` returns when it is given a default."""

    def __init__(self, step: Any, default: object) -> None:
        self._step, self._default = step, default
        self._iterator: Any = None

    async def _awaited(self) -> Any:
        try:
            return await self._step
        except StopAsyncIteration:
            return self._default

    def _started(self) -> Any:
        self._iterator = self._iterator or self._awaited()
        return self._iterator

    def __await__(self) -> Generator[Any, Any, Any]:
        return self

    __iter__ = __await__

    def __next__(self) -> Any:
        return self.send(None)

    def send(self, value: object) -> Any:
        return self._started().send(value)

    def throw(self, *details: object) -> Any:
        return self._started().throw(*details)

    def close(self) -> None:
        self._started().close()
