"""The tokens of source, for `tokenize`. An f-string or a t-string is one `STRING`, as before Python 3.12."""

import token
from collections.abc import Iterator
from typing import Any


def _pattern() -> Any:
    import re

    quoted = (
        r"""'''(?:[^\\]|\\.)*?'''|\"\"\"(?:[^\\]|\\.)*?\"\"\"|'(?!'')(?:[^\\'\n]|\\.)*'|"(?!"")(?:[^\\"\n]|\\.)*\""""
    )
    operators = "|".join(map(re.escape, sorted(token.EXACT_TOKEN_TYPES, key=len, reverse=True)))
    kinds = {
        "STRING": rf"(?i:[rbuft]{{0,2}})(?:{quoted})",
        "unfinished": r"""(?i:[rbuft]{0,2})(?:'''|\"\"\"|['"].*\\\r?\n\Z)""",
        "NUMBER": r"0[xXoObB]\w+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d[\d_]*)?[jJ]?",
        "NAME": r"(?:\w|[^\0-\x7f])+",
        "COMMENT": r"#[^\r\n]*",
        "NEWLINE": r"\r?\n|\Z",
        "continuation": r"\\\r?\n",
        "OP": f"{operators}|[$?`]",
    }
    return re.compile(r"[ \t\f]*(?:" + "|".join(f"(?P<{kind}>{body})" for kind, body in kinds.items()) + ")", re.DOTALL)


class TokenizerIter:
    def __init__(self, readline: Any, *, extra_tokens: bool, encoding: str | None = None) -> None:
        self._readline, self._encoding, self._has_extras = readline, encoding, extra_tokens
        self._row, self._depth, self._indents, self._pattern = 0, 0, [0], _pattern()

    def _next_line(self) -> str:
        try:
            line = self._readline()
        except StopIteration:
            line = ""
        self._row += 1
        return str(line.decode(self._encoding) if self._encoding and line else line or "")

    def _error(self, kind: type[SyntaxError], message: str, column: int, line: str) -> SyntaxError:
        return kind(message, ("<string>", self._row, column + 1, line))

    def _indentation(self, line: str) -> Iterator[Any]:
        margin = line[: len(line) - len(line.lstrip(" \t\f"))]
        width, end = len(margin.expandtabs()), (self._row, len(margin))
        if width > self._indents[-1]:
            self._indents.append(width)
            yield token.INDENT, margin, (self._row, 0), end, line
        while width < self._indents[-1]:
            if width not in self._indents:
                raise self._error(
                    IndentationError, "unindent does not match any outer indentation level", len(line), line
                )
            self._indents.pop()
            yield token.DEDENT, "", end, end, line

    def _continued(self, text: str, at: int) -> str:
        if not (more := self._next_line()):
            raise self._error(SyntaxError, "unexpected EOF in multi-line statement", at, text)
        return more

    def _line(self, text: str, has_code: bool) -> Iterator[Any]:
        """The tokens of one line, and of those that a string or a backslash joins to it."""
        at, kind = 0, ""
        while kind != "NEWLINE":
            found, first_row, line = self._pattern.match(text, at), self._row, text
            if found and found.lastgroup == "continuation":
                text, at = self._continued(text, at), 0
                continue
            while found and found.lastgroup == "unfinished":
                # Only a line with the closing quotes can end a long string.
                closing = quotes if (quotes := found["unfinished"][-3:]) in ("'''", '"""') else ""
                lines = [line, text := self._continued(line, at)]
                while closing not in text:
                    lines.append(text := self._continued(line, at))
                found = self._pattern.match(line := "".join(lines), at)
            if not found:
                raise self._error(SyntaxError, f"unterminated string literal (detected at line {self._row})", at, line)
            kind = found.lastgroup
            spelling, start, at = found[kind], (first_row, found.start(kind)), found.end() - len(line) + len(text)
            self._depth += (spelling in ("(", "[", "{")) - (spelling in (")", "]", "}") and self._depth > 0)
            end = (first_row, start[1] + (len(spelling) or 1)) if kind == "NEWLINE" else (self._row, at)
            number = token.NL if kind == "NEWLINE" and (self._depth or not has_code) else getattr(token, kind)
            yield number, spelling, start, end, line

    def __iter__(self) -> Iterator[Any]:
        while line := self._next_line():
            has_code = bool(self._depth) or line.strip()[:1] not in ("", "#")
            if has_code and not self._depth:
                yield from self._indentation(line)
            for found in self._line(line, has_code):
                if self._has_extras or found[0] not in (token.COMMENT, token.NL):
                    yield found
        if self._depth:
            raise self._error(SyntaxError, "unexpected EOF in multi-line statement", 0, "")
        for kind in [token.DEDENT] * (len(self._indents) - 1) + [token.ENDMARKER]:
            yield kind, "", (self._row, 0), (self._row, 0), ""
