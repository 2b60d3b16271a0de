"""Python among other languages: the classes that stand for theirs, and the answers that take some Python to give."""

from _messages import answers, closest_name, has_field, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_ABILITIES = "__len__ __iter__ __next__ __contains__ __getitem__ __setitem__ __delitem__ __call__".split()
_CONVERSIONS = "__str__ __repr__ __hash__ __index__ __float__ __neg__ __pos__ __invert__ __abs__".split()
_OPERATORS = "add sub mul truediv floordiv mod pow and or xor lshift rshift eq ne lt le gt ge".split()

_stand_ins: dict[tuple[object, ...], type] = {}
_superclasses: dict[object, type] = {}


def stand_in(value: object, own_class: object, name: str, base: type) -> type:
    """What `type(value)` gives for a foreign object. It has the special methods that abstract classes look for."""
    abilities = [ability for ability in _ABILITIES if base is object and answers(value, ability)]
    key = (id(own_class), name, base, *abilities)
    if key not in _stand_ins:
        methods = {ability: _sending(ability, lambda value: value) for ability in abilities}
        _stand_ins[key] = type(name, (base,), {**methods, "__module__": "builtins", "_dlr_class": own_class})
    return _stand_ins[key]


def _sending(name: str, receiver: Callable[[Any], Any]) -> Callable[..., Any]:
    if name == "__call__":
        return lambda self, /, *args, **keywords: receiver(self)(*args, **keywords)
    return lambda self, /, *args: send(name, receiver(self), *map(_unwrap, args))


def _unwrap(value: Any) -> Any:
    return value._dlr_base if isinstance(value, Wrapper) else value


class Wrapper:
    """An instance of a subclass of a host class. It holds one of the host's objects, and forwards to that."""

    _dlr_class: Any
    _dlr_forwards = False

    def __init__(self, /, *args: Any, **keywords: Any) -> None:
        base = self._dlr_class(*args, **keywords)
        object.__setattr__(self, "_dlr_base", base)
        if not self._dlr_forwards:
            _forward_members(_superclasses[self._dlr_class], base)

    def __getattr__(self, name: str) -> Any:
        if name == "_dlr_base":
            raise TypeError(f"{type(self).__name__}.__init__() must call super().__init__()")
        return getattr(self._dlr_base, name)


def _forward_members(superclass: Any, base: object) -> None:
    """Only an instance can say what members it has. They go in the class, where `super()` finds them."""
    superclass._dlr_forwards = True
    for name in dir(base):
        setattr(superclass, name, _field(name) if has_field(base, name) else _method(name))
    special = [name for name in _ABILITIES + _CONVERSIONS if answers(base, name)]
    for name in special + [f"__{operator}__" for operator in _OPERATORS]:
        setattr(superclass, name, _sending(name, _unwrap))


def _field(name: str) -> property:
    return property(lambda self: getattr(self._dlr_base, name), lambda self, new: setattr(self._dlr_base, name, new))


def _method(name: str) -> Callable[..., Any]:
    return lambda self, /, *args, **keywords: getattr(self._dlr_base, name)(*args, **keywords)


def superclass_for(host_class: Any, _bases: object) -> tuple[type]:
    """A host class's `__mro_entries__`."""
    if host_class not in _superclasses:
        members = {name: getattr(host_class, name) for name in dir(host_class)}
        _superclasses[host_class] = type(host_class.__name__, (Wrapper,), {**members, "_dlr_class": host_class})
    return (_superclasses[host_class],)


def is_subclass(foreign_class: object, other: object) -> bool:
    other = getattr(other, "_dlr_class", None) if isinstance(other, type) else other
    try:
        return other is foreign_class or send("__le__", other, foreign_class) is True
    except TypeError:
        return False


def with_traceback(error: object, _traceback: object) -> object:
    return error


def format_as_text(value: object, specification: str) -> str:
    return format(str(value), specification)


def nanoseconds(moment: Any) -> int:
    return int(moment.replace(microsecond=0).timestamp()) * 10**9 + int(moment.microsecond) * 1000


def signatures(function: Any) -> list[str]:
    import inspect

    try:
        return [f"{getattr(function, '__name__', '')}{inspect.signature(function)}"]
    except TypeError, ValueError:
        return []


def advice(error: BaseException, variables: list[str]) -> str | None:
    """The notes of `error`, and a likely correction. `variables` are those that its frame could see."""
    lines = [str(note) for note in getattr(error, "__notes__", [])]
    if isinstance(error, BaseExceptionGroup):
        lines += [f"  {type(member).__name__}: {member}" for member in error.exceptions]
    name = getattr(error, "name", None)
    if isinstance(name, str) and isinstance(error, NameError | AttributeError) and "Did you mean" not in str(error):
        import builtins

        names = dir(error.obj) if isinstance(error, AttributeError) else variables + dir(builtins)
        if meant := closest_name(name, [other for other in names if name[:1] == "_" or other[:1] != "_"]):
            lines.insert(0, f"Did you mean '{meant}'?")
    return "\n".join(lines) or None
