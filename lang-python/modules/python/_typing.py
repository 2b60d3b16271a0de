"""The classes that `typing` builds on, and that type parameters and `type` statements make."""

import sys
from collections.abc import Iterator
from typing import Any

import _generics
from _generics import Union as Union


def _library() -> Any:
    import typing

    return typing


def identity(value: Any, /) -> Any:
    return value


# `NewType` makes this its `__call__`, and relies on its not becoming a method.
_idfunc = identity


class NoDefaultType:
    __module__ = "builtins"
    __slots__ = ()

    def __new__(cls) -> Any:
        return NoDefault

    def __repr__(self) -> str:
        return "typing.NoDefault"

    def __reduce__(self) -> str:
        return "NoDefault"


NoDefault = object.__new__(NoDefaultType)


class _Lazy:
    """A value that is known, or that a function of the format evaluates once."""

    def __init__(self, value: Any = None, evaluate: Any = None) -> None:
        self._value, self._is_known, self.evaluate = value, evaluate is None, evaluate or self

    def get(self) -> Any:
        if not self._is_known:
            self._value, self._is_known = self.evaluate(1), True
        return self._value

    def __call__(self, format: int = 1, /) -> Any:
        if format != 4:
            return self._value
        is_tuple = isinstance(self._value, tuple)
        return f"({', '.join(map(_generics.show, self._value))})" if is_tuple else _generics.show(self._value)

    def __repr__(self) -> str:
        return f"<constevaluator {self._value!r}>"


def _lazy(name: str, absent: Any = None) -> tuple[Any, Any]:
    """The properties for the value in the attribute `name`, and for its evaluating function."""
    return (
        property(lambda self: absent if getattr(self, name) is None else getattr(self, name).get()),
        property(lambda self: getattr(self, name) and getattr(self, name).evaluate),
    )


class _Final:
    __slots__ = ()

    def __init_subclass__(cls) -> None:
        if cls.__module__ != "_typing":
            raise TypeError(f"type 'typing.{cls.__mro__[1].__name__}' is not an acceptable base type")
        cls.__module__ = "typing"

    def __mro_entries__(self, bases: object) -> Any:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")


class _Parameter(_Final):
    _default: Any = None
    __name__: Any = property(lambda self: self._name)
    __default__, evaluate_default = _lazy("_default", NoDefault)

    def _start(self, name: str, default: Any) -> None:
        if not isinstance(name, str):
            raise TypeError(f"{type(self).__name__.lower()}() argument 'name' must be str, not {type(name).__name__}")
        self._name, self._default = name, None if default is NoDefault else _Lazy(default)
        self.__module__ = sys._getframemodulename(0)  # type: ignore[assignment]

    def has_default(self) -> bool:
        return self._default is not None

    def __reduce__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return self._name


class _Variant(_Parameter):
    _bound: Any = None
    _variance = (False, False, True)
    __bound__, evaluate_bound = _lazy("_bound")
    __covariant__ = property(lambda self: self._variance[0])
    __contravariant__ = property(lambda self: self._variance[1])
    __infer_variance__ = property(lambda self: self._variance[2])

    def _vary(self, bound: Any, covariant: object, contravariant: object, is_inferred: object) -> None:
        if covariant and contravariant:
            raise ValueError("Bivariant types are not supported.")
        if is_inferred and (covariant or contravariant):
            raise ValueError("Variance cannot be specified with infer_variance.")
        self._variance = (bool(covariant), bool(contravariant), bool(is_inferred))
        if bound is not None:
            self._bound = _Lazy(_library()._type_check(bound, "Bound must be a type."))

    def __or__(self, other: object) -> Any:
        return Union[self, other]

    def __ror__(self, other: object) -> Any:
        return Union[other, self]

    def __repr__(self) -> str:
        covariant, contravariant, is_inferred = self._variance
        return ("" if is_inferred else "+" if covariant else "-" if contravariant else "~") + self._name


class TypeVar(_Variant):
    """A variable that stands for a type."""

    _constraints: Any = None
    __constraints__, evaluate_constraints = _lazy("_constraints", ())

    def __init__(
        self,
        name: str,
        *constraints: Any,
        bound: Any = None,
        default: Any = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        self._start(name, default)
        self._vary(bound, covariant, contravariant, infer_variance)
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and bound is not None:
            raise TypeError("Constraints cannot be combined with bound=...")
        self._constraints = _Lazy(constraints) if constraints else None

    def __typing_subst__(self, argument: object) -> Any:
        return _library()._typevar_subst(self, argument)

    def __typing_prepare_subst__(self, alias: Any, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        if (index := alias.__parameters__.index(self)) < len(arguments):
            return arguments
        if index == len(arguments) and self.has_default():
            return (*arguments, self.__default__)
        raise TypeError(f"Too few arguments for {alias}; actual {len(arguments)}, expected at least {index + 1}")


class _Component(_Final):
    __origin__ = property(lambda self: self._origin)

    def __init__(self, origin: Any) -> None:
        self._origin = origin

    def __eq__(self, other: Any) -> Any:
        return self._origin == other._origin if type(other) is type(self) else NotImplemented

    def __repr__(self) -> str:
        origin = self._origin.__name__ if isinstance(self._origin, ParamSpec) else repr(self._origin)
        return f"{origin}.{type(self).__name__.removeprefix('ParamSpec').lower()}"


class ParamSpecArgs(_Component):
    """The positional arguments of a `ParamSpec`."""


class ParamSpecKwargs(_Component):
    """The keyword arguments of a `ParamSpec`."""


class ParamSpec(_Variant):
    """A variable that stands for the parameters of a callable."""

    args = property(ParamSpecArgs)
    kwargs = property(ParamSpecKwargs)

    def __init__(
        self,
        name: str,
        *,
        bound: Any = None,
        default: Any = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        self._start(name, default)
        self._vary(bound, covariant, contravariant, infer_variance)

    def __typing_subst__(self, argument: object) -> Any:
        return _library()._paramspec_subst(self, argument)

    def __typing_prepare_subst__(self, alias: object, arguments: object) -> Any:
        return _library()._paramspec_prepare_subst(self, alias, arguments)


class TypeVarTuple(_Parameter):
    """A variable that stands for any number of types."""

    def __init__(self, name: str, *, default: Any = NoDefault) -> None:
        self._start(name, default)

    def __iter__(self) -> Iterator[Any]:
        yield _library().Unpack[self]

    def __typing_subst__(self, argument: object) -> Any:
        raise TypeError("Substitution of bare TypeVarTuple is not supported")

    def __typing_prepare_subst__(self, alias: object, arguments: object) -> Any:
        return _library()._typevartuple_prepare_subst(self, alias, arguments)


def _unpacked(parameters: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(next(iter(it)) if isinstance(it, TypeVarTuple) else it for it in parameters)


class TypeAliasType(_Final, _generics.Unionable):
    """What a `type` statement makes."""

    __name__: Any = property(lambda self: self._name)
    __type_params__: Any = property(lambda self: self._parameters)
    __parameters__ = property(lambda self: _unpacked(self._parameters))
    __value__, evaluate_value = _lazy("_value")

    def __init__(self, name: str, value: object, *, type_params: tuple[Any, ...] = ()) -> None:
        if not isinstance(name, str):
            raise TypeError(f"typealias() argument 'name' must be str, not {type(name).__name__}")
        if not isinstance(type_params, tuple):
            raise TypeError("type_params must be a tuple")
        for index, parameter in enumerate(type_params):
            if not isinstance(parameter, _Parameter):
                raise TypeError(f"Expected a type param, got {parameter!r}")
            if index and type_params[index - 1].has_default() and not parameter.has_default():
                raise TypeError(f"non-default type parameter '{parameter!r}' follows default type parameter")
        module = sys._getframemodulename(0)
        self.__dict__.update(_name=name, _value=_Lazy(value), _parameters=type_params, __module__=module)

    def __setattr__(self, name: str, value: object = None) -> None:
        raise AttributeError(f"attribute '{name}' of 'typing.TypeAliasType' objects is not writable")

    __delattr__ = __setattr__

    def __getitem__(self, arguments: object) -> Any:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return _generics.GenericAlias(self, arguments)

    def __iter__(self) -> Iterator[Any]:
        yield _library().Unpack[self]

    def __repr__(self) -> str:
        return str(self.__name__)

    __reduce__ = __repr__


class Generic:
    """The base of generic classes."""

    __module__ = "typing"
    __slots__ = ()

    def __class_getitem__(cls, parameters: object) -> Any:
        return _library()._generic_class_getitem(cls, parameters)

    def __init_subclass__(cls, *args: object, **keywords: object) -> None:
        _library()._generic_init_subclass(cls, *args, **keywords)


def _make_parameter(kind: str, name: str, *evaluators: Any) -> Any:
    parameter: Any = object.__new__({"TypeVar": TypeVar, "ParamSpec": ParamSpec, "TypeVarTuple": TypeVarTuple}[kind])
    vars(parameter)["_name"] = name
    for attribute, evaluate in zip(["_bound", "_constraints", "_default"], evaluators, strict=True):
        if evaluate:
            evaluate.__defaults__ = (1,)
            setattr(parameter, attribute, _Lazy(evaluate=evaluate))
    return parameter


def _make_alias(name: str, evaluate: Any, parameters: tuple[Any, ...] = ()) -> TypeAliasType:
    alias = TypeAliasType(name, None)
    evaluate.__defaults__ = (1,)
    alias.__dict__.update(_value=_Lazy(evaluate=evaluate), _parameters=parameters)
    return alias


def _generic_base(parameters: tuple[Any, ...]) -> Any:
    return _library()._GenericAlias(Generic, _unpacked(parameters))
