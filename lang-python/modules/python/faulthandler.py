"""Dumps of the stack. With no C extensions a script cannot fault, so `enable` has nothing to install."""

import os
import sys
from typing import Any, NoReturn

_is_enabled = False


def _descriptor(file: Any) -> int:
    file = sys.stderr if file is None else file
    if isinstance(file, int):
        return file
    descriptor: int = file.fileno()
    file.flush()
    return descriptor


def enable(file: Any = None, all_threads: bool = True, c_stack: bool = True) -> None:
    global _is_enabled
    _descriptor(file)
    _is_enabled = True


def disable() -> bool:
    global _is_enabled
    was_enabled, _is_enabled = _is_enabled, False
    return was_enabled


def is_enabled() -> bool:
    return _is_enabled


def dump_traceback(file: Any = None, all_threads: bool = True) -> None:
    """Only the calling thread's stack can be seen."""
    lines = ["Stack (most recent call first):\n"]
    frame: Any = sys._getframe()
    while frame:
        lines.append(f'  File "{frame.f_code.co_filename}", line {frame.f_lineno} in {frame.f_code.co_name}\n')
        frame = frame.f_back
    os.write(_descriptor(file), "".join(lines).encode("ascii", "backslashreplace"))


def dump_traceback_later(*args: object, **keywords: object) -> NoReturn:
    raise NotImplementedError("dumping the stack on a timer or a signal is not supported")


register = dump_traceback_later


def cancel_dump_traceback_later() -> None:
    """None can be pending."""


def unregister(signum: int, /) -> bool:
    return False
