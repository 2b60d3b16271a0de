"""Raising and catching, with cleanups on the way."""


class RejectedError(Exception):
    pass


def check(n: int) -> int:
    if n % 3 == 0:
        raise RejectedError("multiple of three")
    return n


def main() -> None:
    total = cleanups = 0
    for n in range(2_000_000):
        try:
            total += check(n)
        except RejectedError:
            total -= 1
        finally:
            cleanups += 1
    print(total, cleanups)


main()
