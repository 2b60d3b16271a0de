a, b = {1, 2, 3}, frozenset([2, 3, 4])
print(sorted(a | b), a & b, a - b, sorted(a ^ b), b - a, a <= a, a < a, a.issuperset([1]), a.isdisjoint([9]), set(), {b: 1}[frozenset([4, 3, 2])])
a -= {1}
a.update([5], [6])
a.discard(9)
print(sorted(a), {2} in {frozenset([2])}, a != b)
try:
    a.remove(9)
except KeyError as error:
    print(repr(error))
