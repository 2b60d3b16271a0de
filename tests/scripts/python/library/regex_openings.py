"""Searches skip ahead by the first few characters of a pattern, and must miss nothing."""

import re
import zlib

seed = 7


def pick(choices):
    global seed
    seed = seed * 48271 % 2147483647
    return choices[seed % len(choices)]


ATOMS = ["a", "b", "ab", "[ab]", "[^a]", ".", r"\w", "é", "(?:ab|ca)", "(a|bc|)", r"\b", "(?=a)", "(?:bc)+", "\x7f"]
COUNTS = ["", "", "", "?", "*", "+", "{2}", "{2,3}?"]
for alphabet in "abc", "aabbc \x7f", "abcé東":
    checksum = 0
    for _ in range(12):
        parts = [pick(ATOMS) for _ in range(pick([2, 3, 5]))]
        pattern = "".join(
            part if part[-1] == "+" or part in (r"\b", "(?=a)") else part + pick(COUNTS) for part in parts
        )
        text = "".join(pick(alphabet) for _ in range(60))
        for compiled, subject in (re.compile(pattern), text), (re.compile(pattern.encode()), text.encode()):
            spans = [match.span() for match in compiled.finditer(subject, pick([0, 3]), pick([40, 99]))]
            checksum = zlib.crc32(repr(spans).encode(), checksum)
    print(checksum)
print(re.findall("(?i)ask", "." * 20 + "a\u017f\u212a ASK"), re.search("ab|cd", "x" * 20 + "c"))
