"""Syntax errors have CPython's class, words and line."""

SOURCES = [
    "x = (1,\ny = 2",
    "x = [1, 2)",
    "x = 1)",
    "f(a b)",
    "print 'hello'",
    "if x\n    pass",
    "x = 0b12",
    "x = 1abc",
    "x = 012",
    "x = a € b",
    "x = ub'text'",
    "b'' f''",
    "f'{}'",
    "f'{x!z}'",
    "f'{x!}'",
    "f'}'",
    "f'{x'",
    "t'{'",
    "  x = 1",
    "def f():\nreturn",
    "def f(a, a): pass",
    "def f(a=1, b): pass",
    "return",
    "def f():\n    nonlocal x",
    "def f():\n    x = 1\n    global x",
    "try:\n    pass\nx = 1",
    "match x:\n    case a: pass\n    case b: pass",
    "[(i := 0) for i in x]",
]
for source in SOURCES:
    try:
        compile(source, "example.py", "exec")
    except SyntaxError as error:
        print(type(error).__name__, error.lineno, error.msg.partition(" after function")[0].partition(" after `")[0][:26])

names = {}
exec(b"# coding: latin-1\ntext = '\xe9'", names)
print(names["text"])
