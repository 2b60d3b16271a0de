"""Weak proxies, and the rest of what `weakref` imports."""

import operator

from _references import ReferenceType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


ref = ReferenceType


def _target(proxy: ProxyType) -> Any:
    if (target := object.__getattribute__(proxy, "_reference")()) is None:
        raise ReferenceError("weakly-referenced object no longer exists")
    return target


def _forwarding(operation: Any) -> Any:
    return lambda self, *args, **keywords: operation(_target(self), *args, **keywords)


class ProxyType:
    __slots__ = ("_reference",)
    __getattribute__, __setattr__, __delattr__ = map(_forwarding, (getattr, setattr, delattr))
    __str__, __bool__, __len__, __iter__, __next__ = map(_forwarding, (str, bool, len, iter, next))
    __eq__, __contains__ = map(_forwarding, (operator.eq, operator.contains))
    __getitem__, __setitem__, __delitem__ = map(_forwarding, (operator.getitem, operator.setitem, operator.delitem))


class CallableProxyType(ProxyType):
    __slots__ = ()
    __call__ = _forwarding(operator.call)


def proxy(target: object, callback: Any = None) -> Any:
    result = CallableProxyType() if callable(target) else ProxyType()
    object.__setattr__(result, "_reference", ref(target, callback and (lambda _: callback(result))))
    return result


def _remove_dead_weakref(table: dict[Any, Any], key: object) -> None:
    if key in table and table[key]() is None:
        del table[key]


def getweakrefs(target: object) -> Any:
    raise NotImplementedError("listing an object's weak references is not supported yet")


getweakrefcount = getweakrefs
