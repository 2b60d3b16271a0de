"""Waiting for pipes and files."""

import posix
import time
from collections.abc import Iterable
from typing import Any

import _threads

error = OSError
PIPE_BUF = 512


def select(readers: Iterable[Any], writers: Iterable[Any], others: object, timeout: float | None = None, /) -> Any:
    readers, writers = list(readers), list(writers)
    wanted = [[file if isinstance(file, int) else file.fileno() for file in files] for files in (readers, writers)]
    deadline = None if timeout is None else time.monotonic() + timeout
    while not (ready := posix._ready(*wanted, 0 if _threads.others else timeout)):  # type: ignore[attr-defined]
        if deadline is not None and (timeout := deadline - time.monotonic()) <= 0:
            break
        _threads.pause()
    count = len(readers)
    return [readers[at] for at in ready if at < count], [writers[at - count] for at in ready if at >= count], []
