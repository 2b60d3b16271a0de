"""Clusters points, and fits a line to each cluster."""

import math
import random
import statistics
import sys
from fractions import Fraction

SCALE = int(sys.argv[1])
Point = tuple[float, ...]


def centre(points: list[Point]) -> Point:
    return tuple(sum(axis) / len(points) for axis in zip(*points, strict=True))


def squared_distance(a: Point, b: Point) -> float:
    return sum((x - y) ** 2 for x, y in zip(a, b, strict=True))


def cluster(points: list[Point], count: int) -> list[list[Point]]:
    centres = points[:count]
    for _ in range(8):
        groups: list[list[Point]] = [[] for _ in centres]
        for point in points:
            distances = [squared_distance(point, other) for other in centres]
            groups[distances.index(min(distances))].append(point)
        centres = [centre(group) for group in groups if group]
    return groups


def main() -> None:
    chance = random.Random(17)
    points = [tuple(chance.gauss(index % 6 * axis, 1.5) for axis in (1, 2, -1)) for index in range(5000 * SCALE)]
    for group in cluster(points, 6):
        xs, ys = [point[0] for point in group], [point[1] for point in group]
        slope, _ = statistics.linear_regression(xs, ys)
        spread = max(math.dist(point, group[0]) for point in group)
        print(Fraction(len(group), len(points)), f"{slope:.4f} {statistics.median(xs):.4f} {spread:.4f}")


main()
