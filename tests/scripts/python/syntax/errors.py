for source in ("return", "break", "def f():\n  nonlocal x", "def f(a, a): pass", "f(a=1, a=2)", "*a = 1", "yield", "x = (", "\n\n1 +",
               "def f():\n  await x", "for x in y:\n  def f(): continue", "(" * 5000 + "-" * 5000 + "1" + ")" * 5000):
    try:
        compile(source, "<test>", "exec")
    except SyntaxError as error:
        print("rejected at line", error.lineno)
