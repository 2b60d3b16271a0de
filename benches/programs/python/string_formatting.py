"""The three ways to format, with numbers and padding."""

import sys

SCALE = int(sys.argv[1])


def main() -> None:
    total = 0
    for n in range(50_000 * SCALE):
        price = n / 8
        total += len(f"{n:>8} {price:.2f} {n:#x} {price} {'item'!r}")
        total += len("%5d: %-8s %8.3f" % (n, "name", price))
        total += len("{} of {count:,}".format(n, count=n * 1000))
    print(total)


main()
