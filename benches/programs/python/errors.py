"""Raising and catching, with cleanups on the way."""

import sys

SCALE = int(sys.argv[1])


class RejectedError(Exception):
    pass


def check(n: int) -> int:
    if n % 3 == 0:
        raise RejectedError("multiple of three")
    return n


def main() -> None:
    total = cleanups = 0
    for n in range(500_000 * SCALE):
        try:
            total += check(n)
        except RejectedError:
            total -= 1
        finally:
            cleanups += 1
    print(total, cleanups)


main()
