"""With no members listed, `__import__` returns the module that the first part of its name stands for."""

for name, package, level in [
    ("json.decoder", "", 0),
    ("decoder", "json", 1),
    ("", "json", 1),
    ("mime.base", "email", 1),
    ("errors", "email.mime", 2),
]:
    print(repr(name), __import__(name, {"__package__": package}, level=level).__name__)
