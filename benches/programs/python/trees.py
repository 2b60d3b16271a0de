"""Short-lived and long-lived binary trees."""


def build(depth: int) -> tuple:
    return (None, None) if depth == 0 else (build(depth - 1), build(depth - 1))


def count(tree: tuple) -> int:
    left, right = tree
    return 1 if left is None else 1 + count(left) + count(right)


kept = build(17)
print(sum(count(build(12)) for _ in range(600)), count(kept))
