import re

for pattern, replacement, subject in [
    (b"(a)", r"\1", b"cat"),
    ("(a)", rb"\1", "cat"),
    (b"z", "x", b"cat"),
    ("z", b"x", "cat"),
    (b"a", "x", b"a"),
    ("a", b"x", "a"),
]:
    try:
        print(re.sub(pattern, replacement, subject))
    except TypeError:
        print("TypeError")
