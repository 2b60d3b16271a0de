"""Regular expressions. `_regex` translates and runs the patterns, and counts positions in bytes."""

from enum import IntFlag

from _generics import GenericAlias
from _regex import Program, index_of, offset_of, piece

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_END = 1 << 61
_SEARCH, _MATCH, _FULLMATCH, _ADVANCE = range(4)
_CACHE_SIZE = 512


class RegexFlag(IntFlag):
    NOFLAG = 0
    IGNORECASE = 2
    MULTILINE = 8
    DOTALL = 16
    UNICODE = 32
    VERBOSE = 64
    ASCII = 256


NOFLAG, IGNORECASE, MULTILINE, DOTALL, UNICODE, VERBOSE, ASCII = RegexFlag.__members__.values()
I, M, S, U, X, A = IGNORECASE, MULTILINE, DOTALL, UNICODE, VERBOSE, ASCII  # noqa: E741


class PatternError(Exception):
    pass


error = PatternError


class Match:
    __slots__ = ("_bounds", "re", "string")
    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, pattern: Pattern, string: Any, bounds: tuple[int, ...]) -> None:
        self.re, self.string, self._bounds = pattern, string, bounds

    def _place(self, group: Any) -> int:
        number = group if isinstance(group, int) else self.re.groupindex.get(group, -1)
        if not 0 <= number <= self.re.groups:
            raise IndexError("no such group")
        return 2 * number

    def __getitem__(self, group: Any) -> Any:
        place = self._place(group)
        return None if self._bounds[place] < 0 else piece(self.string, self._bounds[place], self._bounds[place + 1])

    def group(self, first: Any = 0, /, *others: Any) -> Any:
        return tuple([self[group] for group in (first, *others)]) if others else self[first]

    def groups(self, default: Any = None) -> tuple[Any, ...]:
        return tuple([default if (text := self[n]) is None else text for n in range(1, self.re.groups + 1)])

    def groupdict(self, default: Any = None) -> dict[str, Any]:
        return {name: default if (text := self[name]) is None else text for name in self.re.groupindex}

    def start(self, group: Any = 0) -> Any:
        return index_of(self.string, self._bounds[self._place(group)])

    def end(self, group: Any = 0) -> Any:
        return index_of(self.string, self._bounds[self._place(group) + 1])

    def span(self, group: Any = 0) -> tuple[int, int]:
        return self.start(group), self.end(group)

    @property
    def lastindex(self) -> int | None:
        """The group that ends last. Of those that end together, an empty one follows and an outer one closes last."""
        starts, ends = self._bounds[::2], self._bounds[1::2]
        matched = [n for n in range(1, len(starts)) if starts[n] >= 0]
        return max(matched, key=lambda n: (ends[n], n if starts[n] == ends[n] else -n), default=None)

    @property
    def lastgroup(self) -> str | None:
        last = self.lastindex
        return next((name for name, number in self.re.groupindex.items() if number == last), None)

    def expand(self, template: Any) -> Any:
        return _fill(self, _parse_template(template))

    def __repr__(self) -> str:
        return f"<re.Match object; span={self.span()}, match={repr(self[0])[:50]}>"


class Pattern:
    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, pattern: Any, flags: int) -> None:
        if not isinstance(pattern, (str, bytes)):
            raise TypeError("first argument must be string or compiled pattern")
        try:
            self._program = Program(pattern, int(flags))
        except ValueError as problem:
            raise PatternError(*problem.args) from None
        self.pattern = pattern
        self.flags, self.groups, self.groupindex = self._program.describe()

    def _run(self, string: Any, pos: int, endpos: int, mode: int) -> Match | None:
        start, end = offset_of(string, pos), endpos if endpos == _END else offset_of(string, endpos)
        bounds = self._program.search(string, start, end, mode)
        return None if bounds is None else Match(self, string, bounds)

    def search(self, string: Any, pos: int = 0, endpos: int = _END) -> Match | None:
        return self._run(string, pos, endpos, _SEARCH)

    def match(self, string: Any, pos: int = 0, endpos: int = _END) -> Match | None:
        return self._run(string, pos, endpos, _MATCH)

    def fullmatch(self, string: Any, pos: int = 0, endpos: int = _END) -> Match | None:
        return self._run(string, pos, endpos, _FULLMATCH)

    def finditer(self, string: Any, pos: int = 0, endpos: int = _END) -> Iterator[Match]:
        start, end, mode = offset_of(string, pos), offset_of(string, endpos), _SEARCH
        while (bounds := self._program.search(string, start, end, mode)) is not None:
            yield Match(self, string, bounds)
            start, mode = bounds[1], _ADVANCE if bounds[0] == bounds[1] else _SEARCH

    def findall(self, string: Any, pos: int = 0, endpos: int = _END) -> list[Any]:
        matches = self.finditer(string, pos, endpos)
        if self.groups > 1:
            return [found.groups(string[:0]) for found in matches]
        return [found[self.groups] or string[:0] for found in matches]

    def _cut(self, string: Any, limit: int, between: Any) -> tuple[list[Any], int]:
        """The text around each match, with what `between` makes of the match; and the number of matches."""
        parts, done, count = [], 0, 0
        for found in self.finditer(string):
            if limit and count >= limit:
                break
            parts.append(piece(string, done, found._bounds[0]))
            parts.extend(between(found))
            done, count = found._bounds[1], count + 1
        parts.append(piece(string, done, _END))
        return parts, count

    def split(self, string: Any, maxsplit: int = 0) -> list[Any]:
        return self._cut(string, maxsplit, Match.groups)[0]

    def subn(self, repl: Any, string: Any, count: int = 0) -> tuple[Any, int]:
        template = None if callable(repl) else _parse_template(repl)
        parts, count = self._cut(string, count, lambda it: [repl(it) if template is None else _fill(it, template)])
        return string[:0].join([part for part in parts if part is not None]), count

    def sub(self, repl: Any, string: Any, count: int = 0) -> Any:
        return self.subn(repl, string, count)[0]

    def __repr__(self) -> str:
        flags = "".join([f"|re.{flag.name}" for flag in RegexFlag(self.flags & ~32)])
        return f"re.compile({self.pattern!r}{flags.replace('|', ', ', 1)})"


def _parse_template(template: Any) -> list[Any]:
    """Texts, with the name or number of a group between each two."""
    if isinstance(template, bytes):
        parsed = _parse_template(template.decode("latin-1"))
        return [part if index % 2 else part.encode("latin-1") for index, part in enumerate(parsed)]
    if "\\" not in template:
        return [template]
    first, *rest = split(r"\\(g<[^>]*>|0[0-7]{0,2}|[0-7]{3}|[0-9]{1,2}|.?)", template, flags=DOTALL)
    parts = [first]
    for escape, text in zip(rest[::2], rest[1::2], strict=True):
        if escape.isdigit() and (escape[0] == "0" or len(escape) == 3):
            parts[-1] += chr(int(escape, 8)) + text
        elif escape.isdigit() or escape.startswith("g<"):
            group = escape.removeprefix("g<").removesuffix(">")
            parts += int(group) if group.isdigit() else group, text
        elif escape and escape in "abfnrtv\\":
            parts[-1] += "\a\b\f\n\r\t\v\\"["abfnrtv\\".index(escape)] + text
        elif escape.isascii() and escape.isalpha() or not escape:
            raise PatternError(f"bad escape \\{escape}")
        else:
            parts[-1] += f"\\{escape}{text}"
    return parts


def _fill(found: Match, template: list[Any]) -> Any:
    empty = template[0][:0]
    return empty.join([found[part] or empty if index % 2 else part for index, part in enumerate(template)])


_cache: dict[tuple[type, Any, int], Pattern] = {}
purge = _cache.clear


def compile(pattern: Any, flags: int = 0) -> Pattern:
    if isinstance(pattern, Pattern):
        if flags:
            raise ValueError("cannot process flags argument with a compiled pattern")
        return pattern
    if (compiled := _cache.get(key := (type(pattern), pattern, flags))) is None:
        if len(_cache) == _CACHE_SIZE:
            purge()
        compiled = _cache[key] = Pattern(pattern, flags)
    return compiled


def search(pattern: Any, string: Any, flags: int = 0) -> Match | None:
    return compile(pattern, flags).search(string)


def match(pattern: Any, string: Any, flags: int = 0) -> Match | None:
    return compile(pattern, flags).match(string)


def fullmatch(pattern: Any, string: Any, flags: int = 0) -> Match | None:
    return compile(pattern, flags).fullmatch(string)


def finditer(pattern: Any, string: Any, flags: int = 0) -> Iterator[Match]:
    return compile(pattern, flags).finditer(string)


def findall(pattern: Any, string: Any, flags: int = 0) -> list[Any]:
    return compile(pattern, flags).findall(string)


def split(pattern: Any, string: Any, maxsplit: int = 0, flags: int = 0) -> list[Any]:
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern: Any, repl: Any, string: Any, count: int = 0, flags: int = 0) -> Any:
    return compile(pattern, flags).sub(repl, string, count)


def subn(pattern: Any, repl: Any, string: Any, count: int = 0, flags: int = 0) -> tuple[Any, int]:
    return compile(pattern, flags).subn(repl, string, count)


def escape(text: Any) -> Any:
    if isinstance(text, bytes):
        return escape(text.decode("latin-1")).encode("latin-1")
    return "".join(["\\" + it if it in "\\.^$*+?{}[]()|-&~# \t\n\r\v\f" else it for it in text])
