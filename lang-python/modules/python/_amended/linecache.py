"""Runs after `linecache`, so that tracebacks can show the lines of library modules, which are in no file."""

import _imp
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    cache: Any = ...
    updatecache: Any = ...

_read_file = updatecache


def _read_file_or_library(filename: str, module_globals: object = None) -> Any:
    if isinstance(filename, str) and filename.startswith("dlr:/"):
        name = filename.removeprefix("dlr:/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        if source := _imp._library_source(name):  # type: ignore[attr-defined]
            lines = [line.decode() for line in source.splitlines(keepends=True)]
            cache[filename] = len(source), None, lines, filename
            return lines
    return _read_file(filename, module_globals)


updatecache = _read_file_or_library
