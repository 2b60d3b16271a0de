data = "né\n".encode()
print(data, len(data), data[1], data[:1], list(data), data.decode(), data.hex(), bytes.fromhex("41 42"), bytes(2), bytes([65]), b"%d %s" % (1, b"a"))
print(data.upper(), b"a b".split(), b"-".join([b"a", b"b"]), 110 in data, data.decode("latin-1"), b"\xff!".decode(errors="replace"), data == "né\n")
array = bytearray(b"abc")
array[0] = 65
array += b"de"
array.append(33)
del array[1]
print(array, array.pop(), array[::-1], array == b"Acde")
for source in ("b'\\xff'.decode()", "'é'.encode('ascii')", "b'a' + 'b'", "bytes('a')", "array.append(256)"):
    try:
        eval(source)
    except Exception as error:
        print(type(error).__name__, error)
