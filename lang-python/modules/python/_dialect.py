"""The methods of `list` and `dict`, for the collections of the host and of other languages."""

from _messages import can_change, delete_index, get_index, has_default, replace_tail, set_index, snapshot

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


_being_shown: set[int] = set()


def _repr(self: Any) -> str:
    """Each copy is new, so the check in `list` and `dict` would never see that a collection holds itself."""
    if id(self) in _being_shown:
        return "[...]" if isinstance(self, list) else "{...}"
    _being_shown.add(id(self))
    try:
        return repr(snapshot(self))
    finally:
        _being_shown.discard(id(self))


class list_methods:
    __reduce_ex__ = _reduce
    __repr__ = __str__ = _repr
    copy, count, index = map(_reading, ["copy", "count", "index"])
    clear, insert, remove, reverse, sort = map(_rewriting, ["clear", "insert", "remove", "reverse", "sort"])
    __contains__, __reversed__ = map(_reading, ["__contains__", "__reversed__"])
    __delitem__, __imul__ = map(_rewriting, ["__delitem__", "__imul__"])

    # An index that is in range never comes here.
    __getitem__ = _reading("__getitem__")

    def __hash__(self: Any) -> int:
        return hash(snapshot(self) if can_change(self) else tuple(snapshot(self)))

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


class View:
    """The keys, values or items of a mapping. It stays live by making a real view of a new copy for each use."""

    def __init__(self, mapping: Any, part: str) -> None:
        self.mapping, self._part = mapping, part

    def __len__(self) -> int:
        return len(self.mapping)

    def __contains__(self, item: object) -> bool:
        return item in (self.mapping if self._part == "keys" else self._now())

    def _now(self) -> Any:
        return getattr(snapshot(self.mapping), self._part)()


def _viewing(name: str) -> Callable[..., Any]:
    def method(self: View, /, *args: Any) -> Any:
        return getattr(self._now(), name)(*[arg._now() if isinstance(arg, View) else arg for arg in args])

    return method


for _name in "iter reversed repr eq ne lt le gt ge and rand or ror sub rsub xor rxor".split():
    setattr(View, f"__{_name}__", _viewing(f"__{_name}__"))
setattr(View, "isdisjoint", _viewing("isdisjoint"))  # noqa: B010


class dict_methods:
    __reduce_ex__ = _reduce
    copy = _reading("copy")
    __repr__ = __str__ = _repr
    __iter__, __reversed__ = map(_reading, ["__iter__", "__reversed__"])

    def __getitem__(self: Any, key: object) -> Any:
        if key in self:
            return get_index(self, key)
        if has_default(self):
            try:
                return get_index(self, key)
            except KeyError:
                pass
        raise KeyError(key)

    def __hash__(self: Any) -> int:
        return hash(snapshot(self))

    def keys(self: Any) -> View:
        return View(self, "keys")

    def values(self: Any) -> View:
        return View(self, "values")

    def items(self: Any) -> View:
        return View(self, "items")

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
        if key not in self:
            return dict[object, object]().pop(key, *default)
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
