print(7 // -2, -7 % 3, divmod(-7, 2), 2**100, -(2**62) - 1, (1 << 64) >> 60, ~5, 2**-1, pow(3, -1, 7), 10**30 / 10**28)
print(True + True, True & False, 0xFFFF_FFFF_FFFF_FFFF_FF, round(25, -1), round(35, -1), (255).bit_length(), (-7).bit_count())
print(int(" -1_000 "), int("0x1f", 0), int("z", 36), int(-2.9), int(1e20), bin(-5), oct(8), hash(-1), hash(2**61), hash(1.0))
print((258).to_bytes(3, "little"), (-2).to_bytes(2, signed=True), int.from_bytes(b"\xff\xfe", signed=True), 2**53 + 1 > 2.0**53)
for source in ("1 // 0", "1 % 0", "1 << -1", "int('1__0')", "int([])", "float(10**400)", "str(10**5000)", "(256).to_bytes()"):
    try:
        eval(source)
    except Exception as error:
        print(type(error).__name__, error)
