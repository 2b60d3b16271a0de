"""The classes of `types` that are written in Python."""

from typing import Any

from _generics import GenericAlias as GenericAlias
from _generics import Union as _Union

UnionType = _Union
_showing: set[int] = set()


class SimpleNamespace:
    __module__ = "types"

    def __init__(self, entries: Any = (), /, **keywords: object) -> None:
        entries = dict(entries)
        if not all(isinstance(name, str) for name in entries):
            raise TypeError("keywords must be strings")
        self.__dict__.update(entries, **keywords)

    def __eq__(self, other: object) -> Any:
        return vars(self) == vars(other) if issubclass(type(other), SimpleNamespace) else NotImplemented

    def __repr__(self) -> str:
        name = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        if id(self) in _showing:
            return f"{name}(...)"
        _showing.add(id(self))
        try:
            return f"{name}({', '.join([f'{key}={value!r}' for key, value in vars(self).items() if key])})"
        finally:
            _showing.discard(id(self))

    def __reduce__(self) -> Any:
        return type(self), (), vars(self)

    def __replace__(self, /, **changes: object) -> Any:
        copy = type(self)()
        if not isinstance(copy, SimpleNamespace):
            maker, made = f"{type(self).__module__}.{type(self).__qualname__}", type(copy).__name__
            raise TypeError(f"expect types.SimpleNamespace type, but {maker}() returned {made!r} object")
        vars(copy).update(vars(self), **changes)
        return copy


class CapsuleType:
    """Only C extensions have instances."""

    __module__ = "types"
