"""`importlib` imports this, but dlr does not have CPython's bytecode or the format that stores it."""

version = 5


def dumps(*args: object, **keywords: object) -> bytes:
    raise NotImplementedError("marshal is not supported: use pickle")


dump = load = loads = dumps
