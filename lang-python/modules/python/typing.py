"""The names that annotations use. They describe types and check nothing."""

import collections
import sys
from abc import ABCMeta

from _generics import GenericAlias, Unionable
from _generics import Union as Union

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any


class _Form(Unionable):
    """A name such as `Literal` or `List`, which may be subscripted and may stand for a class."""

    def __init__(self, name: str, origin: Any = None, args: tuple[Any, ...] = ()) -> None:
        self._name, self.__origin__, self.__args__ = name, origin or self, args

    def __getitem__(self, args: Any) -> Any:
        if self._name == "Optional":
            return Union.__class_getitem__((args, None))
        return _Form(self._name, self.__origin__, args if isinstance(args, tuple) else (args,))

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        return (self.__origin__,)

    def __instancecheck__(self, instance: object) -> bool:
        if self.__args__ or not isinstance(self.__origin__, type):
            raise TypeError(f"{self!r} cannot be used with isinstance()")
        return isinstance(instance, self.__origin__)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Form) and (self._name, self.__args__) == (other._name, other.__args__)

    def __hash__(self) -> int:
        return hash(self._name)

    def __repr__(self) -> str:
        from _generics import show

        return f"typing.{self._name}" + (f"[{', '.join(map(show, self.__args__))}]" if self.__args__ else "")


_SPECIAL = """Annotated Any ClassVar Concatenate Final Literal LiteralString Never NoReturn NotRequired Optional
ReadOnly Required Self TypeAlias TypeGuard TypeIs Unpack IO TextIO BinaryIO""".split()
_CONCRETE = {"List": list, "Dict": dict, "Set": set, "FrozenSet": frozenset, "Tuple": tuple, "Type": type}
_COLLECTIONS = {"Deque": "deque", "DefaultDict": "defaultdict", "AbstractSet": "Set"}


def __getattr__(name: str) -> object:
    stem = _COLLECTIONS.get(name, name)
    origin = _CONCRETE.get(name) or getattr(collections, stem, None) or getattr(collections.abc, stem, None)
    if name.startswith("_") or not (isinstance(origin, type) or name in _SPECIAL):
        raise AttributeError(f"module 'typing' has no attribute {name!r}")
    return globals().setdefault(name, _Form(name, origin))


class TypeVar(Unionable):
    def __init__(self, name: str, *constraints: object, bound: object = None, **variance: object) -> None:
        self.__name__, self.__constraints__, self.__bound__ = name, constraints, bound
        self.__parameters__ = (self,)

    def __getitem__(self, args: tuple[object]) -> object:
        return args[0]

    def __iter__(self) -> Iterator[object]:
        yield _Form("Unpack")[self]

    def __repr__(self) -> str:
        return f"~{self.__name__}"


class ParamSpec(TypeVar):
    args = kwargs = property(lambda self: self)


class TypeVarTuple(TypeVar):
    pass


AnyStr = TypeVar("AnyStr", str, bytes)


class TypeAliasType(Unionable):
    __type_params__ = ()

    def __init__(self, name: str, value: object) -> None:
        self.__name__ = name
        self._evaluate: Callable[[int], object] = lambda format: value

    @property
    def __value__(self) -> object:
        return self._evaluate(1)

    def __getitem__(self, args: object) -> object:
        return GenericAlias(self, args)

    def __repr__(self) -> str:
        return self.__name__


def _lazy_alias(name: str, evaluate: Callable[[int], object]) -> TypeAliasType:
    """What the `type` statement makes."""
    alias = TypeAliasType(name, None)
    alias._evaluate = evaluate
    return alias


class NewType(Unionable):
    def __init__(self, name: str, supertype: object) -> None:
        self.__name__, self.__supertype__ = name, supertype

    def __call__(self, value: object) -> object:
        return value


class Generic:
    __slots__ = ()
    __class_getitem__: Any = classmethod(GenericAlias)


class _ProtocolType(ABCMeta):
    def __instancecheck__(cls, instance: object) -> bool:
        if Protocol not in cls.__bases__ or cls in type(instance).__mro__:
            return super().__instancecheck__(instance)
        if not getattr(cls, "_is_runtime_protocol", False):
            raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")
        protocols = [base for base in cls.__mro__ if Protocol in base.__bases__]
        methods = [name for base in protocols for name, value in vars(base).items() if _is_method(name, value)]
        return all(
            hasattr(instance, name) for name in methods + [name for base in protocols for name in base.__annotations__]
        )


def _is_method(name: str, value: object) -> bool:
    return name != "__annotate_func__" and (callable(value) or isinstance(value, (property, classmethod)))


class Protocol(Generic, metaclass=_ProtocolType):
    __slots__ = ()


def runtime_checkable(cls: Any) -> Any:
    cls._is_runtime_protocol = True
    return cls


class _NamedTupleType(type):
    def __new__(mcls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        if not bases:
            return super().__new__(mcls, name, bases, body)
        annotations = body["__annotate_func__"](1) if "__annotate_func__" in body else {}
        defaults = [body.pop(field) for field in annotations if field in body]
        cls = collections.namedtuple(name, annotations, defaults=defaults, module=body["__module__"])  # type: ignore[misc]
        for key, value in body.items():
            setattr(cls, key, value)
        return cls

    def __call__(cls, name: str, fields: Iterable[tuple[str, object]]) -> Any:
        return collections.namedtuple(
            name, [field for field, _ in fields], module=sys._getframe(1).f_globals.get("__name__")
        )


class NamedTuple(metaclass=_NamedTupleType):
    pass


class TypedDict:
    def __init_subclass__(cls, total: bool = True) -> None:
        pass

    def __new__(cls, /, *args: Any, **keywords: Any) -> Any:
        if cls is TypedDict:
            return type(args[0], (cls,), {"__annotations__": args[1]})
        return dict(*args, **keywords)


def cast(kind: object, value: object) -> object:
    return value


def final(definition: object) -> object:
    return definition


overload = override = no_type_check = final


def assert_never(value: object) -> None:
    raise AssertionError(f"Expected code to be unreachable, but got: {value!r}")


def get_origin(annotation: object) -> object:
    return getattr(annotation, "__origin__", None)


def get_args(annotation: object) -> object:
    return getattr(annotation, "__args__", ())
