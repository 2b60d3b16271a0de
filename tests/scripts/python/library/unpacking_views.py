"""`unpack_from` reads any buffer where it is."""

import struct
from array import array

data = bytes(range(16))
pair = struct.Struct("<HB")
for buffer in [data, bytearray(data), memoryview(data), memoryview(data)[4:12], array("H", data)]:
    print(pair.unpack_from(buffer), pair.unpack_from(buffer, 5), pair.unpack_from(buffer=buffer, offset=-3))
print(struct.unpack_from("0s", memoryview(data)[16:]))

released = memoryview(data)
released.release()
for wrong in [memoryview(data)[:4], released, "text", 5]:
    try:
        pair.unpack_from(wrong, 2)
    except (struct.error, TypeError, ValueError) as error:
        print(type(error).__name__, error)
