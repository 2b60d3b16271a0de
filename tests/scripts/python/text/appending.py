"""Strings that are built by + may share storage, and must not see each other's ends."""

stem = "x" * 300
for piece in "abc":
    stem += piece
left, right = stem + "L", stem + "R"
longer = left + "é"
print(stem[-4:], left[-4:], right[-4:], longer[-4:], (left + "!")[-4:], len(longer), longer.isascii(), left.isascii())

steps = []
for number in range(400):
    stem += str(number) if number % 50 else "€"
    steps.append(stem)
print(all(later.startswith(earlier) for earlier, later in zip(steps, steps[1:])), len(set(steps)))
print([(len(step), step[-3:]) for step in steps[::97]], (stem + stem).count("€"))
