import pickle
from collections import namedtuple
from functools import Placeholder, cmp_to_key, partial
from operator import attrgetter, itemgetter, methodcaller

Point = namedtuple("Point", "x y")
points = [Point(3, "c"), Point(1, "b"), Point(2, "a")]
getters = [itemgetter(1), itemgetter(-1, 0), attrgetter("x"), attrgetter("x.real", "y"), methodcaller("_asdict")]
for getter in [*getters, methodcaller("_replace", x=0), methodcaller("count", 3)]:
    results = [getter(points[turn % 3]) for turn in range(60)]
    print(getter, results[-3:], pickle.loads(pickle.dumps(getter))(points[0]))
print(sorted(points, key=itemgetter(1)), sorted([1, 3, 2], key=cmp_to_key(lambda a, b: b - a)))

print(Point.x, Point.y.__doc__)
for turn in range(60):
    try:
        last = tuple.__new__(Point, (1, 2) if turn < 59 else (1,)).y
    except IndexError as error:
        print(last, error)


def show(*args: object, **keywords: object) -> object:
    return args, keywords


first = partial(show, 1)
for turn in range(60):
    if turn == 50:
        first.keywords["late"] = True
    if turn == 55:
        first.__setstate__((show, (Placeholder, 7), None, None))
    result = first(turn)
    if turn in (49, 50, 55):
        print(result)
nested = partial(partial(print, Placeholder, "b", sep="-"), "a", "c", end="!\n")
print(nested)
nested("d", sep="+")
try:
    first()
except TypeError as error:
    print(error)
