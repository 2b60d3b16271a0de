"""mpmath integrates, sums and solves at 50 digits."""

import sys

import mpmath
from warm import measure

SCALE = int(sys.argv[1])


mpmath.mp.dps = 50


def work() -> str:
    total = mpmath.quad(lambda x: mpmath.exp(-x * x) * mpmath.cos(x), list(range(SCALE + 1)))
    total += mpmath.fsum(mpmath.gamma(mpmath.mpf(n) / 7) ** -1 + mpmath.log(n) for n in range(1, 30 * SCALE))
    return str(total + mpmath.det(mpmath.hilbert(6)))


measure(work)
