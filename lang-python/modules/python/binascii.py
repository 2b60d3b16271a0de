"""The errors of `binascii`, and quoted-printable."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    _ascii: Any = ...

_MAX_LINE = 76


class Error(ValueError):
    pass


class Incomplete(Exception):
    pass


def a2b_qp(data: Any, header: bool = False) -> bytes:
    text, parts, at = bytes(_ascii(data)), [], 0
    while at < len(text):
        if (mark := text.find(b"=", at)) < 0:
            mark = len(text)
        parts.append(text[at:mark].replace(b"_", b" ") if header else text[at:mark])
        at = mark + 1
        code = text[at : at + 2]
        if code[:1] in (b"\r", b"\n"):
            at = text.find(b"\n", at) + 1 or len(text)
        elif len(code) == 2 and not code.strip(b"0123456789ABCDEFabcdef"):
            parts.append(bytes.fromhex(code))
            at += 2
        elif code:
            parts.append(b"=")
            at += code.startswith(b"=")
    return b"".join(parts)


def _needs_quoting(line: bytes, at: int, is_line_start: bool, quotes_blanks: bool, header: bool) -> bool:
    byte, following = line[at : at + 1], line[at + 1 : at + 2]
    if byte in b" \t":
        return quotes_blanks or not following
    if byte == b".":
        return is_line_start and following in b"\r\n\0"
    return not b"!" <= byte <= b"~" or byte == b"=" or header and byte == b"_"


def b2a_qp(data: Any, quotetabs: bool = False, istext: bool = True, header: bool = False) -> bytes:
    data = bytes(memoryview(data))
    ending = b"\r\n" if b"\n" in data and data.partition(b"\n")[0].endswith(b"\r") else b"\n"
    lines = []
    for line in data.replace(b"\r\n", b"\n").split(b"\n") if istext else [data]:
        pieces = [b""]
        for at, byte in enumerate(line):
            is_quoted = not (istext and byte == 13) and _needs_quoting(line, at, not pieces[-1], quotetabs, header)
            code = b"=%02X" % byte if is_quoted else b"_" if header and byte == 32 else bytes([byte])
            if len(pieces[-1]) + len(code) >= _MAX_LINE and (is_quoted or at + 1 < len(line)):
                pieces.append(b"")
            pieces[-1] += code
        lines.append((b"=" + ending).join(pieces))
    return ending.join(lines)
