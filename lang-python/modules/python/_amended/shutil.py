"""Runs after `shutil`, which offers bzip2 archives if `bz2` imports."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    _ARCHIVE_FORMATS: Any = ...
    _UNPACK_FORMATS: Any = ...

_BZ2_SUPPORTED = False
del _ARCHIVE_FORMATS["bztar"], _UNPACK_FORMATS["bztar"]
