"""Building, splitting, counting and sorting strings."""

import sys

SCALE = int(sys.argv[1])


def main() -> None:
    seed, words = 1, []
    for _ in range(80_000 * SCALE):
        seed = seed * 48271 % 2147483647
        words.append(f"w{seed % 5003}")
    text = " ".join(words)
    for _ in range(4):
        counts: dict[str, int] = {}
        for word in text.split():
            key = word.upper()
            counts[key] = counts.get(key, 0) + 1
    top = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[0]
    print(top[0], top[1], sum(1 for letter in text if letter == "7"))


main()
