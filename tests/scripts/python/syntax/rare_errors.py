import warnings

for source in [
    "0b12",
    "if x:\n    while y:\n    pass",
    "[a, b for a, b in c]",
    "def f[*T: int](): pass",
    "f'{lambda x: x}'",
    "f'{1#}'",
    "1if x else 2",
    "f'\\{x}'",
    "f'{x:\\_}'",
]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            compile(source, "<case>", "exec")
        except SyntaxError as error:
            print(error.msg)
    print([str(warning.message)[:36] for warning in caught])

value = 1
print(eval("f'''{value = # why\n}'''"), t"{value = }".interpolations)
