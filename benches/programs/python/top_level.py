"""A long loop over global variables."""

import sys

SCALE = int(sys.argv[1])

total = 0
i = 0
limit = 800_000 * SCALE
while i < limit:
    total = (total + i * 3) % 1000003
    i += 1
print(total)
