"""Dynamic programming in a dict, and a search with a set."""

import sys

SCALE = int(sys.argv[1])


def longest_chain(limit: int) -> int:
    lengths = {1: 1}
    for start in range(2, limit):
        path, n = [], start
        while n not in lengths:
            path.append(n)
            n = n // 2 if n % 2 == 0 else 3 * n + 1
        length = lengths[n]
        for n in reversed(path):
            length += 1
            lengths[n] = length
    return max(lengths.values())


def flood(size: int) -> int:
    seen, work = {(0, 0)}, [(0, 0)]
    while work:
        x, y = work.pop()
        for cell in ((x + 1, y), (x, y + 1)):
            if cell[0] < size and cell[1] < size and cell not in seen:
                seen.add(cell)
                work.append(cell)
    return len(seen)


print(longest_chain(80_000 * SCALE), flood(int(220 * SCALE**0.5)))
