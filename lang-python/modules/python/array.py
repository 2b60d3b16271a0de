"""Reading the arrays that CPython has pickled as bytes."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    array: Any = ...
    typecodes: str = ""

ArrayType = array
# The format of `struct`, or the encoding, for each of CPython's machine codes.
_FORMATS = "<B <b <H >H <h >h <I >I <i >i <Q >Q <q >q <f >f <d >d utf-16-le utf-16-be utf-32-le utf-32-be".split()


def _array_reconstructor(kind: Any, typecode: str, machine_code: int, items: bytes, /) -> Any:
    import _struct

    if not isinstance(kind, type) or not issubclass(kind, array):
        raise TypeError("first argument must be a subclass of array.array")
    if not isinstance(typecode, str) or len(typecode) != 1 or not isinstance(items, bytes):
        raise TypeError("the type code must be a character, and the items bytes")
    if typecode not in typecodes or range(machine_code).stop not in range(len(_FORMATS)):
        raise ValueError("the type code and the machine format code must be valid")
    if (format := _FORMATS[machine_code]).startswith("utf"):
        return array.__new__(kind, typecode, items.decode(format))
    if len(items) % _struct.calcsize(format):
        raise ValueError("string length is not a multiple of itemsize")
    is_wider = _struct.calcsize(format) > array(typecode).itemsize or format[1].islower() != typecode.islower()
    return array.__new__(kind, format[1] if is_wider else typecode, [it[0] for it in _struct.iter_unpack(format, items)])
