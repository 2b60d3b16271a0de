"""Green threads. One runs until it waits or its turn ends; the main thread then runs the others in turn."""

import sys
import time
from collections.abc import Callable
from typing import Any

import _fibers

_clock: Any = time
# How often to look again at what only the system can say is ready.
POLLING_INTERVAL = 0.002


class Thread:
    def __init__(self, ident: int, function: Callable[[], None] | None) -> None:
        self.ident, self.stack = ident, function and _fibers.Stack(function)
        self.function, self.is_waiting = function, False
        self.is_ready: Callable[[], object] = lambda: True
        self.deadline: float | None = None
        # Its `contextvars.Context`, once it has one.
        self.context: Any = None

        # The tables, by thread, of the `_local` objects that it has used.
        self.tables: list[dict[int, Any]] = []

    def can_run(self) -> bool:
        return bool(self.is_ready()) or self.deadline is not None and time.monotonic() >= self.deadline


main = current = Thread(1, None)
others: list[Thread] = []
_last_ident = main.ident


def start(function: Callable[[], None]) -> Thread:
    global _last_ident

    def run() -> None:
        try:
            function()
        finally:
            others.remove(thread)

            for table in thread.tables:
                del table[thread.ident]

    _last_ident += 1
    others.append(thread := Thread(_last_ident, run))
    _fibers.start_turn(sys.getswitchinterval())
    return thread


def _run_others() -> bool:
    """Gives a turn to each that can use one, and says whether any could."""
    global current
    has_run = False
    for thread in others.copy():
        if thread in others and thread.can_run():
            current, has_run = thread, True
            try:
                thread.stack.resume()  # type: ignore[union-attr]
            finally:
                current = main
    return has_run


def end_turn(may_switch: bool, running: object) -> None:
    """`running` is the function of the innermost fiber, which may be another language's."""
    if others:
        _fibers.start_turn(sys.getswitchinterval())
        if may_switch and running is current.function and not current.is_waiting:
            wait(lambda: True, None)


def wait(is_ready: Callable[[], object], timeout: float | None) -> bool:
    """Lets the other threads run, at least once, until `is_ready` or the time is up."""
    thread = current
    thread.is_waiting = True
    try:
        return _wait(thread, is_ready, timeout)
    finally:
        thread.is_waiting = False


def _wait(thread: Thread, is_ready: Callable[[], object], timeout: float | None) -> bool:
    thread.is_ready, thread.deadline = is_ready, None if timeout is None else time.monotonic() + timeout
    deadline = thread.deadline
    if thread is not main:
        _fibers.suspend()
        return bool(is_ready())
    while True:
        has_run = _run_others()
        if is_ready():
            return True
        if deadline is not None and time.monotonic() >= deadline:
            return False
        if not has_run:
            deadlines = [it for it in [deadline, *(other.deadline for other in others)] if it is not None]
            if not deadlines:
                raise RuntimeError("deadlock: every thread is waiting for another")
            _clock._block(max(0.0, min(deadlines) - time.monotonic()))


def sleep(seconds: float) -> None:
    if others:
        wait(lambda: False, seconds)
    else:
        _clock._block(seconds)


def pause() -> bool:
    """For one that waits for the system. Returns false if there are no others, and so it may as well block."""
    if others:
        sleep(POLLING_INTERVAL)
    return bool(others)
