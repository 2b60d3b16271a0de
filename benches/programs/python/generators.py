"""Generators that delegate, receive values and meet itertools."""

import itertools
import sys
from collections.abc import Generator, Iterator

SCALE = int(sys.argv[1])


def walk(depth: int) -> Iterator[int]:
    if depth:
        yield from walk(depth - 1)
        yield depth
        yield from walk(depth - 1)


def averager() -> Generator[float, int, None]:
    total = count = 0
    while True:
        total += yield total / (count or 1)
        count += 1


def main() -> None:
    total = sum(sum(walk(15)) for _ in range(2 * SCALE))
    average = averager()
    next(average)
    for n in range(200_000 * SCALE):
        mean = average.send(n)
    numbers = itertools.islice(itertools.chain(range(10), itertools.count()), 200_000 * SCALE)
    total += sum(len(list(group)) for _, group in itertools.groupby(numbers, lambda n: n // 7))
    print(total, mean)


main()
