# The square root of a huge integer can be stopped.
# expect: timeout
import math
math.isqrt((1 << 120_000_000) // 7)
