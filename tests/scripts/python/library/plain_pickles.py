import fractions
import io
import pickle
import zlib

shared = ["é"]
loop: list[object] = []
loop.append(loop)
knot: tuple[list[object]] = ([],)
knot[0].append(knot)
edges = [sign * 2**bits + step for bits in (7, 8, 16, 31, 39, 40, 47, 55, 61) for sign in (1, -1) for step in (-1, 0)]
values: list[object] = [None, True, 0, -1, 1.5, "", b"x", (), (1,), (1, 2, 3), (1, 2, 3, 4), [], [1], {}, {1: 2}]
values += [{1}, frozenset([1, 2]), {"a": shared, "b": shared}, loop, knot, 2**70, "\ud800", fractions.Fraction(1, 3)]
for value in values:
    print(pickle.dumps(value).hex(), ascii(pickle.loads(pickle.dumps(value, 4))))
print(pickle.dumps(edges).hex(), pickle.loads(pickle.dumps(edges)) == edges)

# These fill several batches and frames.
words = [f"word {number}" for number in range(7500)]
large = [words + words[-10:], dict.fromkeys(words[:1200], 1.0), "x" * 70_000, [b"y" * 70_000, "z" * 300]]
for value in large:
    print(zlib.crc32(data := pickle.dumps(value)), pickle.loads(data) == value)

# Each load takes just its own bytes, whether or not its data is plain.
file = io.BytesIO()
stored = [([1, "a"], 5), ([1, fractions.Fraction(1, 2)], 5), ("old", 0), (None, 4), ("x" * 70_000, 5), ({1: 2}, 2)]
for value, protocol in stored:
    pickle.dump(value, file, protocol)
file.write(b"rest")
file.seek(0)
print([pickle.load(file) == value for value, _ in stored], file.read())

for data in [b"", b"\x80\x05.", b"\x80\x05h\x00.", b"\x80\x05K\x01e.", b"\x80\x05\x8c\x09a.", b"\x80\x05K\x01(\x85."]:
    try:
        print(pickle.loads(data))
    except Exception:
        print("refused")
