import io
import json


class Bag:
    __slots__ = ("__dict__", "slot")


bag = Bag()
bag.first = 1
bag.slot = 2
names = vars(bag)
for n in range(300):
    setattr(bag, f"name{n}", n)
del bag.name299, bag.name7
bag.last = 3
print(len(names), list(names)[:3], list(names.items())[-2:], bag.slot, hasattr(bag, "name299"))

text = "".join(json.dumps({"é": n, "items": [n] * 3}, ensure_ascii=False) for n in range(200))
decoder, end, total = json.JSONDecoder(object_hook=lambda record: record["é"]), 0, 0
while end < len(text):
    number, end = decoder.raw_decode(text, end)
    total += number
print(total, end)

stream = io.StringIO("aé€😀" * 50)
print([(stream.seek(place), stream.read(2)) for place in (1, 3, 3, 150, 199, 250, 2, 100)])
