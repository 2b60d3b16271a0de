"""A reversed dict is walked in place, so it shows changes."""

import copy
import operator

letters = dict(zip("abcde", range(5), strict=True))
del letters["b"], letters["e"]
for part in [letters, letters.keys(), letters.values(), letters.items(), {}]:
    print(type(reversed(part)).__name__, list(reversed(part)))

values = reversed(letters.values())
print(next(values), operator.length_hint(values))
letters["a"] = 10
print(list(copy.copy(values)), list(values), operator.length_hint(values))
letters["z"] = 26
print(next(values, "ended"))

keys = reversed(letters)
del letters[next(keys)]
try:
    next(keys)
except RuntimeError as error:
    print(error)


class Point:
    def __init__(self) -> None:
        self.x, self.y = 1, 2


print(list(reversed(vars(Point()).items())))
