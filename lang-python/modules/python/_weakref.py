"""Weak proxies, and the rest of what `weakref` imports."""

import _operator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    ReferenceType: Any = ...

ref = ReferenceType


def _target(value: Any) -> Any:
    if not issubclass(type(value), ProxyType):
        return value
    if (target := object.__getattribute__(value, "_reference")()) is None:
        raise ReferenceError("weakly-referenced object no longer exists")
    return target


def _forwarding(operation: Any) -> Any:
    return lambda self, /, *args, **keywords: operation(_target(self), *args, **keywords)


class ProxyType:
    __module__ = "weakref"
    __slots__ = ("_reference",)
    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"<weakproxy at {id(self):#x};{repr(object.__getattribute__(self, '_reference')).partition(';')[2]}"


class CallableProxyType(ProxyType):
    __module__ = "weakref"
    __slots__ = ()
    __call__ = _forwarding(lambda target, /, *args, **keywords: target(*args, **keywords))


def _add_operations() -> None:
    """Done for the first proxy, since most programs have none."""
    functions: list[Any] = [setattr, delattr, str, bytes, bool, int, float, len, iter, next, reversed]
    methods = {"getattribute": getattr} | {function.__name__: function for function in functions}
    for name in "getitem setitem delitem contains index neg pos abs invert".split():
        methods[name] = getattr(_operator, name)
    for name, operation in methods.items():
        setattr(ProxyType, f"__{name}__", _forwarding(operation))
    arithmetic = "add sub mul matmul truediv floordiv mod pow lshift rshift and_ or_ xor".split()
    for name in [*arithmetic, *(f"i{name.strip('_')}" for name in arithmetic), "eq", "ne", "lt", "le", "gt", "ge"]:
        stem, apply = name.strip("_"), getattr(_operator, name)
        setattr(ProxyType, f"__{stem}__", lambda self, other, apply=apply: apply(_target(self), _target(other)))
        if name in arithmetic:
            setattr(ProxyType, f"__r{stem}__", lambda self, other, apply=apply: apply(other, _target(self)))


def proxy(target: object, callback: Any = None, /) -> Any:
    if "__len__" not in vars(ProxyType):
        _add_operations()
    result = CallableProxyType() if callable(target) else ProxyType()
    object.__setattr__(result, "_reference", ref(target, callback and (lambda _: callback(result))))
    return result


def _remove_dead_weakref(table: dict[Any, Any], key: object) -> None:
    if key in table and table[key]() is None:
        del table[key]
