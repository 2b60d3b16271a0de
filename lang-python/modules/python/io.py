"""Files and in-memory streams. Writes are not held back, so a file that is never closed loses nothing."""

import os

from _files import Handle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any


DEFAULT_BUFFER_SIZE = 8192
SEEK_SET, SEEK_CUR, SEEK_END = range(3)


class UnsupportedOperation(OSError, ValueError):
    pass


class IOBase:
    closed = False
    readline: Any
    write: Any
    seek: Any

    def _check(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")

    def close(self) -> None:
        self.closed = True

    def flush(self) -> None:
        self._check()

    def isatty(self) -> bool:
        return False

    def tell(self) -> Any:
        return self.seek(0, SEEK_CUR)

    def readlines(self) -> list[Any]:
        return list(self)

    def writelines(self, lines: Iterable[Any]) -> None:
        for line in lines:
            self.write(line)

    def __enter__(self) -> Any:
        self._check()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Any]:
        return iter(lambda: self.readline() or None, None)

    def __next__(self) -> Any:
        return next(iter(self))


class _Memory(IOBase):
    """Text or bytes in memory. What is appended stays in pieces until it is read."""

    def __init__(self, empty: Any, newline: Any, initial: Any) -> None:
        self._empty, self._newline = empty, newline
        self._pieces, self._size, self._position = [initial], len(initial), 0

    def getvalue(self) -> Any:
        self._check()
        if len(self._pieces) > 1:
            self._pieces = [self._empty.join(self._pieces)]
        return self._pieces[0]

    def read(self, size: int | None = -1) -> Any:
        data = self.getvalue()[self._position : None if size is None or size < 0 else self._position + size]
        self._position += len(data)
        return data

    def readline(self, size: int = -1) -> Any:
        length = (self.getvalue().find(self._newline, self._position) + 1 or self._size) - self._position
        return self.read(max(0, length if size < 0 else min(size, length)))

    def write(self, data: Any) -> int:
        self._check()
        data = self._empty + data
        if self._position == self._size:
            self._pieces.append(data)
        else:
            old, zero = self.getvalue(), "\0" if self._empty == "" else b"\0"
            self._pieces = [old[: self._position].ljust(self._position, zero), data, old[self._position + len(data) :]]
        self._position += len(data)
        self._size = max(self._size, self._position)
        return len(data)

    def seek(self, offset: int, whence: int = SEEK_SET) -> int:
        self._check()
        if whence == SEEK_SET and offset < 0:
            raise ValueError(f"negative seek value {offset}")
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def truncate(self, size: int | None = None) -> int:
        size = self._position if size is None else size
        self._pieces, self._size = [self.getvalue()[:size]], min(size, self._size)
        return size


class StringIO(_Memory):
    def __init__(self, initial_value: str | None = "") -> None:
        super().__init__("", "\n", initial_value or "")


class BytesIO(_Memory):
    def __init__(self, initial_bytes: bytes = b"") -> None:
        super().__init__(b"", b"\n", bytes(initial_bytes))


class _BinaryFile(IOBase):
    def __init__(self, name: str, mode: str, letter: str) -> None:
        self.name, self.mode = name, mode
        self._handle = Handle(name, letter, "+" in mode)
        self._ahead, self._used = b"", 0

    def _check(self, letters: str = "rwax", ability: str = "") -> None:
        super()._check()
        if not set(self.mode) & set(letters + "+"):
            raise UnsupportedOperation(f"not {ability}")

    def _fill(self, has_enough: Callable[[], bool]) -> None:
        self._check("r", "readable")
        while not has_enough() and (more := self._handle.read(max(DEFAULT_BUFFER_SIZE, len(self._ahead) - self._used))):
            self._ahead, self._used = self._ahead[self._used :] + more, 0

    def read(self, size: int | None = -1) -> bytes:
        limit = -1 if size is None else size
        self._fill(lambda: 0 <= limit <= len(self._ahead) - self._used)
        data = self._ahead[self._used : None if limit < 0 else self._used + limit]
        self._used += len(data)
        return data

    def readline(self) -> bytes:
        self._fill(lambda: self._ahead.find(b"\n", self._used) >= 0)
        end = self._ahead.find(b"\n", self._used)
        return self.read(-1 if end < 0 else end + 1 - self._used)

    def write(self, data: bytes) -> Any:
        self._check("wax", "writable")
        if self._ahead:
            self.seek(0, SEEK_CUR)
        return self._handle.write(data)

    def seek(self, offset: int, whence: int = SEEK_SET) -> Any:
        unread = len(self._ahead) - self._used if whence == SEEK_CUR else 0
        self._ahead, self._used = b"", 0
        return self._handle.seek(offset - unread, whence)

    def truncate(self, size: int | None = None) -> Any:
        position = self.tell()
        self._handle.truncate(size := position if size is None else size)
        return size

    def close(self) -> None:
        super().close()
        self._handle.close()


class TextIOWrapper(IOBase):
    def __init__(self, buffer: Any, encoding: Any = None, errors: Any = None, newline: str | None = None) -> None:
        self.buffer, self.encoding, self.errors = buffer, encoding or "utf-8", errors or "strict"
        self._newline = newline
        # What has been decoded and not yet read.
        self._ahead = ""

    def __getattr__(self, name: str) -> Any:
        return getattr(self.buffer, name)

    def _decode(self, data: bytes) -> str:
        text = data.decode(self.encoding, self.errors)
        return text.replace("\r\n", "\n").replace("\r", "\n") if self._newline is None else text

    def read(self, size: int | None = -1) -> str:
        if size is None or size < 0:
            self._ahead += self._decode(self.buffer.read())
            size = len(self._ahead)
        while len(self._ahead) < size and (line := self.buffer.readline()):
            self._ahead += self._decode(line)
        text, self._ahead = self._ahead[:size], self._ahead[size:]
        return text

    def readline(self) -> str:
        self._ahead = self._ahead or self._decode(self.buffer.readline())
        return self.read(self._ahead.find("\n") + 1 or len(self._ahead))

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        ending = os.linesep if self._newline is None else self._newline or "\n"
        # A byte order mark belongs at the start alone.
        encoding = "utf-8" if self.encoding.endswith("sig") and self.buffer.tell() else self.encoding
        self.buffer.write(text.replace("\n", ending).encode(encoding, self.errors))
        return len(text)

    def seek(self, offset: int, whence: int = SEEK_SET) -> Any:
        if whence == SEEK_CUR and self._ahead:
            raise NotImplementedError("telling the position within a line of a text file is not supported yet")
        self._ahead = ""
        return self.buffer.seek(offset, whence)

    def close(self) -> None:
        super().close()
        self.buffer.close()


def open(
    file: Any, mode: str = "r", buffering: int = -1, encoding: Any = None, errors: Any = None, newline: Any = None
) -> Any:
    letters = [letter for letter in mode if letter in "rwax"]
    if len(letters) != 1 or set(mode) - set("rwaxbt+") or len(set(mode)) < len(mode) or {"b", "t"} <= set(mode):
        raise ValueError(f"invalid mode: {mode!r}")
    # An unknown encoding must be refused before the file is emptied.
    "".encode(encoding or "utf-8")
    binary = _BinaryFile(os.fspath(file), mode, letters[0])
    return binary if "b" in mode else TextIOWrapper(binary, encoding, errors, newline)
