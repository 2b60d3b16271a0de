"""Recursion, keyword arguments and closures."""

import sys
from collections.abc import Callable

SCALE = int(sys.argv[1])


def fib(n: int) -> int:
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def scale(value: int, *, by: int = 2, plus: int = 0) -> int:
    return value * by + plus


def counter() -> Callable[[int], int]:
    count = 0

    def bump(step: int) -> int:
        nonlocal count
        count += step
        return count

    return bump


def main() -> None:
    bump = counter()
    for i in range(500_000 * SCALE):
        bump(scale(i & 7, plus=1))
    print(sum(fib(27) for _ in range(SCALE)), bump(0))


main()
