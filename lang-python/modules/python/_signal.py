"""Signals belong to the host's process. A script's handlers are recorded, and only `raise_signal` calls them."""

from typing import Any

SIG_DFL, SIG_IGN, NSIG = 0, 1, 65


def default_int_handler(number: int, frame: object, /) -> None:
    raise KeyboardInterrupt


_handlers: dict[int, Any] = {2: default_int_handler}


def getsignal(number: int, /) -> Any:
    if not 0 < number < NSIG:
        raise ValueError("signal number out of range")
    return _handlers.get(number, SIG_DFL)


def signal(number: int, handler: Any, /) -> Any:
    previous, _handlers[number] = getsignal(number), handler
    return previous


def valid_signals() -> set[int]:
    """The C library keeps 32 and 33 for itself."""
    return set(range(1, NSIG)) - {32, 33}


def raise_signal(number: int, /) -> None:
    if callable(handler := getsignal(number)):
        handler(number, None)
    elif handler != SIG_IGN:
        raise NotImplementedError("a script cannot signal the host's process")
