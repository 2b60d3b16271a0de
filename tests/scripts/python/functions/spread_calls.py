"""Calls with * and **, repeated so that their rules are cached and compiled."""


def target(first, second=2, *rest, flag=False, **others):
    return first, second, rest, flag, others


def forward(*args, **keywords):
    return target(*args, **keywords)


def attempt(*args, **keywords):
    try:
        return forward(*args, **keywords)
    except TypeError as error:
        return str(error)


CALLS = [
    ((1,), {}),
    ((1, 5), {}),
    (tuple(range(12)), {}),
    ((), {"first": 3}),
    ((1,), {"flag": True, "extra": 4}),
    ((), {}),
    ((1,), {"first": 3}),
]
for turn in range(60):
    results = [attempt(*args, **keywords) for args, keywords in CALLS]
    if turn in (0, 59):
        print(*results, sep="\n")


class Backwards(list):
    def __iter__(self):
        return reversed(self)


for items in [[1, 2], (1, 2, 3), Backwards([1, 2]), "ab", iter([7]), range(3), {4: 5}] * 2:
    print(target(0, *items, flag=1))

for bad in [None, 5]:
    try:
        target(*bad)
    except TypeError as error:
        print(error)
    try:
        target(1, **bad)
    except TypeError as error:
        print(error)

shared = {}
target(1, **shared)[4]["mine"] = 1
print(shared)
