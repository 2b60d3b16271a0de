"""The built-in sort, and one written by hand."""

import sys

SCALE = int(sys.argv[1])


def quicksort(items: list[int]) -> list[int]:
    if len(items) < 2:
        return items
    pivot, rest = items[0], items[1:]
    return [*quicksort([n for n in rest if n < pivot]), pivot, *quicksort([n for n in rest if n >= pivot])]


numbers = [n * 48271 % 1000003 * n % 999983 for n in range(40_000 * SCALE)]
print(quicksort(numbers)[1000], sorted(numbers)[1000], sorted(numbers, key=lambda n: -n)[1000])
