"""Generators feeding generators."""

from collections.abc import Iterator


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
    for index, n in enumerate(n * 2 for n in multiples(naturals(9_000_000), 3)):
        total += n - index
    print(total)


main()
