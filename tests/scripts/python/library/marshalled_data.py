import io
import marshal

shared = [1]
values = [None, True, ..., 0, -(2**31), 2**31, -(10**30), 1.5, 2j, "a", "é\ud800", b"x", (), {1}, frozenset([2])]
values += [{"a": [shared, shared], (1, 2): slice(1, None)}]
print(ascii(copy := marshal.loads(marshal.dumps(values))), copy[-1]["a"][0] is copy[-1]["a"][1])
shared.append(shared)
print(marshal.loads(marshal.dumps(shared)))

# CPython wrote this.
print(marshal.loads(b"\xfb\xda\x01a[\x03\x00\x00\x00\xe9\x01\x00\x00\x00r\x01\x00\x00\x00\xa9\x01N0"))
file = io.BytesIO()
for value in [1, "two"]:
    marshal.dump(value, file)
file.seek(0)
print(marshal.load(file), marshal.load(file))
for data in [b"", b"i\x01", b"?", b"r\x05\x00\x00\x00"]:
    try:
        marshal.loads(data)
    except (EOFError, ValueError) as error:
        print(type(error).__name__)
try:
    marshal.dumps(object())
except ValueError as error:
    print(error)
