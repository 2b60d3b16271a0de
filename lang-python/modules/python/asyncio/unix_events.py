"""The event loop of `asyncio`, which has timers, tasks and threads, but no sockets or signals."""

from asyncio import base_events, events
from typing import Any

import _threads

__all__ = ("SelectorEventLoop", "EventLoop")


class _Sleeper:
    """Stands where a selector would, with nothing to wait for but the time and other threads."""

    is_woken = False

    def select(self, timeout: float | None) -> list[Any]:
        if timeout != 0 or _threads.others:
            _threads.wait(lambda: self.is_woken, timeout)
        self.is_woken = False
        return []


class EventLoop(base_events.BaseEventLoop):
    def __init__(self, selector: None = None) -> None:
        super().__init__()
        self._selector = _Sleeper()

    def _process_events(self, ready: list[Any]) -> None:
        """Nothing but callbacks is ever ready."""

    def _write_to_self(self) -> None:
        self._selector.is_woken = True


SelectorEventLoop = EventLoop


class _DefaultEventLoopPolicy(events._BaseDefaultEventLoopPolicy):
    _loop_factory = EventLoop
