print(0.1 + 0.2, 1e16, 1e15, 1e-5, 0.0001, -0.0, 1e100, float("-inf"), float("nan"), float(" 1_0.5 "), 7.5 // 2, -7.5 % 2)
print(round(2.5), round(2.675, 2), round(1234.5, -2), (0.75).as_integer_ratio(), (2.0).is_integer(), hash(0.5), sum([0.1] * 10))
print((1 + 2j) * (3 - 1j), 1j**2, abs(3 + 4j), complex("1-2j") / 2, (2 + 0j) == 2, complex(1, 2).conjugate())
for source in ("1.0 / 0", "float('x')", "int(float('inf'))", "0.0 ** -1"):
    try:
        eval(source)
    except Exception as error:
        print(type(error).__name__, error)
