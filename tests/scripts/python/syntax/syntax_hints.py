for source in [
    "if x = 1:\n    pass",
    "x = 1\ny = 'abc\nz = 2",
    "x = '''a\nb\nc\n",
    "if x:\n        a\n\tb",
    "x = 1 if y",
    "{1: 2, 3}",
]:
    try:
        compile(source, "<source>", "exec")
    except SyntaxError as error:
        print(type(error).__name__, error.lineno, error.msg)

exec("def paint(colour, *, width=1): pass")
for call in ["paint(color=1)", "paint(1, widht=2)", "paint(1, depth_of_field=2)"]:
    try:
        eval(call)
    except TypeError as error:
        print(error)
