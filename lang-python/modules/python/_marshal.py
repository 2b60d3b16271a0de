"""CPython's format for plain data. dlr does not have CPython's bytecode, so code cannot be stored."""

import _struct
from collections.abc import Callable, Iterable
from typing import Any

version = 5

_SINGLETONS: dict[bytes, Any] = {b"N": None, b"F": False, b"T": True, b"S": StopIteration, b".": ...}
_COLLECTIONS: dict[bytes, Any] = {b"(": tuple, b"[": list, b"<": set, b">": frozenset}
# On a tag, this says that the value is given a number, by which `r` can refer to it.
_IS_NUMBERED = 0x80
_DIGIT_BITS, _DIGIT_MASK = 15, 0x7FFF
_END = object()


class _Writer:
    def __init__(self) -> None:
        self.output = bytearray()
        self._numbers: dict[int, int] = {}

    def _start(self, tag: bytes, size: int, value: object = None) -> None:
        if value is not None:
            self._numbers[id(value)], tag = len(self._numbers), bytes([tag[0] | _IS_NUMBERED])
        self.output += tag + _struct.pack("<i", size)

    def _integer(self, value: int) -> None:
        if -(2**31) <= value < 2**31:
            return self._start(b"i", value)
        digits = [abs(value) >> at & _DIGIT_MASK for at in range(0, value.bit_length(), _DIGIT_BITS)]
        self._start(b"l", len(digits) if value > 0 else -len(digits))
        self.output += _struct.pack(f"<{len(digits)}H", *digits)

    def _all(self, values: Iterable[Any]) -> None:
        for value in values:
            self.write(value)

    def write(self, value: Any) -> None:
        kind = type(value)
        if tags := [tag for tag, singleton in _SINGLETONS.items() if singleton is value]:
            self.output += tags[0]
        elif id(value) in self._numbers:
            self._start(b"r", self._numbers[id(value)])
        elif kind is int:
            self._integer(value)
        elif kind is float:
            self.output += b"g" + _struct.pack("<d", value)
        elif kind is complex:
            self.output += b"y" + _struct.pack("<dd", value.real, value.imag)
        elif kind is str or isinstance(value, bytes | bytearray | memoryview):
            data = value.encode(errors="surrogatepass") if kind is str else bytes(value)
            self._start(b"u" if kind is str else b"s", len(data))
            self.output += data
        elif tags := [tag for tag, collection in _COLLECTIONS.items() if collection is kind]:
            self._start(tags[0], len(value), value)
            self._all(value)
        elif kind is dict:
            self._numbers[id(value)] = len(self._numbers)
            self.output.append(ord("{") | _IS_NUMBERED)
            self._all(part for item in value.items() for part in item)
            self.output += b"0"
        elif kind is slice:
            self.output += b":"
            self._all([value.start, value.stop, value.step])
        elif kind.__name__ == "code":
            raise NotImplementedError("code cannot be marshalled: dlr does not have CPython's bytecode")
        else:
            raise ValueError("unmarshallable object")


class _Reader:
    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read
        self._numbered: list[Any] = []

    def _bytes(self, size: int) -> bytes:
        if len(data := self._read(size)) < size:
            raise EOFError("EOF read where object expected")
        return data

    def _numbers(self, layout: str) -> Any:
        return _struct.unpack(layout, self._bytes(_struct.calcsize(layout)))

    def _size(self, tag: bytes) -> int:
        if (size := int(self._numbers("B" if tag in b"zZ)" else "<i")[0])) < 0:
            raise ValueError("bad marshal data (size out of range)")
        return size

    def _leaf(self, tag: bytes) -> Any:
        match tag:
            case b"i" | b"g":
                return self._numbers("<i" if tag == b"i" else "<d")[0]
            case b"y":
                return complex(*self._numbers("<dd"))
            case b"l":
                [count] = self._numbers("<i")
                size = sum(digit << at * _DIGIT_BITS for at, digit in enumerate(self._numbers(f"<{abs(count)}H")))
                return size if count > 0 else -size
            case b"s":
                return self._bytes(self._size(tag))
            case b"u" | b"t" | b"a" | b"A" | b"z" | b"Z":
                return self._bytes(self._size(tag)).decode(errors="surrogatepass")
            case b"r" if (at := self._size(tag)) < len(self._numbered) and self._numbered[at] is not _END:
                return self._numbered[at]
            case b"c":
                raise NotImplementedError("code cannot be unmarshalled: dlr does not have CPython's bytecode")
        raise ValueError("bad marshal data (unknown type code)")

    def read(self, may_end: bool = False) -> Any:
        [code] = self._bytes(1)
        if (tag := bytes([code & ~_IS_NUMBERED])) in _SINGLETONS or may_end and tag == b"0":
            return _SINGLETONS.get(tag, _END)
        # A list or a dict may hold itself, so it has its number before it has its contents.
        value: Any = [] if tag == b"[" else {} if tag == b"{" else _END
        numbered = self._numbered if code & _IS_NUMBERED else []
        number = len(numbered)
        numbered.append(value)
        if tag == b"{":
            while (key := self.read(may_end=True)) is not _END:
                value[key] = self.read()
        elif tag == b"[":
            value += [self.read() for _ in range(self._size(tag))]
        elif tag in b"()<>":
            value = _COLLECTIONS.get(tag, tuple)([self.read() for _ in range(self._size(tag))])
        else:
            value = slice(self.read(), self.read(), self.read()) if tag == b":" else self._leaf(tag)
        numbered[number] = value
        return value


def dumps(value: object, version: int = version, /, *, allow_code: bool = True) -> bytes:
    if version < 3:
        raise NotImplementedError("versions of marshal's format before 3 are not supported")
    (writer := _Writer()).write(value)
    return bytes(writer.output)


def dump(value: object, file: Any, version: int = version, /, *, allow_code: bool = True) -> Any:
    return file.write(dumps(value, version))


def load(file: Any, /, *, allow_code: bool = True) -> Any:
    return _Reader(file.read).read()


def loads(data: Any, /, *, allow_code: bool = True) -> Any:
    from _io import BytesIO

    return load(BytesIO(data))
