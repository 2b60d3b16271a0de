"""Runs after `tarfile`, which tries each compression on an archive and takes `bz2` to work if it imports."""

from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    TarFile: Any = ...
    CompressionError: Any = ...


def _refuse_bzip2(*args: object, **keywords: object) -> NoReturn:
    raise CompressionError("bz2 module is not available")


TarFile.bz2open = classmethod(_refuse_bzip2)
