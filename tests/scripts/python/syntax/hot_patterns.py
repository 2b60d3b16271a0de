"""Patterns give the same answers once they are hot, and follow changes to their classes."""


class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


class Partial(Point):
    def __init__(self):
        self.x = 0


class Emptier:
    """Empties the list that holds it when it is compared."""

    def __eq__(self, other):
        self.holder.clear()
        return True


def describe(subject):
    match subject:
        case Point(0, y):
            return f"on the axis at {y}"
        case Point(x, y=1):
            return f"{x} at height one"
        case Point():
            return "some point"
        case int(number) | float(number):
            return f"number {number}"
        case [0, second]:
            return f"zero and {second}"
        case (_, _, _):
            return "three"
        case {"a": first, "b": 2}:
            return f"mapping {first}"
    return "nothing"


def survey():
    emptier = Emptier()
    emptier.holder = [emptier, "kept"]
    subjects = [Point(0, 5), Point(2, 1), Point(2, 2), Partial(), True, 2.5, (0, 1), [1, 2, 3], "abc", emptier.holder]
    return [describe(subject) for subject in [*subjects, {"a": 1, "b": 2}, None]]


def repeat():
    try:
        print([survey() for _ in range(50)][-1])
    except TypeError as error:
        print(error)


repeat()
Point.__match_args__ = ("y", "x")
repeat()
Point.__match_args__ = ["x", "y"]
repeat()
del Point.__match_args__
repeat()
