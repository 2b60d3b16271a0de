from itertools import *

print(list(islice(count(5, 2), 1, 6, 2)), list(islice(cycle("ab"), 3)), list(repeat(0, 2)), list(accumulate([1, 2, 3])), list(chain("a", "bc")))
print([(k, list(g)) for k, g in groupby("aabAc", str.lower)], list(pairwise("abc")), list(batched(range(5), 2)), list(zip_longest("ab", "c")))
print(list(product("ab", repeat=2)), list(permutations(range(3), 2)), list(combinations("abc", 2)), list(combinations_with_replacement("ab", 2)))
print([list(copy) for copy in tee(iter("ab"))], list(dropwhile(bool, [1, 0, 1])), list(takewhile(bool, [1, 0])), list(starmap(pow, [(2, 3)])))
