"""The registries of codecs and error handlers, and the usual names of the codecs."""

from sys import byteorder as _byteorder
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    _encode: Any = ...
    _decode: Any = ...
    _apply_handler: Any = ...
    _is_multibyte: Any = ...

_searches: list[Any] = []
_found: dict[str, Any] = {}
_HANDLERS = "strict ignore replace backslashreplace xmlcharrefreplace namereplace surrogateescape surrogatepass"
_handlers = {name: lambda error, name=name: _apply_handler(name, error) for name in _HANDLERS.split()}


def register(search: Any, /) -> None:
    if not callable(search):
        raise TypeError("argument must be callable")
    __import__("encodings")
    _searches.append(search)


def unregister(search: Any, /) -> None:
    if search in _searches:
        _searches.remove(search)
        _found.clear()


def lookup(encoding: str, /) -> Any:
    if not isinstance(encoding, str):
        raise TypeError(f"lookup() argument must be str, not {type(encoding).__name__}")
    if (name := encoding.lower().replace(" ", "-")) not in _found:
        __import__("encodings")
        codec = next(filter(None, (search(name) for search in [*_searches, _search_multibyte])), None)
        if codec is None:
            raise LookupError(f"unknown encoding: {encoding}")
        if not isinstance(codec, tuple) or len(codec) != 4:
            raise TypeError("codec search functions must return 4-tuples")
        _found[name] = codec
    return _found[name]


def _search_multibyte(name: str) -> Any:
    import codecs
    import encodings.aliases

    if not _is_multibyte(name := encodings.aliases.aliases.get(name.replace("-", "_"), name)):
        return None
    write, read = _encoder(name), _decoder(name)
    encoder = {"encode": lambda self, text, final=False: write(text, self.errors)[0]}
    classes: list[Any] = [
        type("StreamReader", (codecs.StreamReader,), {"decode": staticmethod(read)}),
        type("StreamWriter", (codecs.StreamWriter,), {"encode": staticmethod(write)}),
        type("IncrementalEncoder", (codecs.IncrementalEncoder,), encoder),
        type("IncrementalDecoder", (codecs.BufferedIncrementalDecoder,), {"_buffer_decode": staticmethod(read)}),
    ]
    return codecs.CodecInfo(write, lambda data, errors=None: read(data, errors, True), *classes, name=name)  # type: ignore[misc]


def register_error(name: str, handler: Any, /) -> None:
    if not callable(handler):
        raise TypeError("handler must be callable")
    _handlers[name] = handler


def _unregister_error(name: str, /) -> bool:
    return name not in _HANDLERS.split() and _handlers.pop(name, None) is not None


def lookup_error(name: str, /) -> Any:
    if name not in _handlers:
        raise LookupError(f"unknown error handler name '{name}'")
    return _handlers[name]


def encode(obj: object, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return lookup(encoding)[0](obj, errors)[0]


def decode(obj: object, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return lookup(encoding)[1](obj, errors)[0]


def _text_codec(encoding: str, alternative: str) -> Any:
    if not getattr(codec := lookup(encoding), "_is_text_encoding", True):
        raise LookupError(f"'{encoding}' is not a text encoding; use {alternative} to handle arbitrary codecs")
    return codec


def _encode_text(text: str, encoding: str, errors: str) -> bytes:
    if not isinstance(data := _text_codec(encoding, "codecs.encode()")[0](text, errors)[0], bytes):
        raise TypeError(f"'{encoding}' encoder returned '{type(data).__name__}' instead of 'bytes'")
    return data


def _decode_text(data: bytes, encoding: str, errors: str) -> str:
    if not isinstance(text := _text_codec(encoding, "codecs.decode()")[1](data, errors)[0], str):
        raise TypeError(f"'{encoding}' decoder returned '{type(text).__name__}' instead of 'str'")
    return text


class _Function:
    """Codecs are kept in classes, where a plain function would become a method."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def __call__(self, *args: Any) -> Any:
        return self._function(*args)


def _encoder(name: str) -> Any:
    return _Function(lambda text, errors=None: _encode(name, text, errors))


def _decoder(name: str) -> Any:
    return _Function(lambda data, errors=None, final=False: _decode(name, data, errors, final))


def _marked(family: str) -> tuple[Any, Any, Any]:
    """The functions of a UTF-16 or UTF-32 that starts with a byte order mark. An order of -1 is little-endian."""
    names = {-1: f"{family}-le", 1: f"{family}-be", 0: f"{family}-{_byteorder[0]}e"}

    def write(text: str, errors: str | None = None, order: int = 0) -> Any:
        mark = _encode(names[order], "\ufeff" * (not order), None)[0]
        return mark + _encode(names[order], text, errors)[0], len(text)

    def read(data: Any, errors: str | None = None, order: int = 0, final: bool = False) -> Any:
        marks = {} if order else {_encode(names[it], "\ufeff", None)[0]: it for it in (-1, 1)}
        mark = next((mark for mark in marks if bytes(data[:4]).startswith(mark)), b"")
        text, length = _decode(names[order := marks.get(mark, order)], data[len(mark) :], errors, final)
        return text, length + len(mark), order

    return _Function(write), _Function(lambda data, errors=None, final=False: read(data, errors, 0, final)[:2]), read


def _from_library(name: str) -> Any:
    return _Function(lambda *args: getattr(__import__("_pycodecs"), name)(*args))


ascii_encode, ascii_decode = _encoder("ascii"), _decoder("ascii")
latin_1_encode, latin_1_decode = _encoder("latin-1"), _decoder("latin-1")
utf_8_encode, utf_8_decode = _encoder("utf-8"), _decoder("utf-8")
utf_16_le_encode, utf_16_le_decode = _encoder("utf-16-le"), _decoder("utf-16-le")
utf_16_be_encode, utf_16_be_decode = _encoder("utf-16-be"), _decoder("utf-16-be")
utf_32_le_encode, utf_32_le_decode = _encoder("utf-32-le"), _decoder("utf-32-le")
utf_32_be_encode, utf_32_be_decode = _encoder("utf-32-be"), _decoder("utf-32-be")
utf_16_encode, utf_16_decode, utf_16_ex_decode = _marked("utf-16")
utf_32_encode, utf_32_decode, utf_32_ex_decode = _marked("utf-32")
utf_7_encode, utf_7_decode = _from_library("utf_7_encode"), _from_library("utf_7_decode")
escape_encode, escape_decode = _from_library("escape_encode"), _from_library("escape_decode")
unicode_escape_encode = _from_library("unicode_escape_encode")
unicode_escape_decode = _from_library("unicode_escape_decode")
raw_unicode_escape_encode = _from_library("raw_unicode_escape_encode")
raw_unicode_escape_decode = _from_library("raw_unicode_escape_decode")


def charmap_build(table: str, /) -> dict[int, int]:
    return {ord(character): byte for byte, character in enumerate(table) if character != "\ufffe"}


def readbuffer_encode(data: Any, errors: object = None, /) -> tuple[bytes, int]:
    encoded = data.encode() if isinstance(data, str) else bytes(memoryview(data))
    return encoded, len(encoded)
