"""Arithmetic is exact on both sides of each width at which integers change their form."""

import hashlib
import math
import operator

NUMBERS = [sign * (2**bits + offset) for bits in (0, 62, 63, 64, 126, 127, 128, 200) for offset in (-1, 0) for sign in (1, -1)]
for name in "add sub mul floordiv mod and_ or_ xor".split():
    results = [getattr(operator, name)(a, b) for a in NUMBERS for b in NUMBERS if b]
    print(name, hashlib.md5(repr(results).encode()).hexdigest())
for name in "lshift", "rshift":
    results = [getattr(operator, name)(a, count) for a in NUMBERS for count in (0, 1, 63, 64, 65, 126, 127, 128, 300)]
    print(name, hashlib.md5(repr(results).encode()).hexdigest())
print([math.gcd(a, b) for a, b in [(0, 0), (0, -4), (-(2**62), 0), (-12, 18), (2**70, 24)]])
print(hex(-255), bin(-5), oct(8), hex(2**64), bin(0), round(2.5), round(-3.5), round(1e20))
