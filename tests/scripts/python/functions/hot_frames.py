# Functions that read their own variables go on seeing them once they are compiled.
def direct(n):
    pair = (n, n + 1)
    return eval("pair[1]"), sorted(locals())
def lazy(n):
    twice = n * 2
    yield vars()["twice"], [eval("k + twice") for k in range(1)], list(eval("j") for j in range(2))
def body(n):
    class Holder:
        size = n
        names = [name for name in dir() if name == "size"]
    return Holder.names
for n in range(120):
    results = direct(n), next(lazy(n)), body(n), (lambda m: eval("m"))(n)
print(results)
