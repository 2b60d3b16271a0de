r = range(10, -5, -3)
print(list(r), len(r), r[-1], r[1:3], 4 in r, 5 in r, list(reversed(r)), r.index(7), range(0) == range(5, 5), list(range(2**64, 2**64 + 2)))
print(list(enumerate("ab", 1)), list(zip("ab", range(5))), list(map(pow, [2, 3], [3, 2])), list(filter(None, [0, 1])), any([0, 1]), all([]))
print(list(iter([1, 2, 3].pop, 1)))
try:
    list(zip("ab", "abc", strict=True))
except ValueError as error:
    print(error)
