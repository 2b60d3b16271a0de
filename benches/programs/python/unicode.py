"""Indexing, slicing, changing case and encoding, beyond ASCII."""

import sys

SCALE = int(sys.argv[1])


def main() -> None:
    text = "Größe naïve 東京 данные 🙂 plain " * (8_000 * SCALE)
    total = sum(ord(text[n]) for n in range(len(text)))
    for word in text.split():
        total += len(word.upper()) + len(word[1:-1]) + len(word.encode()) + word.find("а")
    total += sum(character.isalpha() for character in text)
    print(total, len(text.encode().decode()), text[::-1][:5], text.rindex("東"))


main()
