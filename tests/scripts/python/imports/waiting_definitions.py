"""A library module looks complete, though it parses and defines things only when they are used."""

import dataclasses
import importlib
import inspect
import string
import textwrap
import threading
import typing

print("TextWrapper" in dir(textwrap), "Template" in vars(string), hasattr(typing, "SupportsRound"))
print(string.Formatter is string.Formatter, string.Formatter.__module__, string.Formatter.__qualname__)
print(textwrap.dedent.__doc__.splitlines()[0], textwrap.indent.__code__.co_varnames[:3])
print(inspect.getsource(textwrap.shorten).splitlines()[-1].strip())

names = {}
exec("from fractions import *", names)
print(names["Fraction"](3, 6))

import graphlib

del graphlib.CycleError
graphlib.TopologicalSorter = "replaced"
print(hasattr(graphlib, "CycleError"), graphlib.TopologicalSorter)
importlib.reload(graphlib)
print(graphlib.CycleError.__name__, list(graphlib.TopologicalSorter({"b": "a"}).static_order()))

import calendar

try:
    calendar.monthrange(2000, 13)
except calendar.IllegalMonthError as error:
    innermost = error.__traceback__.tb_next.tb_next
    lines, first = inspect.getsourcelines(innermost.tb_frame.f_code)
    print(error, "|", lines[innermost.tb_lineno - first].strip())

found = []
threads = [threading.Thread(target=lambda: found.append(typing.SupportsAbs)) for _ in range(4)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
print(len(found), len(set(found)))


@dataclasses.dataclass
class Plain:
    x: int
    y: str = "a"


@dataclasses.dataclass(slots=True)
class Slotted(Plain):
    z: float = 0.5


@dataclasses.dataclass
class Documented:
    """Its own."""


print(Slotted(1).__doc__, Plain.__doc__, Documented.__doc__, sep="\n")
