"""Properties, operators and the classes that the library generates."""

import sys
from collections import namedtuple
from dataclasses import dataclass
from enum import Enum

SCALE = int(sys.argv[1])


class Colour(Enum):
    RED = 1
    BLUE = 2


@dataclass(frozen=True)
class Vector:
    x: int
    y: int

    def __add__(self, other: "Vector") -> "Vector":
        return Vector(self.x + other.x, self.y + other.y)


class Gauge:
    def __init__(self) -> None:
        self._level = 0

    @property
    def level(self) -> int:
        return self._level

    @level.setter
    def level(self, level: int) -> None:
        self._level = min(level, 1000)


Pair = namedtuple("Pair", "colour number")


def main() -> None:
    position, gauge, total = Vector(0, 0), Gauge(), 0
    for n in range(60_000 * SCALE):
        position += Vector(n & 3, 1)
        gauge.level += 1
        pair = Pair(Colour.RED if n % 2 else Colour.BLUE, n)
        total += pair.colour.value + pair.number + (position == Vector(n, n))
    print(position, gauge.level, total)


main()
