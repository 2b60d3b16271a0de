import array
import pickle
from collections.abc import Callable
from typing import Any

data, numbers = bytearray(b"abcd"), array.array("i", [1, 2])
changes: list[tuple[Any, Callable[[], object]]] = [
    (data, lambda: data.append(1)),
    (data, lambda: data.__delitem__(slice(0, 4, 2))),
    (data, data.reverse),
    (numbers, numbers.pop),
    (numbers, lambda: numbers.extend([3])),
]
for owner, change in changes:
    with memoryview(owner):
        try:
            change()
        except BufferError:
            print("locked", end=" ")
    change()
    print(owner)

buffers: list[pickle.PickleBuffer] = []
pickled = pickle.dumps([pickle.PickleBuffer(data)], 5, buffer_callback=buffers.append)
print(bytes(pickle.loads(pickled, buffers=buffers)[0]), pickle.loads(pickle.dumps(pickle.PickleBuffer(b"x"), 5)))
