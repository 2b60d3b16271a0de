"""Appending to strings, joining them and writing them to a buffer."""

import io
import sys

SCALE = int(sys.argv[1])


def main() -> None:
    count, text = 150_000 * SCALE, ""
    for n in range(count):
        text += str(n)
        text += ","
    joined = "-".join([word + "!" for word in text.split(",")])
    buffer = io.StringIO()
    for n in range(count):
        buffer.write("ab" * (n % 4))
        buffer.write("\n")
    print(len(text), len(joined), len(buffer.getvalue()))


main()
