"""What `list[int]` and `int | None` are."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def show(argument: Any) -> str:
    if isinstance(argument, list):
        return f"[{', '.join(map(show, argument))}]"
    if argument is type(None) or argument is ...:
        return "..." if argument is ... else "None"
    if isinstance(argument, type):
        return f"{argument.__module__}.{argument.__qualname__}".removeprefix("builtins.")
    return repr(argument)


def _variables(argument: object) -> Any:
    return getattr(argument, "__parameters__", ()) if isinstance(argument, Unionable) else ()


class Unionable:
    """A base for whatever can be an operand of `|` in an annotation."""

    def __or__(self, other: object) -> Any:
        return union(self, other)

    def __ror__(self, other: object) -> Any:
        return union(other, self)


class GenericAlias(Unionable):
    __module__ = "types"

    __origin__: Any
    __args__: tuple[Any, ...]

    def __new__(cls, origin: Any, args: Any) -> Any:
        alias = super().__new__(cls)
        alias.__origin__ = origin
        alias.__args__ = args if isinstance(args, tuple) else (args,)
        return alias

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return tuple({variable: None for arg in self.__args__ for variable in _variables(arg)})

    def __getitem__(self, args: Any) -> Any:
        given = dict(zip(self.__parameters__, args if isinstance(args, tuple) else (args,), strict=True))
        filled = [
            arg[tuple([given[it] for it in _variables(arg)])] if _variables(arg) else arg for arg in self.__args__
        ]
        return _merged(tuple(filled)) if isinstance(self, Union) else type(self)(self.__origin__, tuple(filled))

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self.__origin__(*args, **keywords)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__dict__.get("__origin__"), name)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        """`Generic[T]` gives way to a later base that derives from it."""
        later = [getattr(base, "__origin__", base) for base in bases[bases.index(self) + 1 :]]
        is_redundant = any(isinstance(base, type) and self.__origin__ in base.__mro__ for base in later)
        return () if is_redundant else (self.__origin__,)

    def __instancecheck__(self, instance: object) -> bool:
        raise TypeError("isinstance() argument 2 cannot be a parameterized generic")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GenericAlias) and (self.__origin__, self.__args__) == (
            other.__origin__,
            other.__args__,
        )

    def __hash__(self) -> int:
        return hash(self.__origin__)

    def __repr__(self) -> str:
        return f"{show(self.__origin__)}[{', '.join(map(show, self.__args__)) or '()'}]"


class Union(Unionable):
    __module__ = "typing"
    __parameters__ = GenericAlias.__parameters__
    __getitem__ = GenericAlias.__getitem__

    def __init__(self, args: tuple[Any, ...]) -> None:
        self.__origin__ = Union
        self.__args__ = args

    def __class_getitem__(cls, args: Any) -> Any:
        return _merged(args if isinstance(args, tuple) else (args,))

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self.__args__)

    def __subclasscheck__(self, subclass: type) -> bool:
        return issubclass(subclass, self.__args__)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Union) and set(self.__args__) == set(other.__args__)

    def __hash__(self) -> int:
        return hash(frozenset(self.__args__))

    def __repr__(self) -> str:
        return " | ".join(map(show, self.__args__))


def _merged(members: tuple[Any, ...]) -> Any:
    parts = [part for member in members for part in (member.__args__ if isinstance(member, Union) else [member])]
    distinct = tuple({type(None) if part is None else part: None for part in parts})
    return distinct[0] if len(distinct) == 1 else Union(distinct)


def union(*members: object) -> Any:
    are_types = all(member is None or isinstance(member, (type, Unionable)) for member in members)
    return _merged(members) if are_types else NotImplemented
