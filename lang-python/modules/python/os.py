"""A few of the operating system's services, as far as the host grants them."""

import sys

from _files import environment, getcwd, listdir, mkdir, remove, rename, rmdir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


__all__ = ["environ", "fspath", "getcwd", "getenv", "listdir", "mkdir", "remove", "rename", "rmdir", "unlink"]

name, sep, linesep = ("nt", "\\", "\r\n") if sys.platform == "win32" else ("posix", "/", "\n")
environ: dict[str, str] = environment()
getenv = environ.get
unlink = remove


def fspath(path: Any) -> Any:
    if isinstance(path, (str, bytes)):
        return path
    if not hasattr(type(path), "__fspath__"):
        raise TypeError(f"expected str, bytes or os.PathLike object, not {type(path).__name__}")
    return path.__fspath__()


def urandom(size: int) -> bytes:
    raise NotImplementedError("os.urandom is not supported yet")


def __getattr__(name: str) -> Any:
    raise AttributeError(f"module 'os' has no attribute {name!r} (dlr has only part of this module)")
