import contextlib
import functools
import io
import operator


@functools.lru_cache(maxsize=None)
def fibonacci(n):
    """Counts rabbits."""
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
print(fibonacci(30), fibonacci.cache_info(), fibonacci.__doc__, functools.reduce(operator.mul, [2, 3, 4]), functools.partial(int, base=2)("11"))
@contextlib.contextmanager
def tagged(name):
    print(f"<{name}>")
    try:
        yield
    finally:
        print(f"</{name}>")
with contextlib.redirect_stdout(io.StringIO()) as captured, contextlib.suppress(KeyError), tagged("b"):
    raise KeyError
print(repr(captured.getvalue()), io.BytesIO(b"a\nb").readlines())
