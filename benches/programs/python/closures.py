"""Closures, decorators, comprehensions and calls with splats."""

import functools
import sys
from collections.abc import Callable

SCALE = int(sys.argv[1])


def counted(function: Callable[..., int]) -> Callable[..., int]:
    @functools.wraps(function)
    def wrapper(*args: int, **keywords: int) -> int:
        return function(*args, **keywords) + 1

    return wrapper


@counted
def area(width: int, height: int = 2) -> int:
    return width * height


def adder(step: int) -> Callable[[int], int]:
    return lambda n: n + step


def main() -> None:
    total = 0
    for n in range(60_000 * SCALE):
        total += area(n) + area(n, height=3) + area(*(n, 2)) + adder(n)(1)
        total += sum(map(adder(n), [k * 2 for k in range(6) if k != 3]))
    print(total, functools.reduce(lambda a, b: a ^ b, range(100_000 * SCALE)))


main()
