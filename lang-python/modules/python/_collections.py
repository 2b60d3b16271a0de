"""`deque` and `defaultdict`."""

from _deque import Ends
from _generics import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class deque(Ends):
    __module__ = "collections"
    __slots__ = ()
    __class_getitem__: Any = classmethod(GenericAlias)

    def extendleft(self, items: Iterable[object]) -> None:
        for item in list(items):
            self.appendleft(item)

    def count(self, item: object) -> int:
        return list(self).count(item)

    def index(self, item: object, *bounds: int) -> int:
        try:
            return list(self).index(item, *bounds)
        except ValueError:
            raise ValueError("deque.index(x): x not in deque") from None

    def remove(self, item: object) -> None:
        if item not in self:
            raise ValueError("deque.remove(x): x not in deque")
        del self[self.index(item)]

    def copy(self) -> deque:
        return type(self)(self, self.maxlen)

    def __reduce__(self) -> Any:
        return type(self), (list(self), self.maxlen)

    def __add__(self, other: Iterable[object]) -> deque:
        if not isinstance(other, deque):
            raise TypeError(f'can only concatenate deque (not "{type(other).__name__}") to deque')
        return type(self)([*self, *other], self.maxlen)

    def __iadd__(self, items: Iterable[object]) -> deque:
        self.extend(items)
        return self

    def __eq__(self, other: object) -> Any:
        return list(self) == list(other) if isinstance(other, deque) else NotImplemented

    def __lt__(self, other: object) -> Any:
        return list(self) < list(other) if isinstance(other, deque) else NotImplemented

    def __le__(self, other: object) -> Any:
        return list(self) <= list(other) if isinstance(other, deque) else NotImplemented

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self)}{'' if self.maxlen is None else f', maxlen={self.maxlen}'})"


class defaultdict(dict):
    __module__ = "collections"
    __slots__ = ("default_factory",)

    def __init__(self, default_factory: Any = None, /, *args: Any, **keywords: Any) -> None:
        if default_factory is not None and not callable(default_factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = default_factory
        super().__init__(*args, **keywords)

    def __missing__(self, key: object) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        value = self[key] = self.default_factory()
        return value

    def copy(self) -> defaultdict:
        return type(self)(self.default_factory, self)

    def __reduce__(self) -> Any:
        return type(self), (self.default_factory,), None, None, iter(self.items())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {super().__repr__()})"
