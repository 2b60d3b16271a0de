import math

print(math.sqrt(2), math.floor(-1.5), math.ceil(1.2), math.log(8, 2), math.log10(1000), round(math.log(10**400)), math.hypot(3, 4), math.degrees(math.pi))
print(math.factorial(25), math.comb(50, 20), math.perm(5, 2), math.gcd(12, 18), math.lcm(4, 6), math.isqrt(10**40), math.fsum([1e100, 1.0, -1e100]))
print(math.frexp(8), math.modf(-1.5), math.isclose(0.1 + 0.2, 0.3), math.prod([2, 3]), math.sin(0), math.exp(0), math.fmod(-7, 2))
for source in ("math.sqrt(-1)", "math.log(0)", "math.exp(1000)", "math.sin('a')", "math.acos(2)"):
    try:
        eval(source)
    except Exception as error:
        print(type(error).__name__, error)
