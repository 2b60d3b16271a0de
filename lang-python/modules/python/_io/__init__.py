"""Files and streams."""

import posix
from _io.base import DEFAULT_BUFFER_SIZE as DEFAULT_BUFFER_SIZE
from _io.base import UnsupportedOperation as UnsupportedOperation
from _io.base import _BufferedIOBase, _IOBase, _RawIOBase, _TextIOBase
from _io.buffered import BufferedRandom, BufferedReader, BufferedRWPair, BufferedWriter, _flush_all
from _io.files import FileIO, StandardOutput
from _io.memory import BytesIO, StringIO
from _io.text import IncrementalNewlineDecoder, TextIOWrapper
from typing import Any

BlockingIOError = BlockingIOError

for _class in (_IOBase, _RawIOBase, _BufferedIOBase, _TextIOBase, BytesIO, StringIO, FileIO, TextIOWrapper):
    _class.__module__ = "_io"
for _class in (BufferedRandom, BufferedReader, BufferedRWPair, BufferedWriter, IncrementalNewlineDecoder):
    _class.__module__ = "_io"


def _check_mode(mode: str, encoding: object, errors: object, newline: object) -> None:
    if not isinstance(mode, str):
        raise TypeError(f"open() argument 'mode' must be str, not {type(mode).__name__}")
    if mode.strip("rwxabt+") or len(set(mode)) < len(mode):
        raise ValueError(f"invalid mode: {mode!r}")
    if "t" in mode and "b" in mode:
        raise ValueError("can't have text and binary mode at once")
    if sum(letter in mode for letter in "rwxa") > 1:
        raise ValueError("must have exactly one of create/read/write/append mode")
    for name, value in [("an encoding", encoding), ("an errors", errors), ("a newline", newline)]:
        if "b" in mode and value is not None:
            raise ValueError(f"binary mode doesn't take {name} argument")


def open(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
    opener: Any = None,
) -> Any:
    """Opens a file, and returns a stream."""
    _check_mode(mode, encoding, errors, newline)
    if buffering == 0 and "b" not in mode:
        raise ValueError("can't have unbuffered text I/O")
    # A file that was written and dropped must read back whole, as it does where references are counted.
    _flush_all()
    raw = FileIO(file if isinstance(file, int) else posix.fspath(file), mode.replace("t", ""), closefd, opener)
    if buffering == 0:
        return raw
    try:
        kind = BufferedRandom if "+" in mode else BufferedReader if "r" in mode else BufferedWriter
        buffer = kind(raw, buffering if buffering > 1 else DEFAULT_BUFFER_SIZE)
        if "b" in mode:
            return buffer
        text = TextIOWrapper(buffer, encoding, errors, newline, buffering == 1 or raw.isatty())
        text.mode = mode
        return text
    except BaseException:
        raw.close()
        raise


def open_code(path: str) -> Any:
    return open(path, "rb")


def text_encoding(encoding: str | None, stacklevel: int = 2, /) -> str:
    return "utf-8" if encoding is None else encoding


def _standard_stream(descriptor: int) -> TextIOWrapper:
    name, mode = [("<stdin>", "r"), ("<stdout>", "w"), ("<stderr>", "w")][descriptor]
    raw = FileIO.of_standard_stream(descriptor, name, mode)
    buffer = StandardOutput(raw) if descriptor else BufferedReader(raw)
    stream = TextIOWrapper(
        buffer, errors="backslashreplace" if descriptor == 2 else "strict", newline="\n" if descriptor else None
    )
    stream.mode = mode
    # While this is here, `print` writes to the descriptor itself.
    stream._standard = descriptor or None
    return stream
