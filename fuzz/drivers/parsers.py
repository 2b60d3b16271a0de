"""Gives one input to one parser. A function returns False if a round trip changed a value."""

import _sre  # type: ignore[import-not-found]
import binascii
import contextlib
import csv
import json
import re
import struct
import time
from collections.abc import Callable

VALUES = (0, -7, 2**70, 1.5, -0.0, 1e300, float("nan"), 1 + 2j, "é€😀", b"a\xff", True, None, [1])
CODECS = ("utf-8", "utf-16", "utf-32", "utf-7", "unicode_escape", "raw_unicode_escape", "cp1252", "shift_jis")
HANDLERS = ("strict", "replace", "surrogateescape", "surrogatepass", "backslashreplace")


def decoded(text: bytes) -> str:
    return text.decode(errors="surrogateescape")


def try_each(*calls: Callable[[], object]) -> None:
    for call in calls:
        with contextlib.suppress(Exception):
            call()


def chosen(data: bytes) -> tuple[object, ...]:
    return tuple(VALUES[byte % len(VALUES)] for byte in data[:8])


def percent(text: bytes, data: bytes) -> None:
    values = chosen(data)
    try_each(lambda: decoded(text) % values, lambda: text % values, lambda: decoded(text) % {"a": values[0]})


def braces(text: bytes, data: bytes) -> None:
    values = chosen(data)
    try_each(lambda: decoded(text).format(*values, a=values), lambda: format(values[0], decoded(text)))


def number(text: bytes, data: bytes) -> bool:
    spelling = decoded(text)
    try_each(lambda: int(spelling, len(data)), lambda: complex(spelling), lambda: float.fromhex(spelling))
    return repr(float(repr(float(spelling)))) == repr(float(spelling))


def packing(text: bytes, data: bytes) -> bool:
    try_each(lambda: struct.pack(text, *chosen(data)), lambda: list(struct.iter_unpack(text, data)))
    return len(struct.pack(text, *struct.unpack_from(text, data))) == struct.calcsize(text)


def search(pattern: re.Pattern[str], subject: str) -> None:
    try_each(
        lambda: [(found.groups(), found.regs, found.lastindex) for found in pattern.finditer(subject)],
        lambda: pattern.fullmatch(subject, 1),
        lambda: pattern.split(subject),
        lambda: pattern.sub(subject[::2], subject),
    )


def regex(text: bytes, data: bytes) -> None:
    search(re.compile(decoded(text)), decoded(data))
    re.findall(text, data)


def matcher(text: bytes, data: bytes) -> None:
    """Scripts can give the matcher instructions that the compiler never would."""
    code = [byte if byte < 255 else 2**32 - 1 for byte in text]
    search(_sre.compile("", 0, code, 2, {}, (None,) * 3), decoded(data))


def json_text(text: bytes, _: bytes) -> bool:
    written = json.dumps(json.loads(decoded(text)))
    return json.dumps(json.loads(written)) == written


def table(text: bytes, data: bytes) -> None:
    list(csv.reader(decoded(text).splitlines(keepends=True), escapechar="\\", quoting=len(data) % 6))  # type: ignore[arg-type]


def codec(text: bytes, data: bytes) -> None:
    name, handler = CODECS[data[0] % len(CODECS)], HANDLERS[len(data) % len(HANDLERS)]
    try_each(lambda: binascii.a2b_base64(text), lambda: binascii.a2b_qp(text), lambda: binascii.a2b_uu(text))
    text.decode(name, handler).encode(name, handler)


def clock(text: bytes, data: bytes) -> None:
    time.strftime(decoded(text), time.gmtime(int.from_bytes(data[:6], signed=True)))


PARSERS = {
    parser.__name__: parser
    for parser in (percent, braces, number, packing, regex, matcher, json_text, table, codec, clock)
}


def attempt(name: str, text: bytes, data: bytes) -> bool:
    return name not in PARSERS or PARSERS[name](text, data) is not False
