"""Runs after `asyncio.events`. Nothing here can fork, so finding the running loop need not ask for the process's id."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    _running_loop: Any = ...


def _get_running_loop() -> Any:
    """Returns this thread's running event loop, or None."""
    return _running_loop.loop_pid[0]
