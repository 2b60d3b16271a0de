import inspect
import platform
import sys


def sample(radius: float) -> object:
    "An area."
    return (lambda: len(sys.argv))(), "unit", 3.5 * radius.real, print


print([it for it in sample.__code__.co_consts if isinstance(it, str | float)], sample.__code__.co_names)
print([it.co_names for it in sample.__code__.co_consts if inspect.iscode(it)])
for function in [sorted, print, str.split, "".replace, dict.get, dict.fromkeys, list, enumerate, zip, len]:
    print(inspect.signature(function), bool(function.__doc__))  # type: ignore[arg-type]
print(platform.python_implementation().lower() == sys.implementation.name, str(max.__doc__)[:12])
