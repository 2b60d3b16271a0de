"""The limits of the process, as Linux reports them. They cannot be changed."""

from typing import Any

error = OSError
RLIM_INFINITY = -1
RLIMIT_CPU, RLIMIT_FSIZE, RLIMIT_DATA, RLIMIT_STACK, RLIMIT_CORE = range(5)
RLIMIT_RSS, RLIMIT_NPROC, RLIMIT_NOFILE, RLIMIT_MEMLOCK, RLIMIT_AS = range(5, 10)
_NAME_WIDTH = 26


def getrlimit(resource: int, /) -> tuple[int, int]:
    with open("/proc/self/limits") as table:
        _, *rows = table
    if resource not in range(len(rows)):
        raise ValueError("invalid resource specified")
    soft, hard = (RLIM_INFINITY if it == "unlimited" else int(it) for it in rows[resource][_NAME_WIDTH:].split()[:2])
    return soft, hard


def setrlimit(resource: int, limits: Any, /) -> None:
    raise ValueError("dlr does not let scripts change the limits of its process")
