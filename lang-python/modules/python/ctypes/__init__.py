"""C's numbers, which packages use for their sizes and their wrapping. dlr does not call C or share its memory."""

import _struct
from operator import index
from typing import Any, NoReturn


class _SimpleCData:
    _type_: str

    def __init__(self, value: Any = 0, /) -> None:
        self.value = value

    @property
    def value(self) -> Any:
        return _struct.unpack(self._type_, self._bytes)[0]

    @value.setter
    def value(self, value: Any) -> None:
        if self._type_ in "?fd":
            self._bytes = _struct.pack(self._type_, value)
        else:
            self._bytes = _struct.pack(self._type_.upper(), index(value) % 256 ** sizeof(self))

    def __bytes__(self) -> bytes:
        return self._bytes

    def __bool__(self) -> bool:
        return any(self._bytes)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.value!r})"


def _number(name: str, code: str) -> type:
    return type(name, (_SimpleCData,), {"_type_": code, "__module__": __name__})


c_bool, c_float, c_double = _number("c_bool", "?"), _number("c_float", "f"), _number("c_double", "d")
c_int8 = c_byte = _number("c_byte", "b")
c_uint8 = c_ubyte = _number("c_ubyte", "B")
c_int16 = c_short = _number("c_short", "h")
c_uint16 = c_ushort = _number("c_ushort", "H")
c_int32 = c_int = _number("c_int", "i")
c_uint32 = c_uint = _number("c_uint", "I")
c_int64 = c_ssize_t = c_longlong = c_long = _number("c_long", "l")
c_uint64 = c_size_t = c_ulonglong = c_ulong = _number("c_ulong", "L")


def sizeof(kind: Any, /) -> int:
    if not issubclass(kind if isinstance(kind, type) else type(kind), _SimpleCData):
        raise TypeError("this type has no size")
    return _struct.calcsize(kind._type_)


class CDLL:
    def __init__(self, *args: object, **keywords: object) -> None:
        raise OSError("dlr does not load C libraries")


def __getattr__(name: str) -> NoReturn:
    raise AttributeError(f"module 'ctypes' has no attribute '{name}': dlr does not call C")
