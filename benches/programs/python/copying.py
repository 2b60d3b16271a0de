"""Shallow and deep copies of collections."""

import copy
import sys

SCALE = int(sys.argv[1])


def main() -> None:
    numbers, table = list(range(100)), {f"key{n}": n for n in range(30)}
    total = 0
    for _ in range(30_000 * SCALE):
        total += len(numbers[:]) + len(list(numbers)) + len(tuple(numbers)) + len(table.copy()) + len({**table, "x": 1})
    nested = [{"id": n, "parts": [n, (n, "a"), {"deep": [1.5]}]} for n in range(4_000 * SCALE)]
    print(total, copy.deepcopy(nested) == nested)


main()
