"""Matching, searching, substituting and splitting."""

import re
import sys

SCALE = int(sys.argv[1])


ENTRY = re.compile(r"(\d+)-(\d\d)-(\d\d) \[(?P<level>[A-Z]+)\] (\w+)@([\w.]+): (.*)")


def main() -> None:
    lines = [f"2024-01-{n % 28 + 1:02} [INFO] user{n}@mail.example: took {n % 997} ms" for n in range(20_000 * SCALE)]
    total = 0
    for line in lines:
        match = ENTRY.match(line)
        assert match
        total += int(match.group(3)) + len(match["level"])
        total += len(re.sub(r"\d+", "#", line)) + bool(re.search(r"took 9\d* ms$", line))
    text = "\n".join(lines)
    print(total, len(re.findall(r"\b[a-z]+\b", text)), len(re.split(r"[\s:]+", text)))


main()
