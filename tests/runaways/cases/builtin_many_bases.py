# Ordering the ancestors of a class with very many bases can be stopped.
# expect: timeout
bases = tuple(type("Base", (), {}) for _ in range(3000))
while True:
    type("Derived", bases, {})
