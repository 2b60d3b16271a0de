"""Suggests corrections by trying edits, walking a trie and measuring distances."""

import random
import string
import sys
from collections.abc import Iterator
from functools import cache

SCALE = int(sys.argv[1])


class Trie:
    def __init__(self) -> None:
        self.children: dict[str, Trie] = {}
        self.is_word = False

    def descend(self, prefix: str) -> Trie:
        node = self
        for letter in prefix:
            if letter not in node.children:
                node.children[letter] = Trie()
            node = node.children[letter]
        return node

    def words(self, prefix: str) -> Iterator[str]:
        if self.is_word:
            yield prefix
        for letter, child in self.children.items():
            yield from child.words(prefix + letter)


def edits(word: str) -> set[str]:
    splits = [(word[:index], word[index:]) for index in range(len(word) + 1)]
    shorter = {left + right[1:] for left, right in splits if right}
    return shorter | {
        left + letter + right[skip:] for left, right in splits for letter in "aeinorst" for skip in (0, 1)
    }


def distance(first: str, second: str) -> int:
    row = list(range(len(second) + 1))
    for i, a in enumerate(first, 1):
        previous, row = row, [i]
        for j, b in enumerate(second, 1):
            row.append(min(previous[j] + 1, row[-1] + 1, previous[j - 1] + (a != b)))
    return row[-1]


@cache
def common_length(first: str, second: str) -> int:
    if not first or not second:
        return 0
    if first[0] == second[0]:
        return 1 + common_length(first[1:], second[1:])
    return max(common_length(first[1:], second), common_length(first, second[1:]))


def main() -> None:
    chance, trie, score = random.Random(13), Trie(), 0
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(4, 9))) for _ in range(6000)]
    for word in words:
        trie.descend(word).is_word = True
    known = set(words)
    for _ in range(1200 * SCALE):
        typo = chance.choice(words).replace("e", "a", 1) + chance.choice(["", "s"])
        candidates = (edits(typo) & known) | set(trie.descend(typo[:2]).words(typo[:2]))
        best = min(sorted(candidates), key=lambda candidate: distance(typo, candidate), default="")
        score += common_length(typo, best)
    print(score)


main()
