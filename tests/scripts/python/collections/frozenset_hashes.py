"""A frozenset has the same hash each time, and those made from it have their own."""

import copy


class Frozen(frozenset[int]):
    pass


for count in [0, 1, 2, 3, 50]:
    numbers = frozenset(range(count))
    print(hash(numbers), hash(numbers), numbers.__hash__(), hash(Frozen(numbers)), hash(copy.deepcopy(numbers)))
    print(hash(numbers | {99}), hash(numbers & {1}), hash(numbers - {0}), {numbers: count}[frozenset(range(count))])
