"""Carves a maze, and searches it breadth first and by cost."""

import heapq
import random
import sys
from collections import deque
from collections.abc import Iterator

SCALE = int(sys.argv[1])
SIZE = 90
Cell = tuple[int, int]


def around(cell: Cell) -> Iterator[Cell]:
    x, y = cell
    for dx, dy in (1, 0), (0, 1), (-1, 0), (0, -1):
        if 0 <= x + dx < SIZE and 0 <= y + dy < SIZE:
            yield x + dx, y + dy


def carve(chance: random.Random) -> dict[Cell, set[Cell]]:
    doors: dict[Cell, set[Cell]] = {(0, 0): set()}
    trail = [(0, 0)]
    while trail:
        options = [cell for cell in around(trail[-1]) if cell not in doors or chance.random() < 0.02]
        if not options:
            trail.pop()
            continue
        chosen = chance.choice(options)
        doors[trail[-1]].add(chosen)
        doors.setdefault(chosen, set()).add(trail[-1])
        trail.append(chosen)
    return doors


def farthest(doors: dict[Cell, set[Cell]]) -> int:
    depths, queue = {(0, 0): 0}, deque([(0, 0)])
    while queue:
        cell = queue.popleft()
        for neighbour in doors[cell]:
            if neighbour not in depths:
                depths[neighbour] = depths[cell] + 1
                queue.append(neighbour)
    return max(depths.values())


def cheapest(doors: dict[Cell, set[Cell]], goal: Cell) -> float:
    best: dict[Cell, float] = {}
    frontier = [(0.0, (0, 0))]
    while frontier:
        cost, cell = heapq.heappop(frontier)
        if cell == goal:
            return cost
        for neighbour in sorted(doors[cell]):
            total = cost + 1 + (neighbour[0] * neighbour[1]) % 7 / 4
            if total < best.get(neighbour, float("inf")):
                best[neighbour] = total
                heapq.heappush(frontier, (total, neighbour))
    return -1


def main() -> None:
    chance, depth, cost = random.Random(5), 0, 0.0
    for _ in range(5 * SCALE):
        doors = carve(chance)
        depth += farthest(doors)
        cost += cheapest(doors, (SIZE - 1, SIZE - 1))
    print(depth, cost)


main()
