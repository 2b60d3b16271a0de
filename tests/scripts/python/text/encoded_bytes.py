"""Hexadecimal and base64 around the ends of their quick paths, and bytes that are overwritten in place."""

import array
import base64
import binascii

data = bytes(range(7))
print([data.hex(":", group) for group in (1, 2, 3, 7, 9, -2, -3, 0)], b"".hex(":"))
print(bytes.fromhex("00Ff7a"), bytes.fromhex("00 Ff\n7a"), data.translate(bytes(range(255, -1, -1)), b"\x01\x03"))

for text in b"", b"QQ==", b"QUJD", b"QUJDRA==", b"QUJD\nRUZH", b"QUI=QUJD", b"QQ==QUJDQUJD", b"QUJDR", b"QUJD=QUJD":
    for strict in False, True:
        try:
            print(text, binascii.a2b_base64(text, strict_mode=strict))
        except binascii.Error as error:
            print(text, error)
long = bytes(range(256)) * 1500
print(base64.b64decode(base64.b64encode(long)) == long, base64.decodebytes(base64.encodebytes(long)) == long)

edited = bytearray(b"abc")
for byte in 200, 65:
    edited[1] = byte
    print(edited, edited.isascii())
for code, item in ("b", -128), ("H", 65535), ("i", -(2**31)), ("Q", 2**64 - 1), ("f", 0.1), ("d", 1e300):
    items = array.array(code, [0, 0])
    items[-1] = item
    print(items[1], items.tobytes().hex())
