class V:
    def __init__(self, n): self.n = n
    def __repr__(self): return f"V({self.n})"
    def __add__(self, o): return V(self.n + o.n) if isinstance(o, V) else NotImplemented
    def __radd__(self, o): return V(self.n + o)
    def __rmul__(self, o): return "rmul"
    def __matmul__(self, o): return "matmul"
    def __neg__(self): return V(-self.n)
    def __eq__(self, o): return isinstance(o, V) and self.n == o.n
    def __lt__(self, o): return self.n < o.n
    def __hash__(self): return self.n
    def __bool__(self): return self.n > 0
    def __call__(self, *, by): return self.n * by
    def __getitem__(self, i): return [10, 20][i]
class W(V):
    def __radd__(self, o): return "subclass first"
class Index:
    def __index__(self): return 1
print(V(1) + V(2), sum([V(1), V(2)]), V(1) + W(1), [1] * V(1), V(1) @ 2, -V(1), V(2) > V(1), V(1) != V(1), {V(1): 1}[V(1)])
print(bool(V(0)), V(2)(by=3), list(V(0)), 20 in V(0), "ab"[Index()], [0] * Index(), hex(Index()))
for source in ("V(1) - 1", "V(1) <= V(2)", "~V(1)", "[] + ()", "'a' * 1.5", "1 + 'a'", "len(V(1))", "None < 1", "{[]: 1}", "5[0]", "1 in 5"):
    try:
        eval(source.replace("5", "int(5)") if source[0] == "5" else source)
    except TypeError as error:
        print(error)
