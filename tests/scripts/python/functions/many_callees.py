"""Sites that see more bound methods and kinds of key than they have rules for."""

from collections import namedtuple

classes = [type(f"C{n}", (), {"get": eval(f"lambda self, x, y=1: x * {n} + y")}) for n in range(16)]
methods = [each().get for each in classes] + [[5, 6, 7].count, {6: 1}.get]
print([sum(method(6) for method in methods) for _ in range(3)])
print([method(2, y=0) for method in methods[:16]])

Point = namedtuple("Point", "x y")


class Keyed(Point):
    pass


print(hash(Point(1, (2, 3))) == hash(Keyed(1, (2, 3))) == hash((1, (2, 3))))
Keyed.__hash__ = lambda self: 7
print(hash(Keyed(1, 2)), {Point(1, 2): "found"}[1, 2])
Keyed.__hash__ = object.__hash__
print(hash(one := Keyed(1, 2)) == object.__hash__(one))


class Pretender:
    __hash__ = tuple.__hash__


try:
    hash(Pretender())
except TypeError as error:
    print(type(error).__name__)
