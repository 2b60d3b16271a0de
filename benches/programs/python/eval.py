"""Source that is compiled and run while the program runs."""

import sys

SCALE = int(sys.argv[1])


def main() -> None:
    total = 0
    for n in range(4_000 * SCALE):
        total += eval(f"(x + {n}) * 2 if x % 2 else max(x, {n})", {"x": n})
    for n in range(500 * SCALE):
        names: dict = {}
        exec(f"def f(items):\n    return sum(item * {n} for item in items)\n", names)
        total += names["f"](range(5))
    formula = compile("a * b + 1", "<formula>", "eval")
    for n in range(40_000 * SCALE):
        total += eval(formula, {"a": n, "b": 3})
    print(total)


main()
