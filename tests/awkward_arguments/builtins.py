"""Every built-in function and method, and the awkward values to call them with."""

import builtins
import sys

victims = []


def sabotage():
    """Empties the receiver of the call that is in progress."""
    for victim in victims:
        if hasattr(victim, "clear"):
            victim.clear()


class Saboteur:
    """Whatever a builtin asks of it, it first changes that builtin's receiver."""

    def __index__(self):
        return sabotage() or 1

    def __hash__(self):
        return sabotage() or 1

    def __eq__(self, other):
        return sabotage() or False

    def __lt__(self, other):
        return sabotage() or True

    def __repr__(self):
        return sabotage() or "saboteur"

    def __len__(self):
        return sabotage() or 2**62

    def __iter__(self):
        return sabotage() or iter([1, 2])

    def __call__(self, *arguments):
        return sabotage() or 1


def cyclic():
    items = [1]
    items.append(items)
    return items


def generator():
    yield 1
    sabotage()
    yield 2


NUMBERS = [0, 1, -1, 2, 255, -7, 2**31, 2**62 - 1, -(2**62), 2**63 - 1, -(2**63), 2**64, 10**40, True, 1j]
FLOATS = [0.5, -0.0, 1e308, float("inf"), float("nan")]
TEXTS = ["", "a", "a b\nc", "é€😀", "\ud800", "\0", "%s {} {0:>{1}}", "%9999999999d", "(", "utf-16", "9" * 30]
OTHERS = [None, ..., b"", b"ab\xff", (), (1, "a"), slice(None, None, -1), slice(-(2**63), 2**63, 2**62), int, len]
SAMPLES = [
    *((lambda value=value: value) for value in NUMBERS + FLOATS + TEXTS + OTHERS),
    lambda: range(-5, 2**70, 3),
    lambda: [],
    lambda: [3, 1, 2],
    lambda: [Saboteur(), Saboteur(), Saboteur()],
    lambda: {"a": 1, Saboteur(): 2},
    lambda: {1, Saboteur()},
    lambda: frozenset("ab"),
    lambda: bytearray(b"ab cd"),
    lambda: memoryview(bytearray(8)),
    lambda: {"a": 1}.items(),
    lambda: iter([1, 2]),
    lambda: KeyError("a"),
    lambda: type("Fresh", (), {}),
    lambda: lambda *arguments: arguments,
    object,
    cyclic,
    generator,
    Saboteur,
    Saboteur,
]


def maker_of(cls):
    """A function that makes an instance of `cls`, if some samples will do for that."""
    for arguments in ([[3, 1, 2]], [b"ab cd"], ["ab cd"], ["i", [1, 2]], [len, ["a"]], [2], []):
        try:
            if type(cls(*arguments)) is cls:
                return lambda arguments=arguments: cls(*arguments)
        except Exception:
            pass
    return lambda: cls.__new__(cls)


def find_builtins():
    """Yields a name, a function that makes the receiver, and the name of the member, for each."""
    receivers = {type(make()): make for make in SAMPLES}
    for module_name in sorted({"builtins", *sys.builtin_module_names}):
        module = __import__(module_name)
        for name in dir(module):
            member = getattr(module, name)
            if callable(member):
                yield f"{module_name}.{name}", lambda module=module: module, name
            if isinstance(member, type) and member not in receivers and not issubclass(member, BaseException):
                receivers[member] = maker_of(member)
    for cls, make in receivers.items():
        for name in dir(cls) if cls in (object, KeyError) else sorted(vars(cls)):
            if callable(getattr(cls, name, None)):
                yield f"{cls.__name__}().{name}", make, name
                # Unbound, a method gets a receiver of the wrong type.
                yield f"{cls.__name__}.{name}", lambda cls=cls: cls, name


BUILTINS = list(find_builtins())
KEPT = dict(vars(builtins))


def names():
    return [name for name, _, _ in BUILTINS]


def sample_count():
    return len(SAMPLES)


def attempt(index, samples, exhausts):
    _, make, name = BUILTINS[index]
    victims[:] = [make()]
    result = getattr(victims[0], name)(*[SAMPLES[sample]() for sample in samples])
    if exhausts and hasattr(result, "__next__"):
        for _ in zip(range(5), result, strict=False):
            sabotage()
    repr(result)


def is_intact():
    return all(getattr(builtins, name) is KEPT[name] for name in ("getattr", "hasattr", "repr", "zip", "range"))
