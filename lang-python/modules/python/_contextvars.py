"""Context variables. A context's dict is never changed, so copying one is free."""

from collections.abc import Iterator
from typing import Any

import _threads
from _generics import GenericAlias


class _Missing:
    def __repr__(self) -> str:
        return "<Token.MISSING>"


_MISSING: Any = _Missing()


class _Final:
    __slots__ = ()

    def __init_subclass__(cls) -> None:
        if cls.__module__ != "_contextvars":
            raise TypeError(f"type '_contextvars.{cls.__mro__[1].__name__}' is not an acceptable base type")

    def __reduce__(self) -> Any:
        raise TypeError(f"cannot pickle '_contextvars.{type(self).__name__}' object")


def _key(variable: object) -> object:
    if not isinstance(variable, ContextVar):
        raise TypeError(f"a ContextVar key was expected, got {variable!r}")
    return variable


class Context(_Final):
    __slots__ = ("_values", "_is_entered", "__weakref__")

    def __init__(self, *args: object, **keywords: object) -> None:
        if args or keywords:
            raise TypeError("Context() does not accept any arguments")
        self._values: dict[Any, Any] = {}
        self._is_entered = False

    def run(self, function: Any, /, *args: object, **keywords: object) -> Any:
        if self._is_entered:
            raise RuntimeError(f"cannot enter context: {self!r} is already entered")
        thread = _threads.current
        outer, thread.context, self._is_entered = thread.context, self, True
        try:
            return function(*args, **keywords)
        finally:
            thread.context, self._is_entered = outer, False

    def copy(self) -> Context:
        copy = Context()
        copy._values = self._values
        return copy

    def get(self, variable: object, default: object = None, /) -> Any:
        return self._values.get(_key(variable), default)

    def keys(self) -> Any:
        return self._values.keys()

    def values(self) -> Any:
        return self._values.values()

    def items(self) -> Any:
        return self._values.items()

    def __getitem__(self, variable: object) -> Any:
        return self._values[_key(variable)]

    def __contains__(self, variable: object) -> bool:
        return _key(variable) in self._values

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> Any:
        return self._values == other._values if isinstance(other, Context) else NotImplemented


def _current() -> Context:
    thread = _threads.current
    if thread.context is None:
        thread.context = Context()
    return thread.context


def copy_context() -> Context:
    return _current().copy()


class ContextVar(_Final):
    __slots__ = ("_name", "_default")
    __class_getitem__: Any = classmethod(GenericAlias)
    name = property(lambda self: self._name)

    def __init__(self, *args: str, default: object = _MISSING) -> None:
        if len(args) != 1:
            raise TypeError(f"ContextVar() takes exactly 1 positional argument ({len(args)} given)")
        if not isinstance(args[0], str):
            raise TypeError("context variable name must be a str")
        hash(args[0])
        self._name, self._default = args[0], default

    def get(self, default: object = _MISSING, /) -> Any:
        value = _current()._values.get(self, self._default if default is _MISSING else default)
        if value is _MISSING:
            raise LookupError(self)
        return value

    def set(self, value: object, /) -> Token:
        token, context = object.__new__(Token), _current()
        token._variable, token._old, token._context = self, context._values.get(self, _MISSING), context
        context._values = {**context._values, self: value}
        return token

    def reset(self, token: Token, /) -> None:
        if not isinstance(token, Token):
            raise TypeError(f"expected an instance of Token, got {token!r}")
        if token._context is None:
            raise RuntimeError(f"{token!r} has already been used once")
        if token._variable is not self:
            raise ValueError(f"{token!r} was created by a different ContextVar")
        if token._context is not (context := _current()):
            raise ValueError(f"{token!r} was created in a different Context")
        context._values, token._context = {**context._values, self: token._old}, None
        if token._old is _MISSING:
            del context._values[self]

    def __repr__(self) -> str:
        default = "" if self._default is _MISSING else f" default={self._default!r}"
        return f"<ContextVar name={self._name!r}{default} at {id(self):#x}>"


class Token(_Final):
    __slots__ = ("_variable", "_old", "_context")
    __class_getitem__: Any = classmethod(GenericAlias)
    __hash__ = None  # type: ignore[assignment]
    _variable: ContextVar
    _old: object
    _context: Context | None
    MISSING = _MISSING
    var = property(lambda self: self._variable)
    old_value = property(lambda self: self._old)

    def __init__(self) -> None:
        raise RuntimeError("Tokens can only be created by ContextVars")

    def __enter__(self) -> Token:
        return self

    def __exit__(self, *details: object) -> None:
        self._variable.reset(self)

    def __repr__(self) -> str:
        return f"<Token{' used' * (self._context is None)} var={self._variable!r} at {id(self):#x}>"
