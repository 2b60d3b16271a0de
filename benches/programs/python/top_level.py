"""A long loop over global variables."""

total = 0
i = 0
while i < 10_000_000:
    total = (total + i * 3) % 1000003
    i += 1
print(total)
