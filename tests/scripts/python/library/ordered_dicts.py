import pickle
from collections import OrderedDict

letters = OrderedDict.fromkeys("abcde", 0)
letters.move_to_end("b")
letters.move_to_end("d", last=False)
print(letters, list(reversed(letters.items())), letters.keys() & {"a"}, letters.popitem(last=False), letters.popitem())
print(OrderedDict(a=1, b=2) == OrderedDict(b=2, a=1), OrderedDict(a=1, b=2) == {"b": 2, "a": 1}, {"z": 1} | letters)
print(pickle.loads(pickle.dumps(letters)), letters.values())
try:
    for key in letters:
        letters.move_to_end(key)
except RuntimeError as error:
    print(error)

ring = OrderedDict((number, number) for number in range(50))
for turn in range(300):
    ring.move_to_end(turn * 7 % 50, last=turn % 3 == 0)
print(list(ring))


class Loud(OrderedDict[str, int]):
    def __setitem__(self, key: str, value: int) -> None:
        print("set", key)
        super().__setitem__(key, value)


loud = Loud([("a", 1)], b=2)
print(loud.setdefault("c", 3), loud.copy())
