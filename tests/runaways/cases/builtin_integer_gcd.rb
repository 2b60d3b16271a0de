# The greatest common divisor of huge integers can be stopped.
# expect: timeout
((1 << 60_000_000) / (7**30)).gcd((3**100_000 << 59_000_000) | 1)
loop {}
