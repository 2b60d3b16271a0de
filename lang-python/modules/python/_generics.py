"""What `list[int]` and `int | None` are."""

from collections.abc import Iterable, Iterator
from typing import Any

_NoneType = type(None)
_get = object.__getattribute__


def show(argument: Any) -> str:
    if isinstance(argument, list):
        return f"[{', '.join([show(argument[index]) for index in range(len(argument))])}]"
    if argument is _NoneType or argument is ...:
        return "..." if argument is ... else "None"
    if hasattr(argument, "__origin__") and hasattr(argument, "__args__"):
        return repr(argument)
    name, module = getattr(argument, "__qualname__", None), getattr(argument, "__module__", None)
    return repr(argument) if name is None or module is None else f"{module}.{name}".removeprefix("builtins.")


def _variables(argument: Any) -> tuple[Any, ...]:
    if isinstance(argument, type):
        return ()
    if hasattr(argument, "__typing_subst__"):
        return (argument,)
    if isinstance(argument, (list, tuple)):
        return parameters_of(argument)
    parameters = getattr(argument, "__parameters__", ())
    return parameters if isinstance(parameters, tuple) else ()


def parameters_of(arguments: Iterable[Any]) -> tuple[Any, ...]:
    return tuple({id(variable): variable for argument in arguments for variable in _variables(argument)}.values())


def _spread(argument: Any) -> tuple[Any, ...]:
    """`*tuple[int, str]` stands for its arguments."""
    inner = None if isinstance(argument, type) else getattr(argument, "__typing_unpacked_tuple_args__", None)
    return inner if isinstance(inner, tuple) and not (inner and inner[-1] is ...) else (argument,)


def _fill(argument: Any, chosen: dict[int, Any]) -> Any:
    if not (variables := _variables(argument)):
        return argument
    if hasattr(argument, "__typing_subst__"):
        return argument.__typing_subst__(chosen[id(argument)])
    if isinstance(argument, (list, tuple)):
        return (list if isinstance(argument, list) else tuple)(_fill_all(argument, chosen))
    values: list[Any] = []
    for variable in variables:
        value = chosen[id(variable)]
        values += value if hasattr(type(variable), "__iter__") and isinstance(value, tuple) else [value]
    return argument[tuple(values)]


def _fill_all(arguments: Iterable[Any], chosen: dict[int, Any]) -> tuple[Any, ...]:
    filled: list[Any] = []
    for argument in arguments:
        is_unpacked = not isinstance(argument, type) and getattr(argument, "__typing_is_unpacked_typevartuple__", False)
        result = _fill(argument, chosen)
        if is_unpacked and not isinstance(result, tuple):
            raise TypeError(f"expected __typing_subst__ of {type(argument).__name__} objects to return a tuple")
        filled += result if is_unpacked else [result]
    return tuple(filled)


def _substitute(alias: Any, given: Any) -> tuple[Any, ...]:
    if not (parameters := alias.__parameters__):
        raise TypeError(f"{alias!r} is not a generic class")
    values = tuple(part for value in (given if isinstance(given, tuple) else (given,)) for part in _spread(value))
    for parameter in parameters:
        if prepare := getattr(parameter, "__typing_prepare_subst__", None):
            values = prepare(alias, values)
    if len(values) != len(parameters):
        amount = "many" if len(values) > len(parameters) else "few"
        raise TypeError(f"Too {amount} arguments for {alias!r}; actual {len(values)}, expected {len(parameters)}")
    return _fill_all(alias.__args__, dict(zip(map(id, parameters), values, strict=True)))


class Unionable:
    """A base for whatever can be an operand of `|` in an annotation."""

    __slots__ = ()

    def __or__(self, other: object) -> Any:
        return union(self, other)

    def __ror__(self, other: object) -> Any:
        return union(other, self)


_OWN_ATTRIBUTES = frozenset(
    "__class__ __bases__ __origin__ __args__ __unpacked__ __parameters__ __typing_unpacked_tuple_args__ "
    "__mro_entries__ __reduce_ex__ __reduce__ __copy__ __deepcopy__".split()
)


class GenericAlias(Unionable):
    __module__ = "types"
    __slots__ = ("_origin", "_arguments", "_is_unpacked", "__weakref__")

    def __new__(cls, origin: Any, args: Any, /, **keywords: object) -> Any:
        if keywords and cls.__init__ is object.__init__:
            raise TypeError("GenericAlias() takes no keyword arguments")
        alias: Any = super().__new__(cls)
        alias._origin, alias._arguments, alias._is_unpacked = (
            origin,
            args if isinstance(args, tuple) else (args,),
            False,
        )
        return alias

    __origin__: Any = property(lambda self: _get(self, "_origin"))
    __args__: Any = property(lambda self: _get(self, "_arguments"))
    __unpacked__: Any = property(lambda self: _get(self, "_is_unpacked"))
    __parameters__: Any = property(lambda self: parameters_of(self.__args__))

    @property
    def __typing_unpacked_tuple_args__(self) -> Any:
        return self.__args__ if self.__unpacked__ and self.__origin__ is tuple else None

    def __getattribute__(self, name: str) -> Any:
        if name not in _OWN_ATTRIBUTES:
            try:
                return getattr(_get(self, "_origin"), name)
            except AttributeError:
                if not hasattr(type(self), name) or hasattr(GenericAlias, name):
                    raise
        return _get(self, name)

    def __dir__(self) -> list[str]:
        return list({*dir(self.__origin__), *_OWN_ATTRIBUTES} - {"__bases__", "__copy__", "__deepcopy__"})

    def __getitem__(self, given: Any) -> Any:
        alias = GenericAlias(self.__origin__, _substitute(self, given))
        alias._is_unpacked = self.__unpacked__
        return alias

    def __iter__(self) -> Iterator[Any]:
        return iter([_unpacked(self.__origin__, self.__args__)])

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        instance = self.__origin__(*args, **keywords)
        try:
            instance.__orig_class__ = self
        except Exception:
            pass
        return instance

    def __mro_entries__(self, bases: object) -> tuple[Any, ...]:
        return (self.__origin__,)

    def __instancecheck__(self, instance: object) -> bool:
        raise TypeError("isinstance() argument 2 cannot be a parameterized generic")

    def __subclasscheck__(self, subclass: object) -> bool:
        raise TypeError("issubclass() argument 2 cannot be a parameterized generic")

    def __eq__(self, other: Any) -> Any:
        if not issubclass(type(other), GenericAlias):
            return NotImplemented
        return (self.__unpacked__, self.__origin__, self.__args__) == (
            other.__unpacked__,
            other.__origin__,
            other.__args__,
        )

    def __hash__(self) -> int:
        return hash(self.__origin__) ^ hash(self.__args__)

    def __reduce__(self) -> Any:
        return _unpacked if self.__unpacked__ else type(self), (self.__origin__, self.__args__)

    def __repr__(self) -> str:
        return f"{'*' * self.__unpacked__}{show(self.__origin__)}[{', '.join(map(show, self.__args__)) or '()'}]"


def _unpacked(origin: Any, arguments: Any) -> GenericAlias:
    alias = GenericAlias(origin, arguments)
    alias._is_unpacked = True
    return alias


class Union(Unionable):
    """A union of types, such as `int | str`."""

    __module__ = "typing"
    __slots__ = ("_arguments", "_hashable", "_unhashable", "__weakref__")
    _arguments: tuple[Any, ...]
    _hashable: frozenset[Any]
    _unhashable: list[Any]

    def __new__(cls, *args: object, **keywords: object) -> Any:
        raise TypeError("cannot create 'typing.Union' instances")

    def __init_subclass__(cls) -> None:
        raise TypeError("type 'typing.Union' is not an acceptable base type")

    __args__: Any = property(lambda self: self._arguments)
    __parameters__: Any = property(lambda self: parameters_of(self._arguments))
    __origin__: Any = property(lambda self: Union)

    def __getattr__(self, name: str) -> str:
        if name in ("__name__", "__qualname__"):
            return "Union"
        raise AttributeError(f"'typing.Union' object has no attribute '{name}'")

    def __class_getitem__(cls, given: Any) -> Any:
        if not (members := given if type(given) is tuple else (given,)):
            raise TypeError("Cannot take a Union of no types.")
        return _merged(map(_checked, members))

    def __getitem__(self, given: Any) -> Any:
        return Union[_substitute(self, given)]  # type: ignore[misc]

    def __or__(self, other: object) -> Any:
        return _merged([self, _checked(other)])

    def __ror__(self, other: object) -> Any:
        return _merged([_checked(other), self])

    def __mro_entries__(self, bases: object) -> Any:
        raise TypeError(f"Cannot subclass {self!r}")

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._arguments)

    def __subclasscheck__(self, subclass: type) -> bool:
        return issubclass(subclass, self._arguments)

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, Union):
            return NotImplemented
        mine, theirs = self._unhashable, other._unhashable
        return self._hashable == other._hashable and len(mine) == len(theirs) and all(it in theirs for it in mine)

    def __hash__(self) -> int:
        if self._unhashable:
            hash(tuple(self._unhashable))
            raise TypeError(f"union contains {len(self._unhashable)} unhashable elements")
        return hash(self._hashable)

    def __repr__(self) -> str:
        return " | ".join(map(show, self._arguments))


def _is_type(member: object) -> bool:
    return member is None or issubclass(type(member), (type, Unionable))


def _checked(member: Any) -> Any:
    if _is_type(member):
        return member
    import typing

    return typing._type_check(member, "Union[arg, ...]: each arg must be a type.")  # type: ignore[attr-defined]


def _merged(members: Iterable[Any]) -> Any:
    distinct: list[Any] = []
    hashable: set[Any] = set()
    unhashable: list[Any] = []
    for member in members:
        for part in member._arguments if type(member) is Union else [_NoneType if member is None else member]:
            try:
                hash(part)
            except Exception:
                unhashable += [part] * (is_new := part not in unhashable)
            else:
                is_new = part not in hashable
                hashable.add(part)
            distinct += [part] * is_new
    if len(distinct) == 1:
        return distinct[0]
    merged = object.__new__(Union)
    merged._arguments, merged._hashable, merged._unhashable = tuple(distinct), frozenset(hashable), unhashable
    return merged


def union(*members: object) -> Any:
    return _merged(members) if all(map(_is_type, members)) else NotImplemented
