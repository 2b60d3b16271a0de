"""One call site that sees thirty classes."""


def shape_class(sides):
    class Shape:
        def __init__(self, size):
            self.size = size

        def perimeter(self):
            return self.size * sides

    return Shape


def main():
    classes = [shape_class(sides) for sides in range(30)]
    shapes = [classes[i % 30](i) for i in range(1000)]
    total = 0
    for _ in range(5000):
        for shape in shapes:
            total += shape.perimeter()
    print(total)


main()
