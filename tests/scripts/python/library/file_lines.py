import io
import os
import tempfile
from typing import Any

folder = tempfile.TemporaryDirectory()
path = os.path.join(folder.name, "lines.txt")
with open(path, "w", encoding="utf-8", newline="", buffering=64) as file:
    print(sum(file.write(f"é{number}{['\n', '\r\n', '\r'][number % 3]}") for number in range(3000)), file.tell())
    try:
        file.write("\ud800")
    except UnicodeEncodeError as error:
        print(error.reason)

for newline in [None, "", "\n", "\r", "\r\n"]:
    with open(path, encoding="utf-8", newline=newline) as file:
        first, lines = file.readline(), list(file)
        print(repr(first), len(lines), lines[:2], lines[-1], repr(file.readline()), file.newlines)
with open(path, "rb") as data:
    print(next(data), data.readline(2), data.tell(), len(list(data)))

with open(path, "r+", encoding="utf-8") as file:
    file.write("a")
    file.write("b")
    print(repr(file.readline()), repr(file.readline()))
    file.seek(0)
    file.write("c")
    file.write("d")
    file.seek(0)
    print(repr(file.readline()))


class Shouting(io.TextIOWrapper):
    def readline(self, size: Any = -1, /) -> str:
        return super().readline(size).upper()


print(list(Shouting(io.BytesIO(b"a\nb\nc"))))

with open(path, encoding="utf-8") as reader, open(path, "ab") as writer:
    print(repr(next(reader)), writer.write(b"x"), writer.write(b"yz"))
for late in [reader.readline, lambda: next(reader), lambda: writer.write(b"!")]:
    try:
        late()
    except ValueError as error:
        print(error)
folder.cleanup()
