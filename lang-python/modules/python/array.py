"""Arrays that are pickled as bytes, in a form that any machine can read."""

import sys
from _collections_abc import MutableSequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    array: Any = ...
    typecodes: str = ""

ArrayType = array


MutableSequence.register(array)
# The format of `struct`, or the encoding, for each of CPython's machine codes.
_FORMATS = "<B <b <H >H <h >h <I >I <i >i <Q >Q <q >q <f >f <d >d utf-16-le utf-16-be utf-32-le utf-32-be".split()


def _reduce_to_bytes(items: Any, state: object) -> Any:
    letter = items.typecode
    if letter in "uw":
        format = f"utf-32-{sys.byteorder[0]}e"
    else:
        sized = letter if letter in "fd" else {1: "b", 2: "h", 4: "i", 8: "q"}[items.itemsize]
        order = "<" if sys.byteorder == "little" or items.itemsize == 1 else ">"
        format = order + (sized if letter.islower() else sized.upper())
    return _array_reconstructor, (type(items), letter, _FORMATS.index(format), items.tobytes()), state


def _array_reconstructor(kind: Any, typecode: str, machine_code: int, items: bytes, /) -> Any:
    import _struct

    if not isinstance(kind, type) or not issubclass(kind, array):
        raise TypeError("first argument must be a subclass of array.array")
    if not isinstance(typecode, str) or len(typecode) != 1 or not isinstance(items, bytes):
        raise TypeError("the type code must be a character, and the items bytes")
    if typecode not in typecodes or range(machine_code).stop not in range(len(_FORMATS)):
        raise ValueError("the type code and the machine format code must be valid")
    if (format := _FORMATS[machine_code]).startswith("utf"):
        return array.__new__(kind, typecode, items.decode(format, "surrogatepass"))
    if len(items) % _struct.calcsize(format):
        raise ValueError("string length is not a multiple of itemsize")
    is_wider = _struct.calcsize(format) > array(typecode).itemsize or format[1].islower() != typecode.islower()
    return array.__new__(
        kind, format[1] if is_wider else typecode, [it[0] for it in _struct.iter_unpack(format, items)]
    )
