"""The methods of `list` and `dict`, for the collections of the host and of other languages."""

from _messages import delete_index, get_index, replace_tail, set_index, snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


def _reading(name: str) -> Callable[..., Any]:
    def method(self: Any, /, *args: Any) -> Any:
        return getattr(snapshot(self), name)(*args)

    return method


def _rewriting(name: str) -> Callable[..., Any]:
    def method(self: Any, /, *args: Any, **keywords: Any) -> Any:
        items = snapshot(self)
        result = getattr(items, name)(*args, **keywords)
        replace_tail(self, 0, items)
        return self if result is items else result

    return method


_assign, _pop = _rewriting("__setitem__"), _rewriting("pop")


def _reduce(self: Any, protocol: object) -> Any:
    """A copy is a plain list or dict."""
    contents = snapshot(self)
    return type(contents), (contents,)


class list_methods:
    __reduce_ex__ = _reduce
    copy, count, index, __repr__, __str__ = map(_reading, ["copy", "count", "index", "__repr__", "__repr__"])
    clear, insert, remove, reverse, sort = map(_rewriting, ["clear", "insert", "remove", "reverse", "sort"])
    __delitem__, __imul__ = map(_rewriting, ["__delitem__", "__imul__"])

    def __getitem__(self: Any, index: Any) -> Any:
        if type(index) is int and -len(self) <= index < len(self):
            return get_index(self, index if index >= 0 else index + len(self))
        return snapshot(self)[index]

    def __setitem__(self: Any, index: Any, value: object) -> None:
        if type(index) is int and -len(self) <= index < len(self):
            set_index(self, index if index >= 0 else index + len(self), value)
        else:
            _assign(self, index, value)

    def append(self: Any, item: object) -> None:
        replace_tail(self, len(self), [item])

    def extend(self: Any, items: Iterable[object]) -> None:
        replace_tail(self, len(self), list(items))

    def __iadd__(self: Any, items: Iterable[object]) -> Any:
        self.extend(items)
        return self

    def pop(self: Any, index: int = -1) -> Any:
        if index != -1 or not self:
            return _pop(self, index)
        last = self[-1]
        replace_tail(self, len(self) - 1, [])
        return last


class dict_methods:
    __reduce_ex__ = _reduce
    copy, items, keys, values = map(_reading, ["copy", "items", "keys", "values"])
    __iter__, __reversed__, __repr__, __str__ = map(_reading, ["__iter__", "__reversed__", "__repr__", "__repr__"])

    def __getitem__(self: Any, key: object) -> Any:
        if key not in self:
            raise KeyError(key)
        return get_index(self, key)

    def __delitem__(self: Any, key: object) -> None:
        if key not in self:
            raise KeyError(key)
        delete_index(self, key)

    def get(self: Any, key: object, default: object = None) -> Any:
        return get_index(self, key) if key in self else default

    def setdefault(self: Any, key: object, default: object = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def pop(self: Any, key: object, *default: object) -> Any:
        if default and key not in self:
            return default[0]
        value = self[key]
        del self[key]
        return value

    def popitem(self: Any) -> Any:
        key, value = snapshot(self).popitem()
        del self[key]
        return key, value

    def update(self: Any, /, *args: Any, **keywords: Any) -> None:
        for key, value in dict(*args, **keywords).items():
            self[key] = value

    def __ior__(self: Any, other: Any) -> Any:
        self.update(other)
        return self

    def clear(self: Any) -> None:
        for key in self:
            del self[key]
