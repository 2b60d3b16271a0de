"""Compresses text with LZW and with Huffman codes, and checks it with a 64-bit hash."""

import heapq
import random
import sys
from collections import Counter

SCALE = int(sys.argv[1])


def checksum(data: bytes) -> int:
    state = 0xCBF29CE484222325
    for byte in data:
        state = (state ^ byte) * 0x100000001B3 & 0xFFFFFFFFFFFFFFFF
    return state


def squeeze(data: bytes) -> list[int]:
    table, codes, current = {bytes([byte]): byte for byte in range(256)}, [], b""
    for byte in data:
        longer = current + bytes([byte])
        if longer in table:
            current = longer
        else:
            codes.append(table[current])
            table[longer] = len(table)
            current = bytes([byte])
    return [*codes, table[current]]


def expand(codes: list[int]) -> bytes:
    table = [bytes([byte]) for byte in range(256)]
    previous = table[codes[0]]
    output = bytearray(previous)
    for code in codes[1:]:
        entry = table[code] if code < len(table) else previous + previous[:1]
        output += entry
        table.append(previous + entry[:1])
        previous = entry
    return bytes(output)


def huffman_codes(text: str) -> dict[str, str]:
    heap = [(count, letter) for letter, count in Counter(text).items()]
    codes = dict.fromkeys(text, "")
    heapq.heapify(heap)
    while len(heap) > 1:
        pair = heapq.heappop(heap), heapq.heappop(heap)
        for bit, (_, letters) in zip("01", pair, strict=True):
            codes.update({letter: bit + codes[letter] for letter in letters})
        heapq.heappush(heap, (pair[0][0] + pair[1][0], pair[0][1] + pair[1][1]))
    return codes


def decode(bits: str, codes: dict[str, str]) -> str:
    letters, output, pending = {code: letter for letter, code in codes.items()}, [], ""
    for bit in bits:
        pending += bit
        if pending in letters:
            output.append(letters[pending])
            pending = ""
    return "".join(output)


def main() -> None:
    chance = random.Random(11)
    words = ["".join(chance.choices("etaoinshrdlucm", k=chance.randint(2, 9))) for _ in range(800)]
    text = " ".join(chance.choices(words, k=40_000 * SCALE))
    squeezed, codes = squeeze(text.encode()), huffman_codes(text)
    bits = "".join(codes[letter] for letter in text)
    packed = bytes(int(bits[start : start + 8], 2) for start in range(0, len(bits), 8))
    print(len(squeezed), len(packed), checksum(expand(squeezed)), checksum(decode(bits, codes).encode()))


main()
