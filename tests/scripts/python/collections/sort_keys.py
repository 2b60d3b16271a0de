"""Keys of every kind sort as their comparisons say, and equal ones keep their order."""

import random


class Wrapped:
    def __init__(self, key):
        self.key = key

    def __lt__(self, other):
        return self.key < other.key


class Contrary(str):
    def __lt__(self, other):
        return str(self) > str(other)


def text():
    return random.choice(["", "shared start ", "é"]) + "".join(random.choices("a\0b€", k=random.randrange(10)))


def number():
    return random.choice([0.0, -0.0, 1.5, -1.5, float("inf"), -1e300, 5e-324])


KINDS = {
    "ints": lambda: random.choice([-(2**62), -3, 0, 7, 2**62 - 1]),
    "floats": number,
    "mixed numbers": lambda: random.choice([1, 1.0, True, 2**70, -0.5]),
    "texts": text,
    "short texts": lambda: "key_" + "".join(random.choices("a\0b", k=random.randrange(4))),
    "subclass": lambda: Contrary(text()),
    "tuples": lambda: (random.randrange(3), number(), text())[: random.randrange(4)],
    "wide tuples": lambda: tuple(random.randrange(2) for _ in range(7)),
    "lists": lambda: [text()[:1], (random.randrange(3),)],
}
random.seed(1)
for name, make in KINDS.items():
    keys = [make() for _ in range(90)]
    positions = range(len(keys))
    agree = [
        sorted(positions, key=keys.__getitem__, reverse=reverse)
        == sorted(positions, key=lambda position: Wrapped(keys[position]), reverse=reverse)
        for reverse in (False, True)
    ]
    print(name, agree)

print(sorted([(2, None), (1, None), (3, 1j)]))
for keys in [(1, None), (1, 2)], [(1,), [2]], ["a", b"a"]:
    try:
        sorted(keys)
    except TypeError as error:
        print(error)
