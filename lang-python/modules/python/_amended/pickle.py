"""Runs after `pickle`, so that its functions try the native code for plain data first."""

import _pickle
import io
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    DEFAULT_PROTOCOL = HIGHEST_PROTOCOL = 5
    _dump: Any = ...
    _dumps: Any = ...
    _load: Any = ...
    _loads: Any = ...

_native: Any = _pickle


class _Rewound:
    """A file, with the bytes that were taken from it put back."""

    def __init__(self, taken: bytes, file: Any) -> None:
        self._taken, self._file = io.BytesIO(taken), file

    def read(self, size: int) -> Any:
        data = self._taken.read(size)
        return data if len(data) == size else data + self._file.read(size - len(data))

    def readline(self) -> Any:
        line = self._taken.readline()
        return line if line.endswith(b"\n") else line + self._file.readline()


def _dump_if_plain(obj: object, protocol: Any, buffer_callback: object) -> Any:
    protocol = DEFAULT_PROTOCOL if protocol is None else HIGHEST_PROTOCOL if protocol == -1 else protocol
    is_usual = type(protocol) is int and protocol in (4, 5) and buffer_callback is None
    return _native._dump_plain(obj, protocol) if is_usual else None


def dumps(obj: object, protocol: Any = None, *, fix_imports: bool = True, buffer_callback: object = None) -> Any:
    """Returns the pickle of an object."""
    plain = _dump_if_plain(obj, protocol, buffer_callback)
    return plain or _dumps(obj, protocol, fix_imports=fix_imports, buffer_callback=buffer_callback)


def dump(
    obj: object, file: Any, protocol: Any = None, *, fix_imports: bool = True, buffer_callback: object = None
) -> None:
    """Writes the pickle of an object to a file."""
    if hasattr(file, "write") and (plain := _dump_if_plain(obj, protocol, buffer_callback)):
        file.write(plain)
    else:
        _dump(obj, file, protocol, fix_imports=fix_imports, buffer_callback=buffer_callback)


def loads(
    data: Any, /, *, fix_imports: bool = True, encoding: str = "ASCII", errors: str = "strict", buffers: object = None
) -> Any:
    """Returns the object that a pickle describes."""
    is_plain, value = _native._load_plain(data, None) if isinstance(data, bytes | bytearray) else (False, None)
    if is_plain:
        return value
    return _loads(data, fix_imports=fix_imports, encoding=encoding, errors=errors, buffers=buffers)


def load(
    file: Any, *, fix_imports: bool = True, encoding: str = "ASCII", errors: str = "strict", buffers: object = None
) -> Any:
    """Reads one pickle from a file, and returns its object."""
    is_plain, value = _native._load_plain(b"", file.read)
    if is_plain:
        return value
    return _load(_Rewound(value, file), fix_imports=fix_imports, encoding=encoding, errors=errors, buffers=buffers)
