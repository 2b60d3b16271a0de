"""Writing a file, and reading it back a line at a time."""

import os
import sys

SCALE = int(sys.argv[1])


def main() -> None:
    path = f"lines-{os.getpid()}.txt"
    with open(path, "w", encoding="utf-8") as file:
        for n in range(120_000 * SCALE):
            file.write(f"{n},item {n % 100},{n * 3}\n")
        for n in range(20_000 * SCALE):
            print(n, "printed", n, sep=",", file=file)
    total = 0
    with open(path, encoding="utf-8") as file:
        for line in file:
            total += int(line.rstrip().split(",")[2])
    with open(path, "rb") as data:
        total += sum(len(line) for line in data)
    os.remove(path)
    print(total)


main()
