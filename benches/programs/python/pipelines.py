"""Generators feeding generators."""

import sys
from collections.abc import Iterator

SCALE = int(sys.argv[1])


def naturals(limit: int) -> Iterator[int]:
    n = 0
    while n < limit:
        yield n
        n += 1


def multiples(numbers: Iterator[int], factor: int) -> Iterator[int]:
    for n in numbers:
        if n % factor == 0:
            yield n


def main() -> None:
    total = 0
    for index, n in enumerate(n * 2 for n in multiples(naturals(1_200_000 * SCALE), 3)):
        total += n - index
    print(total)


main()
