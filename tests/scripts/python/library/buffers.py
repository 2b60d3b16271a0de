import array
import binascii
import struct
import zlib

data = bytearray(range(12))
view = memoryview(data)
view[2:8:2] = b"abc"
print(data, view[::-5].tolist(), view.cast("I").tolist(), view.cast("B", (3, 4))[1, 2])
struct.pack_into("<h", view, 0, -2)
print(struct.unpack_from(">hb", data), struct.pack("<3sxe?", "é".encode(), 1.5, 1), struct.calcsize("bq"))
view.release()
try:
    view[0]
except ValueError as error:
    print(error)

numbers = array.array("h", [1, -2, 3])
numbers.byteswap()
print(numbers * 2, bytes(numbers), numbers.__reduce_ex__(4)[1][1:])
print(binascii.b2a_base64(data), binascii.crc32(data), zlib.decompress(zlib.compress(data * 9)) == data * 9)
for attempt in (lambda: numbers.append(1 << 15), lambda: struct.pack("b", 200), lambda: zlib.decompress(b"no")):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__)
