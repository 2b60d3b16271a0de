"""Recursion, keyword arguments and closures."""


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def scale(value, *, by=2, plus=0):
    return value * by + plus


def counter():
    count = 0

    def bump(step):
        nonlocal count
        count += step
        return count

    return bump


def main():
    bump = counter()
    for i in range(3_000_000):
        bump(scale(i & 7, plus=1))
    print(fib(32), bump(0))


main()
