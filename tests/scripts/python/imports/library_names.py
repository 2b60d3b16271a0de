"""What a module of the library imports is there for whoever looks, whether or not the module has used it."""

import dataclasses
import json
import shlex
import textwrap
from dataclasses import keyword

print(keyword.iskeyword("if"), dataclasses.copy.__name__, hasattr(dataclasses, "inspect"))
print("itertools" in dir(dataclasses), "abc" in vars(dataclasses), "codecs" in json.__dict__)

dataclasses.types = "mine"
print(dataclasses.types)
del textwrap.re
print(hasattr(textwrap, "re"), hasattr(shlex, "missing"))
