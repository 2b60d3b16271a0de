"""Integers of a few words, and of thousands."""

import sys

SCALE = int(sys.argv[1])


def main() -> None:
    total = 0
    for _ in range(SCALE):
        a, b, factorial = 0, 1, 1
        for n in range(1, 6000):
            a, b, factorial = b, a + b, factorial * n
        state = 1
        for _ in range(200_000):
            state = (state * 6364136223846793005 + 1442695040888963407) & 0xFFFFFFFFFFFFFFFF
        total += len(str(a)) + (factorial // b).bit_length() + state % 1000 + pow(3, 2**1279 - 2, 2**1279 - 1)
    print(total, (7 ** (40_000 * SCALE)) % 1_000_003)


main()
