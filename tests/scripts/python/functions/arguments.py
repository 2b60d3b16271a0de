def f(a, b=2, /, c=3, *rest, d, e=5, **more): return a, b, c, rest, d, e, more
def g(a, b, c, *, k=0): pass
print(f(1, d=4), f(1, 2, 3, 4, d=0, a=9), f(*[1, 2], **{"d": 1, "z": 2}))
for call in (lambda: f(), lambda: f(1), lambda: g(), lambda: g(1), lambda: g(1, 2, 3, 4), lambda: g(1, 2, 3, 4, k=1),
             lambda: g(1, 2, 3, a=1), lambda: g(1, 2, 3, zzz=1), lambda: g(1, **{"b": 1}, b=2), lambda: g(**5), lambda: 5(),
             lambda: len(), lambda: [].append(), lambda: list.append((), 1)):
    try:
        call()
    except TypeError as error:
        print(error)
