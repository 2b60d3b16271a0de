name, width, value = "né", 8, 1234.5678
print(f"{name!r:>{width}}|{name!a}|{value:,.2f}|{value=:.1f}|{name=}|{{}}|{'a' 'b'}" f"{width:#06x}")
print(f"{[n for n in range(2)]} {f'{width + 1}'} {None} {True:d} {True}")
