"""One call site that sees thirty classes."""

import sys

SCALE = int(sys.argv[1])


def shape_class(sides: int) -> type:
    class Shape:
        def __init__(self, size: int) -> None:
            self.size = size

        def perimeter(self) -> int:
            return self.size * sides

    return Shape


def main() -> None:
    classes = [shape_class(sides) for sides in range(30)]
    shapes = [classes[i % 30](i) for i in range(1000)]
    total = 0
    for _ in range(1200 * SCALE):
        for shape in shapes:
            total += shape.perimeter()
    print(total)


main()
