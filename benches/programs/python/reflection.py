"""Members reached by names that are computed."""

import sys

SCALE = int(sys.argv[1])


class Visitor:
    def visit_int(self, value: int) -> int:
        return value

    def visit_str(self, value: str) -> int:
        return len(value)

    def visit_list(self, values: list[object]) -> int:
        return sum(self.visit(value) for value in values)

    def visit(self, value: object) -> int:
        method = getattr(self, "visit_" + type(value).__name__, None)
        return method(value) if method else 0


def main() -> None:
    visitor, total = Visitor(), 0
    for n in range(30_000 * SCALE):
        total += visitor.visit([n, "two", [3, None], 4.0])
        record = Visitor()
        for name in ("first", "second", "third"):
            setattr(record, name, n)
        total += len(vars(record)) + hasattr(record, "fourth") + callable(record)
    print(total)


main()
