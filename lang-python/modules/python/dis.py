"""`inspect` and others import this for the names of flags. dlr does not have CPython's bytecode."""

from collections import namedtuple
from typing import Any

COMPILER_FLAG_NAMES = {
    1: "OPTIMIZED",
    2: "NEWLOCALS",
    4: "VARARGS",
    8: "VARKEYWORDS",
    16: "NESTED",
    32: "GENERATOR",
    64: "NOFREE",
    128: "COROUTINE",
    256: "ITERABLE_COROUTINE",
    512: "ASYNC_GENERATOR",
    0x4000000: "HAS_DOCSTRING",
    0x8000000: "METHOD",
}
Positions = namedtuple("Positions", "lineno end_lineno col_offset end_col_offset", defaults=[None, None, None, None])


def __getattr__(name: str) -> Any:
    raise AttributeError(f"module 'dis' has no attribute '{name}': dlr does not have CPython's bytecode")
