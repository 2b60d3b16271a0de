"""Membership and the algebra of sets."""

import sys

SCALE = int(sys.argv[1])


def main() -> None:
    count = 150_000 * SCALE
    evens, triples = set(range(0, count, 2)), {n * 3 for n in range(count // 2)}
    total = len(evens | triples) + len(evens & triples) + len(evens - triples) + len(evens ^ triples)
    total += sum(1 for n in range(count * 2) if n in evens)
    seen = set()
    for n in range(count):
        seen.add(f"k{n * n % 9973}")
        total += {n % 3, n % 5} <= {0, 1, 2}
    print(total, len(seen))


main()
