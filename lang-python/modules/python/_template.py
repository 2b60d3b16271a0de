"""What t-strings evaluate to."""

from collections.abc import Iterator
from typing import Any

from _generics import GenericAlias


def _refuse_subclass(cls: type) -> None:
    raise TypeError(f"type 'string.templatelib.{cls.__mro__[1].__name__}' is not an acceptable base type")


class Interpolation:
    __module__ = "string.templatelib"
    __slots__ = ("_fields",)
    __match_args__ = ("value", "expression", "conversion", "format_spec")
    __class_getitem__: Any = classmethod(GenericAlias)
    __init_subclass__: Any = classmethod(_refuse_subclass)
    value = property(lambda self: self._fields[0])
    expression = property(lambda self: self._fields[1])
    conversion = property(lambda self: self._fields[2])
    format_spec = property(lambda self: self._fields[3])

    def __init__(self, value: object, expression: str = "", conversion: Any = None, format_spec: str = "") -> None:
        if not isinstance(expression, str) or not isinstance(format_spec, str):
            raise TypeError("Interpolation() arguments 'expression' and 'format_spec' must be str")
        if conversion not in (None, "a", "r", "s"):
            raise ValueError("Interpolation() argument 'conversion' must be one of 's', 'a' or 'r'")
        self._fields = (value, expression, conversion, format_spec)

    def __reduce__(self) -> Any:
        return Interpolation, self._fields

    def __repr__(self) -> str:
        return f"Interpolation{self._fields!r}"


class Template:
    __module__ = "string.templatelib"
    __slots__ = ("_strings", "_interpolations")
    __class_getitem__: Any = classmethod(GenericAlias)
    __init_subclass__: Any = classmethod(_refuse_subclass)
    strings = property(lambda self: self._strings)
    interpolations = property(lambda self: self._interpolations)
    values = property(lambda self: tuple(field.value for field in self._interpolations))

    def __init__(self, *parts: str | Interpolation) -> None:
        strings, interpolations = [""], []
        for part in parts:
            if isinstance(part, str):
                strings[-1] += part
            elif isinstance(part, Interpolation):
                interpolations.append(part)
                strings.append("")
            else:
                wanted = "'str' or 'Interpolation'"
                raise TypeError(f"Template.__new__ *args need to be of type {wanted}, got {type(part).__name__}")
        self._strings, self._interpolations = tuple(strings), tuple(interpolations)

    def __iter__(self) -> Iterator[str | Interpolation]:
        pairs: Any = zip(self._strings, (*self._interpolations, ""), strict=True)
        return (part for pair in pairs for part in pair if part != "")

    def __add__(self, other: object) -> Template:
        if not isinstance(other, Template):
            name = "string.templatelib.Template"
            raise TypeError(f'can only concatenate {name} (not "{type(other).__name__}") to {name}')
        return Template(*self, *other)

    def __radd__(self, other: object) -> Any:
        if isinstance(other, str):
            raise TypeError('can only concatenate str (not "string.templatelib.Template") to str')
        return NotImplemented

    def __reduce__(self) -> Any:
        return Template, tuple(self)

    def __repr__(self) -> str:
        return f"Template(strings={self._strings!r}, interpolations={self._interpolations!r})"
