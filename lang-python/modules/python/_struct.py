"""Functions to convert between Python values and C structs."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    Struct: Any = ...

_MAX_CACHED = 100
_cache: dict[Any, Any] = {}


class error(Exception):
    __module__ = "struct"


def _compiled(format: Any) -> Any:
    if (known := _cache.get(format)) is None:
        if len(_cache) >= _MAX_CACHED:
            _cache.clear()
        known = _cache[format] = Struct(format)
    return known


def _clearcache() -> None:
    _cache.clear()


def calcsize(format: Any, /) -> Any:
    return _compiled(format).size


def pack(format: Any, /, *values: object) -> Any:
    return _compiled(format).pack(*values)


def pack_into(format: Any, buffer: Any, offset: int, /, *values: object) -> None:
    _compiled(format).pack_into(buffer, offset, *values)


def unpack(format: Any, buffer: Any, /) -> Any:
    return _compiled(format).unpack(buffer)


def unpack_from(format: Any, /, buffer: Any, offset: int = 0) -> Any:
    return _compiled(format).unpack_from(buffer, offset)


def iter_unpack(format: Any, buffer: Any, /) -> Any:
    return _compiled(format).iter_unpack(buffer)
