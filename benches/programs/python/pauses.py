"""The longest pause, while a large cache is being replaced."""

import sys
import time

SCALE = int(sys.argv[1])


def main() -> None:
    size, longest = 100_000 * SCALE, 0.0
    cache = {}
    for batch in range(size // 25):
        start = time.perf_counter()
        for n in range(batch * 100, batch * 100 + 100):
            cache[n % size] = [n, {"name": str(n)}]
        longest = max(longest, time.perf_counter() - start)
    print(len(cache))
    print(f"seconds: {longest}", file=sys.stderr)


main()
