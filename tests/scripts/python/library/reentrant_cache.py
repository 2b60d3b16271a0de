from _functools import _lru_cache_wrapper, cmp_to_key

identity = _lru_cache_wrapper(lambda key: key, 10, False, lambda *counts: counts)


class Key:
    def __init__(self, number):
        self.number = number

    def __hash__(self):
        return self.number

    def __eq__(self, other):
        if self.number == 2:
            identity(Key(1))
        return self.number == other.number


print([identity(Key(number)).number for number in (1, 2, 2)], identity.cache_info()[1:])
print(sorted("bca", key=cmp_to_key(lambda left, right: ord(right) - ord(left))))

classes = (str,)
try:
    while True:
        for _ in range(500):
            classes = (classes,)
        isinstance(1, classes)
except RecursionError:
    print("too deep")
