def trace(label):
    print("making", label)
    def decorate(function):
        print("applying", label)
        return lambda *args: (label, function(*args))
    return decorate
@trace("outer")
@trace("inner")
def double(x): return x * 2
print(double(2))
def f(a, b=1, *, c=2):
    """First line.

    Indented.
    """
    return a, b, c
f.tag = "mine"
print(f.__name__, f.__module__, repr(f.__doc__), f.__defaults__, f.__kwdefaults__, vars(f), f(0))
f.__defaults__, f.__kwdefaults__, f.__name__ = (7, 8), {"c": 9}, "g"
print(f(), f.__name__, f.__code__.co_argcount, trace("x").__qualname__)



def documented():
    "Its attributes are the same objects each time."


print([getattr(documented, name) is getattr(documented, name) for name in ("__name__", "__qualname__", "__doc__")])
