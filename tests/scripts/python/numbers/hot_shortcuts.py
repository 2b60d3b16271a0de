"""Squares, counted conditions, extremes and strict pairs give the same answers once they are hot."""


def attempt(function, *args):
    try:
        return function(*args)
    except (OverflowError, ValueError, TypeError, ZeroDivisionError) as error:
        return type(error).__name__


def survey():
    bases = [3, -(2**31), 2**40, -1.5, -0.0, 1e154, 1e200, float("inf"), float("nan"), True]
    yield [attempt(lambda x, y: x**y, base, exponent) for base in bases for exponent in (2, 2.0, 3)]
    pairs = [(True, 2), (1.5, False), (True, True), (2**62 - 1, True), (7, False)]
    yield [(a + b, a * b, attempt(lambda a, b: a // b, a, b), attempt(lambda a, b: a & b, a, b)) for a, b in pairs]
    triples = [(3, 1, 2), (1, 1.0, 1), (2.0, 2, 0.5), (float("nan"), 1, 2), ("b", "a", "c"), (1, "a", 2)]
    yield [attempt(lambda a, b, c: (min(a, b, c), max(a, b, c, a)), *triple) for triple in triples]
    yield [attempt(lambda a, b: [x + y for x, y in zip(a, b, strict=True)], "ab", other) for other in ("c", "cd", "cde")]
    table = {b"k": 1, ("k", 1): 2, (1.0,): 3}
    yield [table.get(key) for key in (bytes([107]), "k", ("kk"[1:], 1), (b"k", 1), (1,), ("k", 1, 0))]
    yield [attempt(bytes, items) for items in ([1, 255], (True,), [256], [1.0])]
    yield f"{-(2**62)}{'é' * 200}{7}"[::50], f"{1}{2}", f"{'a'}{'b'}"


print(*[list(survey()) for _ in range(50)][-1], sep="\n")
