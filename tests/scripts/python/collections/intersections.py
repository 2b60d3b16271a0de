"""What two collections share is found by walking the smaller."""


class Counted:
    hashes = 0

    def __hash__(self) -> int:
        Counted.hashes += 1
        return id(self) >> 4


table = {Counted(): number for number in range(200)}
large, first = set(table), next(iter(table))
small = {first, Counted()}

for name, work in [
    ("keys & set", lambda: len(table.keys() & small)),
    ("set & keys", lambda: len(small & table.keys())),
    ("keys & list", lambda: len(table.keys() & [first, first])),
    ("list & keys", lambda: len([first] & table.keys())),
    ("keys & keys", lambda: len(table.keys() & {first: 0}.keys())),
    ("items & items", lambda: len(table.items() & {first: 0}.items())),
    ("set & set", lambda: len(large & small)),
    ("disjoint sets", lambda: {0}.isdisjoint(large)),
    ("disjoint keys", lambda: {0: 0}.keys().isdisjoint(table.keys())),
]:
    Counted.hashes = 0
    print(name, work(), Counted.hashes < 20)

numbers = set(range(10))
print(numbers.intersection(), numbers.intersection() is numbers, numbers & numbers)
print(numbers.intersection([5, 3, 3, 11], iter([3, 5, 7]), {5, 3}), numbers.intersection({2: 0, 20: 0}.keys()))
print(frozenset(numbers) & {1, 20}, {1, 20} & frozenset(numbers), {1: 2}.keys() & frozenset(numbers))
print({1: [], 2: 3}.items() & {(2, 3)}, {1: 2}.items() & [1, (1, 2)])
print(numbers.isdisjoint({9}), {9}.isdisjoint(numbers), {10}.isdisjoint(numbers), {1: 2}.keys().isdisjoint(numbers))
