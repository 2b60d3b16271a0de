"""The interpreter's own state. `sys.rs` defines the functions and `argv`, `path` and `modules` first."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    def exception() -> BaseException | None: ...
    def _write(number: int, data: bytes) -> int: ...
    def _flush() -> None: ...
    def _is_terminal(number: int) -> bool: ...
    def _read(is_line: bool, limit: int) -> bytes: ...


class _Record(tuple):
    """A tuple whose elements also have names."""

    def __new__(cls, **fields: object) -> _Record:
        record = super().__new__(cls, fields.values())
        record.__dict__.update(fields)
        return record


class _Buffer:
    """A standard stream, as bytes."""

    def __init__(self, number: int) -> None:
        self._number = number
        self.closed = False

    def write(self, data: Any) -> int:
        if self._number == 0:
            raise OSError("not writable")
        return _write(self._number, data)

    def writelines(self, lines: Iterable[Any]) -> None:
        for line in lines:
            self.write(line)

    def read(self, size: int = -1) -> Any:
        return self._take(False, size)

    def readline(self, size: int = -1) -> Any:
        return self._take(True, size)

    def readlines(self) -> list[Any]:
        return list(self)

    def _take(self, is_line: bool, size: int) -> Any:
        if self._number != 0:
            raise OSError("not readable")
        return _read(is_line, size)

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration

    def flush(self) -> None:
        _flush()

    def fileno(self) -> int:
        return self._number

    def isatty(self) -> bool:
        return _is_terminal(self._number)


class _Stream(_Buffer):
    """A standard stream, as UTF-8 text."""

    encoding = "utf-8"

    @property
    def buffer(self) -> _Buffer:
        return _Buffer(self._number)

    def write(self, data: Any) -> int:
        if not isinstance(data, str):
            raise TypeError(f"write() argument must be str, not {type(data).__name__}")
        super().write(data.encode())
        return len(data)

    def _take(self, is_line: bool, size: int) -> str:
        data = super()._take(is_line, size)
        # `size` counts characters, which may take more bytes than that.
        while size > 0 and len(data.decode(errors="ignore")) < size and not (is_line and data.endswith(b"\n")):
            if not (more := super()._take(is_line, 1)):
                break
            data += more
        return str(data, "utf-8")


def exc_info() -> tuple[object, object, object]:
    error = exception()
    return (None, None, None) if error is None else (type(error), error, error.__traceback__)


def getrecursionlimit() -> int:
    return _recursion_limit


def setrecursionlimit(limit: int, /) -> None:
    """Only `getrecursionlimit` reads this: the depth of calls is limited by the size of the stack."""
    global _recursion_limit
    if limit < 1:
        raise ValueError("recursion limit must be greater or equal than 1")
    _recursion_limit = limit


def getdefaultencoding() -> str:
    return "utf-8"


_recursion_limit = 1000
stdin = __stdin__ = _Stream(0)
stdout = __stdout__ = _Stream(1)
stderr = __stderr__ = _Stream(2)
maxsize = 2**63 - 1
maxunicode = 0x10FFFF
version = "3.14.0 (dlr)"
version_info = _Record(major=3, minor=14, micro=0, releaselevel="final", serial=0)
hexversion = 0x030E00F0
implementation = _Record(name="dlr", version=version_info, cache_tag=None)
float_info = _Record(
    max=1.7976931348623157e308,
    max_exp=1024,
    max_10_exp=308,
    min=2.2250738585072014e-308,
    min_exp=-1021,
    min_10_exp=-307,
    dig=15,
    mant_dig=53,
    epsilon=2.0**-52,
    radix=2,
    rounds=1,
)
hash_info = _Record(width=64, modulus=2**61 - 1, inf=314159, nan=0, imag=1000003)
del TYPE_CHECKING
