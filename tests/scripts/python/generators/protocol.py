import sys


def inner():
    try:
        received = yield 1
        yield received
    except KeyError:
        yield sys.exception()
    finally:
        print("inner ends")
    return "result"
def outer():
    print((yield from inner()), (yield from [7]))
g = outer()
print(next(g), g.send("sent"), next(g), next(g, "done"))
g = outer()
print(next(g), repr(g.throw(KeyError("k"))), sys.exception(), g.close())
def leaks():
    yield next(iter(()))
for call in (lambda: list(leaks()), lambda: outer().send(1)):
    try:
        call()
    except (RuntimeError, TypeError) as error:
        print(error)
print(sum(a * b for a in range(4) if a for b in range(a)), {k: v for k, v in zip("ab", range(2))}, {n % 2 for n in range(4)})
