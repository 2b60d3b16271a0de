"""Thousands of methods, each called a hundred times."""

import sys

SCALE = int(sys.argv[1])


CLASS = """
class Step{n}:
    def __init__(self, limit):
        self.limit = limit
        self.seen = []

    def accepts(self, value):
        return value % {n} < self.limit and value not in self.seen

    def run(self, value):
        if self.accepts(value):
            self.seen.append(value)
            return len(self.seen) + {n}
        return len(str(value))
"""


def main() -> None:
    count = 500 * SCALE
    names: dict = {}
    exec("".join(CLASS.format(n=n + 1) for n in range(count)), names)
    steps = [names[f"Step{n + 1}"](5) for n in range(count)]
    print(sum(step.run(value) for value in range(100) for step in steps))


main()
