"""A `StopIteration` from the function that an iterator calls ends the loop over it."""

import itertools
from collections.abc import Iterator


def below_three(*numbers: int) -> int:
    if numbers[-1] >= 3:
        raise StopIteration
    return numbers[-1]


def iterators() -> Iterator[Iterator[object]]:
    numbers = range(1, 6)
    yield filter(below_three, numbers)
    yield itertools.takewhile(below_three, numbers)
    yield itertools.dropwhile(below_three, numbers)
    yield itertools.filterfalse(below_three, numbers)
    yield itertools.accumulate(numbers, below_three)
    yield itertools.starmap(below_three, zip(numbers))
    yield (key for key, _ in itertools.groupby(numbers, below_three))


print([list(iterator) for iterator in iterators()])
print([[element for element in iterator] for iterator in iterators()])
print(next(filter(below_three, [3]), "ended"))
