import gc
import weakref
from typing import Any


class Attributes(dict[str, Any]):
    __getattr__ = dict.__getitem__
    __setattr__ = dict.__setitem__  # type: ignore[assignment]
    __delattr__ = dict.__delitem__  # type: ignore[assignment]


record: Any = Attributes()
record.first, record.second = 1, 2
del record.first
print(record, vars(record), record.second)


class Agreeable:
    def __eq__(self, other: object) -> bool:
        return True


class Aloof:
    __eq__ = None  # type: ignore[assignment]
    __bytes__ = None
    __class_getitem__ = None


print(Agreeable() == Aloof())
for source in ["Aloof() == Agreeable()", "bytes(Aloof())", "Aloof[int]", "delattr(lambda: 0, '__dict__')"]:
    try:
        eval(source)
    except TypeError as error:
        print(error)


class Box[__Item]:
    item = __Item


class Listed(list[int]):
    def __new__(cls, items: list[int], label: str) -> Any:
        return super().__new__(cls)


print(Box.item, Listed([1], label="a"), record.keys.__doc__ is not None, weakref.ref(Box)() is Box)


def drop_cycle() -> None:
    cycle: Any = Agreeable()
    cycle.itself = cycle
    reference = weakref.ref(cycle)
    del cycle
    gc.collect()
    print(reference())


drop_cycle()
