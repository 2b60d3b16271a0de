"""Of two equal elements, an intersection keeps that of the smaller set, or of the right one if neither is smaller."""

for left, right in [({1}, {1.0}), ({1.0}, {1}), ({1}, {1.0, 2.0}), ({1, 2}, {1.0})]:
    print(left & right, left.intersection(right), frozenset(left) & right)
    left &= right
    print(left)
