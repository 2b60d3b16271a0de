"""Iterators for looping. They are generators, which the JIT can inline into the loops that use them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any


def count(start: Any = 0, step: Any = 1) -> Iterator[Any]:
    while True:
        yield start
        start += step


def cycle(iterable: Iterable[Any], /) -> Iterator[Any]:
    seen = []
    for item in iterable:
        seen.append(item)
        yield item
    while seen:
        yield from seen


def repeat(object: Any, times: int | None = None) -> Iterator[Any]:
    return (object for _ in (count() if times is None else range(times)))


def accumulate(iterable: Iterable[Any], func: Any = None, *, initial: Any = None) -> Iterator[Any]:
    total, has_total = initial, initial is not None
    if has_total:
        yield total
    for item in iterable:
        total = item if not has_total else total + item if func is None else func(total, item)
        has_total = True
        yield total


class chain:
    def __new__(cls, *iterables: Iterable[Any]) -> Any:
        return cls.from_iterable(iterables)

    @staticmethod
    def from_iterable(iterables: Iterable[Iterable[Any]], /) -> Iterator[Any]:
        return (item for iterable in iterables for item in iterable)


def compress(data: Iterable[Any], selectors: Iterable[Any]) -> Iterator[Any]:
    return (item for item, is_selected in zip(data, selectors, strict=False) if is_selected)


def dropwhile(predicate: Callable[[Any], object], iterable: Iterable[Any], /) -> Iterator[Any]:
    is_dropping = True
    for item in iterable:
        is_dropping = is_dropping and bool(predicate(item))
        if not is_dropping:
            yield item


def takewhile(predicate: Callable[[Any], object], iterable: Iterable[Any], /) -> Iterator[Any]:
    for item in iterable:
        if not predicate(item):
            return
        yield item


def filterfalse(predicate: Any, iterable: Iterable[Any], /) -> Iterator[Any]:
    return (item for item in iterable if not (item if predicate is None else predicate(item)))


def starmap(function: Callable[..., Any], iterable: Iterable[Any], /) -> Iterator[Any]:
    return (function(*args) for args in iterable)


def islice(iterable: Iterable[Any], /, *bounds: int | None) -> Iterator[Any]:
    wanted = slice(*bounds)
    if any(bound is not None and bound < 0 for bound in bounds) or wanted.step == 0:
        raise ValueError("Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
    start, step = wanted.start or 0, wanted.step or 1
    # The positions come first, so that nothing is taken from the iterable once they have run out.
    numbered = zip(count() if wanted.stop is None else range(max(start, wanted.stop)), iterable, strict=False)
    return (item for index, item in numbered if index >= start and (index - start) % step == 0)


def pairwise(iterable: Iterable[Any], /) -> Iterator[tuple[Any, Any]]:
    previous: tuple[Any, ...] = ()
    for item in iterable:
        if previous:
            yield previous[0], item
        previous = (item,)


def batched(iterable: Iterable[Any], n: int, *, strict: bool = False) -> Iterator[tuple[Any, ...]]:
    if n < 1:
        raise ValueError("n must be at least one")
    source = iter(iterable)

    def take() -> tuple[Any, ...]:
        batch = tuple(islice(source, n))
        if strict and 0 < len(batch) < n:
            raise ValueError("batched(): incomplete batch")
        return batch

    return iter(take, ())


class groupby:
    def __init__(self, iterable: Iterable[Any], key: Any = None) -> None:
        self._keyed = ((item if key is None else key(item), item) for item in iterable)
        self._ahead: Any = None
        # A list of the current group's key. The list's identity tells one group from the next.
        self._group: list[Any] = []

    def __iter__(self) -> groupby:
        return self

    def _continues(self) -> bool:
        self._ahead = self._ahead or next(self._keyed, None)
        return bool(self._ahead) and self._group == [self._ahead[0]]

    def __next__(self) -> tuple[Any, Iterator[Any]]:
        while self._continues():
            self._ahead = None
        if not self._ahead:
            raise StopIteration
        self._group = [self._ahead[0]]
        return self._ahead[0], self._members(self._group)

    def _members(self, group: list[Any]) -> Iterator[Any]:
        while self._group is group and self._continues():
            item, self._ahead = self._ahead[1], None
            yield item


def tee(iterable: Iterable[Any], n: int = 2, /) -> tuple[Iterator[Any], ...]:
    if n < 0:
        raise ValueError("n must be >= 0")
    source = iter(iterable)

    def follow(node: list[Any]) -> Iterator[Any]:
        """A node is empty until whichever copy reaches it first adds an item and the next node."""
        while True:
            if not node:
                for item in islice(source, 1):
                    node += item, []
            if not node:
                return
            item, node = node
            yield item

    head: list[Any] = []
    return tuple([follow(head) for _ in range(n)])


def zip_longest(*iterables: Iterable[Any], fillvalue: Any = None) -> Iterator[tuple[Any, ...]]:
    gap = object()
    for row in zip(*[chain(iterable, repeat(gap)) for iterable in iterables], strict=False):
        if all(item is gap for item in row):
            return
        yield tuple([fillvalue if item is gap else item for item in row])


def _extended(prefixes: Iterable[tuple[Any, ...]], pool: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    return (prefix + (item,) for prefix in prefixes for item in pool)


def product(*iterables: Iterable[Any], repeat: int = 1) -> Iterator[tuple[Any, ...]]:
    if repeat < 0:
        raise ValueError("repeat argument cannot be negative")
    rows: Iterator[tuple[Any, ...]] = iter([()])
    for pool in [tuple(iterable) for iterable in iterables] * repeat:
        rows = _extended(rows, pool)
    return rows


def _choices(pool: tuple[Any, ...], size: int, chosen: tuple[Any, ...], left: Any, reuses: bool) -> Iterator[Any]:
    """Each way to add `size` items to `chosen`. `left` says what remains of a pool once a position is taken."""
    if size == 0:
        yield chosen
    elif reuses or size <= len(pool):
        for index, item in enumerate(pool):
            if size == 1:
                yield chosen + (item,)
            else:
                yield from _choices(left(pool, index), size - 1, chosen + (item,), left, reuses)


def _choose(pool: tuple[Any, ...], size: int, left: Any, reuses: bool = False) -> Iterator[tuple[Any, ...]]:
    if size < 0:
        raise ValueError("r must be non-negative")
    return _choices(pool, size, (), left, reuses)


def permutations(iterable: Iterable[Any], r: int | None = None) -> Iterator[tuple[Any, ...]]:
    items = tuple(iterable)
    return _choose(items, len(items) if r is None else r, lambda pool, index: pool[:index] + pool[index + 1 :])


def combinations(iterable: Iterable[Any], r: int) -> Iterator[tuple[Any, ...]]:
    return _choose(tuple(iterable), r, lambda pool, index: pool[index + 1 :])


def combinations_with_replacement(iterable: Iterable[Any], r: int) -> Iterator[tuple[Any, ...]]:
    return _choose(tuple(iterable), r, lambda pool, index: pool[index:], reuses=True)
