"""With no members listed, `__import__` returns the module that the first part of its name stands for."""

for name, package, level in [
    ("support.shapes.square", "", 0),
    ("square", "support.shapes", 1),
    ("", "support.shapes", 1),
    ("shapes.square", "support", 1),
    ("shapes", "support.shapes", 2),
]:
    print(repr(name), __import__(name, {"__package__": package}, level=level).__name__)
