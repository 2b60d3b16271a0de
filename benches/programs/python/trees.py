"""Short-lived and long-lived binary trees."""

import sys

SCALE = int(sys.argv[1])


def build(depth: int) -> tuple:
    return (None, None) if depth == 0 else (build(depth - 1), build(depth - 1))


def count(tree: tuple) -> int:
    left, right = tree
    return 1 if left is None else 1 + count(left) + count(right)


kept = build(15)
print(sum(count(build(12)) for _ in range(80 * SCALE)), count(kept))
