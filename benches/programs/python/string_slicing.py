"""Indexing, slicing and scanning a string by hand."""

import sys

SCALE = int(sys.argv[1])


def tokens(text: str) -> list[str]:
    found, position = [], 0
    while position < len(text):
        start = position
        if text[position].isalnum():
            while position < len(text) and text[position].isalnum():
                position += 1
        else:
            position += 1
        if text[start] != " ":
            found.append(text[start:position])
    return found


def main() -> None:
    text = "let level12 = (radar + 4004) * width; " * (10_000 * SCALE)
    words = tokens(text)
    palindromes = sum(word == word[::-1] for word in words)
    print(len(words), palindromes, sum(ord(text[n : n + 3][-1]) for n in range(0, len(text), 3)))


main()
