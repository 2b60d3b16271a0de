"""Dialects, readers and writers."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    _Format: Any = ...
    QUOTE_NONE: int = 3

_dialects: dict[str, Dialect] = {}
_field_limit = 128 * 1024
_DEFAULTS = {
    "delimiter": ",",
    "doublequote": True,
    "escapechar": None,
    "lineterminator": "\r\n",
    "quotechar": '"',
    "quoting": None,
    "skipinitialspace": False,
    "strict": False,
}


class Error(Exception):
    pass


def _check_characters(options: dict[str, Any]) -> None:
    used: dict[str, str] = {}
    for name in ("delimiter", "escapechar", "quotechar"):
        character, alternative = options[name], "" if name == "delimiter" else " or None"
        if character is None and alternative:
            continue
        if not isinstance(character, str) or len(character) != 1:
            actual = f"a string of length {len(character)}" if isinstance(character, str) else type(character).__name__
            raise TypeError(f'"{name}" must be a unicode character{alternative}, not {actual}')
        if character in "\r\n" or character == " " and alternative and options["skipinitialspace"]:
            raise ValueError(f"bad {name} value")
        if character in used or character in options["lineterminator"]:
            raise ValueError(f"bad {used.get(character, 'lineterminator')} or {name} value")
        used[character] = name


class Dialect:
    """The conventions of a kind of CSV file."""

    __slots__ = ("_options",)

    def __init__(self, dialect: Any = None, **changes: Any) -> None:
        if unknown := changes.keys() - _DEFAULTS.keys():
            raise TypeError(f"this function got an unexpected keyword argument '{unknown.pop()}'")
        base = get_dialect(dialect) if isinstance(dialect, str) else dialect
        options = {name: getattr(base, name, default) for name, default in _DEFAULTS.items()} | changes
        if "quoting" not in changes and not hasattr(base, "quoting"):
            options["quoting"] = QUOTE_NONE if options["quotechar"] is None else 0
        if not isinstance(terminator := options["lineterminator"], str):
            raise TypeError(f'"lineterminator" must be a string, not {type(terminator).__name__}')
        if type(options["quoting"]) is not int:
            raise TypeError('"quoting" must be an integer')
        if options["quoting"] not in range(6):
            raise TypeError('bad "quoting" value')
        _check_characters(options)
        if options["quotechar"] is None and options["quoting"] != QUOTE_NONE:
            raise TypeError("quotechar must be set if quoting enabled")
        self._options = options | {name: bool(options[name]) for name in ("doublequote", "skipinitialspace", "strict")}

    def __reduce_ex__(self, protocol: object) -> Any:
        raise TypeError("cannot pickle 'Dialect' instances")


for _name in _DEFAULTS:
    setattr(Dialect, _name, property(lambda self, name=_name: self._options[name]))  # type: ignore[misc]


class Reader:
    dialect = property(lambda self: self._dialect)
    line_num = property(lambda self: self._format.lines)

    def __init__(self, lines: Iterator[str], dialect: Dialect) -> None:
        self._lines, self._dialect, self._format = lines, dialect, _Format(dialect)

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        if (row := self._format.read(self._lines, _field_limit)) is None:
            raise StopIteration
        return row


class Writer:
    dialect = property(lambda self: self._dialect)

    def __init__(self, write: Any, dialect: Dialect) -> None:
        self._write, self._dialect, self._format = write, dialect, _Format(dialect)

    def writerow(self, row: Iterable[Any], /) -> Any:
        return self._write(self._format.write(row))

    def writerows(self, rows: Iterable[Iterable[Any]], /) -> None:
        for row in rows:
            self.writerow(row)


def reader(lines: Iterable[str], /, dialect: Any = None, **options: Any) -> Reader:
    return Reader(iter(lines), Dialect(dialect, **options))


def writer(file: Any, /, dialect: Any = None, **options: Any) -> Writer:
    if not callable(write := getattr(file, "write", None)):
        raise TypeError('argument 1 must have a "write" method')
    return Writer(write, Dialect(dialect, **options))


def register_dialect(name: str, /, dialect: Any = None, **options: Any) -> None:
    if not isinstance(name, str):
        raise TypeError("dialect name must be a string")
    _dialects[name] = Dialect(dialect, **options)


def get_dialect(name: str) -> Dialect:
    if name not in _dialects:
        raise Error("unknown dialect")
    return _dialects[name]


def unregister_dialect(name: str) -> None:
    get_dialect(name)
    del _dialects[name]


def list_dialects() -> list[str]:
    return list(_dialects)


def field_size_limit(new_limit: Any = ...) -> int:
    global _field_limit
    if new_limit is not ... and type(new_limit) is not int:
        raise TypeError("limit must be an integer")
    old, _field_limit = _field_limit, _field_limit if new_limit is ... else new_limit
    return old
