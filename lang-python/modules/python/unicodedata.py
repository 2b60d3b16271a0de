"""The database of Unicode 3.2, which `stringprep` and the `idna` codec use, as far as today's tables can tell it."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    bidirectional: Any = ...
    category: Any = ...
    normalize: Any = ...

# Runs of common letters that were all assigned by then: Latin, Greek, Cyrillic, kana, Han and Hangul.
_SETTLED = ("\0\u0220", "\u03a3\u03ce", "\u0400\u045f", "\u3041\u3096", "\u30a1\u30fa", "\u4e00\u9fa5", "\uac00\ud7a3")
_OLD_CATEGORIES = {"§": "So", "ª": "Ll", "\xad": "Pd", "¶": "So", "º": "Ll"}
_OLD_DIRECTIONS = {"+": "ET", "-": "ET", "/": "ES", "\xad": "ON"}


def _settled(text: str) -> str:
    for character in text:
        if not any(run[0] <= character <= run[1] for run in _SETTLED):
            raise NotImplementedError(f"dlr does not have Unicode 3.2's data for U+{ord(character):04X}")
    return text


class _OldDatabase:
    unidata_version = "3.2.0"

    def category(self, character: str, /) -> Any:
        return _OLD_CATEGORIES.get(character) or category(_settled(character))

    def bidirectional(self, character: str, /) -> Any:
        return _OLD_DIRECTIONS.get(character) or bidirectional(_settled(character))

    def normalize(self, form: str, text: str, /) -> Any:
        return normalize(form, _settled(text))


ucd_3_2_0 = _OldDatabase()
