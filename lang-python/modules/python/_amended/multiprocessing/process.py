"""Runs after `multiprocessing.process`. Its pools of threads, its locks and its queues work without children."""

from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    BaseProcess: Any = ...


def _refuse(self: object) -> NoReturn:
    raise NotImplementedError("multiprocessing cannot start a process: dlr cannot fork")


BaseProcess.start = _refuse
