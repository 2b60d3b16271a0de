"""Classes whose special methods follow from their annotated fields."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class _Marker:
    def __init__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        return self._name


MISSING, KW_ONLY, _FROM_FACTORY = _Marker("MISSING"), _Marker("KW_ONLY"), _Marker("<factory>")


class FrozenInstanceError(AttributeError):
    pass


class InitVar:
    """Annotates a parameter of `__init__` that goes to `__post_init__` rather than to a field."""

    def __class_getitem__(cls, kind: object) -> Any:
        return cls


class Field:
    name: str
    type: Any

    def __init__(
        self,
        *,
        default: Any = MISSING,
        default_factory: Any = MISSING,
        init: bool = True,
        repr: bool = True,
        hash: bool | None = None,
        compare: bool = True,
        metadata: Any = None,
        kw_only: Any = MISSING,
    ) -> None:
        if default is not MISSING and default_factory is not MISSING:
            raise ValueError("cannot specify both default and default_factory")
        self.default, self.default_factory, self.metadata = default, default_factory, metadata or {}
        self.init, self.repr, self.hash, self.compare, self.kw_only = init, repr, hash, compare, kw_only

    def _is_pseudo(self, marker: str) -> bool:
        text = self.type if isinstance(self.type, str) else repr(self.type)
        return text.split("[")[0].rstrip("'>").endswith(marker)


field = Field


def _declared(cls: Any, kw_only: bool) -> Iterator[Field]:
    for name, annotation in cls.__annotations__.items():
        default = getattr(cls, name, MISSING)
        item = default if isinstance(default, Field) else Field(default=MISSING if _is_slot(default) else default)
        item.name, item.type = name, annotation
        if item._is_pseudo("KW_ONLY"):
            kw_only = True
        elif not item._is_pseudo("ClassVar"):
            if item.default.__hash__ is None and not isinstance(item.default, type):
                kind = type(item.default)
                raise ValueError(f"mutable default {kind} for field {name} is not allowed: use default_factory")
            item.kw_only = kw_only if item.kw_only is MISSING else item.kw_only
            if item is default:
                delattr(cls, name) if item.default is MISSING else setattr(cls, name, item.default)
            yield item


def _is_slot(value: object) -> bool:
    return type(value).__name__ == "member_descriptor"


def _initializer(cls: type, items: list[Field], is_frozen: bool) -> Any:
    """Compiled from source, so that it is as fast as one that was written out."""
    known: dict[str, Any] = {"_FROM_FACTORY": _FROM_FACTORY, "_set": object.__setattr__}
    positional: list[str] = []
    keywords: list[str] = []
    lines = []
    for index, item in enumerate(items):
        name, has_factory = item.name, item.default_factory is not MISSING
        known[f"_{index}"] = item.default_factory if has_factory else item.default
        parameter = f"{name}=_FROM_FACTORY" if has_factory else name if item.default is MISSING else f"{name}=_{index}"
        if item.init and not item.kw_only and parameter == name and positional and "=" in positional[-1]:
            raise TypeError(f"non-default argument {name!r} follows default argument {positional[-1].split('=')[0]!r}")
        if item.init:
            (keywords if item.kw_only else positional).append(parameter)
            value = f"_{index}() if {name} is _FROM_FACTORY else {name}" if has_factory else name
        else:
            value = f"_{index}()" if has_factory else f"_{index}"
        if not item._is_pseudo("InitVar") and (item.init or parameter != name):
            lines.append(f"_set(_self, {name!r}, {value})" if is_frozen else f"_self.{name} = {value}")
    if hasattr(cls, "__post_init__"):
        lines.append(f"_self.__post_init__({', '.join([item.name for item in items if item._is_pseudo('InitVar')])})")
    parameters = ["_self", *positional, *(["*", *keywords] if keywords else [])]
    exec(f"def __init__({', '.join(parameters)}): {'; '.join(lines or ['pass'])}", known)
    known["__init__"].__qualname__ = f"{cls.__qualname__}.__init__"
    return known["__init__"]


def _getter(items: list[Field]) -> Any:
    return eval(f"lambda self: ({''.join([f'self.{item.name}, ' for item in items])})", {})


def _comparison(key: Any, name: str) -> Any:
    compare = getattr(tuple, name)
    return lambda self, other: compare(key(self), key(other)) if type(other) is type(self) else NotImplemented


def _representation(names: list[str]) -> Any:
    from reprlib import recursive_repr

    return recursive_repr()(
        lambda self: f"{type(self).__qualname__}({', '.join([f'{name}={getattr(self, name)!r}' for name in names])})"
    )


def _refusal(verb: str) -> Any:
    def refuse(self: object, name: str, *value: object) -> None:
        raise FrozenInstanceError(f"cannot {verb} field {name!r}")

    return refuse


def dataclass(
    cls: Any = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
) -> Any:
    def process(cls: Any) -> Any:
        table: dict[str, Field] = {}
        for base in reversed(cls.__mro__):
            table.update(getattr(base, "__dataclass_fields__", {}))
        table.update({item.name: item for item in _declared(cls, kw_only)})
        cls.__dataclass_fields__ = table
        items, has_own_hash = fields(cls), cls.__dict__.get("__hash__") is not None
        key = _getter([item for item in items if item.compare])
        operators = ["__eq__"] * eq + ["__lt__", "__le__", "__gt__", "__ge__"] * order
        added = {name: _comparison(key, name) for name in operators}
        if init:
            added["__init__"] = _initializer(cls, list(table.values()), frozen)
        if repr:
            added["__repr__"] = _representation([item.name for item in items if item.repr])
        if frozen:
            added.update(__setattr__=_refusal("assign to"), __delattr__=_refusal("delete"))
        if match_args:
            added["__match_args__"] = tuple([item.name for item in table.values() if item.init and not item.kw_only])
        for name in added.keys() - cls.__dict__.keys():
            setattr(cls, name, added[name])
        if (eq or unsafe_hash) and not has_own_hash:
            hashed = _getter([item for item in items if (item.compare if item.hash is None else item.hash)])
            cls.__hash__ = (lambda self: hash(hashed(self))) if frozen or unsafe_hash else None
        return _with_slots(cls, [item.name for item in items]) if slots else cls

    return process if cls is None else process(cls)


def _with_slots(cls: Any, names: list[str]) -> Any:
    body = {key: value for key, value in cls.__dict__.items() if key not in names and key != "__dict__"}
    return type(cls)(cls.__name__, cls.__bases__, body | {"__slots__": tuple(names), "__qualname__": cls.__qualname__})


def is_dataclass(value: object) -> bool:
    return hasattr(value if isinstance(value, type) else type(value), "__dataclass_fields__")


def fields(value: Any) -> tuple[Field, ...]:
    if not is_dataclass(value):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([item for item in value.__dataclass_fields__.values() if not item._is_pseudo("InitVar")])


def _plain(value: Any, build: Callable[[list[tuple[str, Any]]], Any]) -> Any:
    from copy import deepcopy

    if is_dataclass(type(value)):
        return build([(item.name, _plain(getattr(value, item.name), build)) for item in fields(value)])
    if type(value) in (list, tuple):
        return type(value)([_plain(item, build) for item in value])
    if type(value) is dict:
        return {_plain(key, build): _plain(item, build) for key, item in value.items()}
    return deepcopy(value)


def asdict(value: object, *, dict_factory: Any = dict) -> Any:
    fields(type(value))
    return _plain(value, dict_factory)


def astuple(value: object, *, tuple_factory: Any = tuple) -> Any:
    fields(type(value))
    return _plain(value, lambda pairs: tuple_factory([item for _, item in pairs]))


def replace(value: Any, /, **changes: object) -> Any:
    return type(value)(**{item.name: getattr(value, item.name) for item in fields(value) if item.init} | changes)
