"""A search that skips ahead by its first character finds what trying every position finds."""

import re

PATTERNS = [
    r"cat|dog|",
    r"(?i)k+|s",
    r"a*b",
    r"(?:ab)?c",
    r"\bé\w",
    r"(?=o)\w",
    r"(?<=a)t",
    r"[^a-z]+",
    r"(a|b)*?c",
    r"(x)?(?(1)y|z)",
    r"(?>a|ab)c",
    r"\d{0,2}\.",
    r"(?m)^.|$",
    r"(\w)\1",
    r"\x7f|\x80",
]
TEXT = "a cat, abc dog\nKK \u212a \u017f éa aab xy z 12. \x7f\x80 bc ac"

for source in PATTERNS:
    pattern = re.compile(source)
    searched = pattern.search(TEXT, 1)
    tried = next(filter(None, (pattern.match(TEXT, start) for start in range(1, len(TEXT) + 1))))
    print(ascii(source), searched.span() == tried.span(), ascii([found[0] for found in pattern.finditer(TEXT) if found[0]]))
