"""Binary records, and work on bytes."""

import struct
import sys

SCALE = int(sys.argv[1])


def main() -> None:
    layout, data = struct.Struct("<IhdB"), bytearray()
    for n in range(80_000 * SCALE):
        data += layout.pack(n, n % 1000 - 500, n / 2, n % 256)
        data.extend(struct.pack(">H", n % 65536))
    total = 0
    for offset in range(0, len(data), layout.size + 2):
        number, short, _, byte = layout.unpack_from(data, offset)
        total += number + short + byte + int.from_bytes(data[offset + layout.size : offset + layout.size + 2], "big")
    for byte in data[: len(data) // 4]:
        total ^= byte
    print(total, len(bytes(data).hex()))


main()
