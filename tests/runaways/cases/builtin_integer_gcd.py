# The greatest common divisor of huge integers can be stopped.
# expect: timeout
import math
math.gcd((1 << 60_000_000) // 7**30, 3**100_000 << 59_000_000 | 1)
while True:
    pass
