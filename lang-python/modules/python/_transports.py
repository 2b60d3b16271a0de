"""Pipes and child processes for `asyncio`."""

import os
import subprocess
from asyncio import base_subprocess, transports
from typing import Any

_READ_SIZE = 64 * 1024
# Descriptors block, but a pipe that is ready always has room for this much.
_WRITE_SIZE = 512
_LONGEST_PAUSE = 0.02


class _Pipe(transports.BaseTransport):
    _is_closing = _is_lost = False

    def _connect(self, loop: Any, pipe: Any, protocol: Any, waiter: Any) -> None:
        self._loop, self._pipe, self._number, self._protocol = loop, pipe, pipe.fileno(), protocol
        self._extra = {"pipe": pipe}
        loop.call_soon(protocol.connection_made, self)
        loop.call_soon(lambda: waiter.cancelled() or waiter.set_result(None))

    def _lose(self, error: OSError | None = None) -> None:
        if not self._is_lost:
            self._is_closing = self._is_lost = True
            self._loop.remove_reader(self._number)
            self._loop.remove_writer(self._number)
            self._pipe.close()
            self._loop.call_soon(self._protocol.connection_lost, error)

    def is_closing(self) -> bool:
        return self._is_closing

    def get_protocol(self) -> Any:
        return self._protocol

    def set_protocol(self, protocol: Any) -> None:
        self._protocol = protocol


class ReadPipe(_Pipe, transports.ReadTransport):
    def __init__(self, *parts: Any) -> None:
        self._connect(*parts)
        self.resume_reading()

    def _read(self) -> None:
        try:
            data = os.read(self._number, _READ_SIZE)
        except OSError as error:
            return self._lose(error)
        if data:
            self._protocol.data_received(data)
        else:
            self._loop.call_soon(self._protocol.eof_received)
            self._lose()

    def is_reading(self) -> bool:
        return not self._is_lost and self._number in self._loop._selector.readers

    def pause_reading(self) -> None:
        if not self._is_lost:
            self._loop.remove_reader(self._number)

    def resume_reading(self) -> None:
        if not self._is_lost:
            self._loop.add_reader(self._number, self._read)

    def close(self) -> None:
        self._lose()


class WritePipe(_Pipe, transports._FlowControlMixin):
    _maybe_pause_protocol: Any
    _maybe_resume_protocol: Any

    def __init__(self, loop: Any, *parts: Any) -> None:
        super().__init__(None, loop)
        self._connect(loop, *parts)
        self._pending = bytearray()

    def write(self, data: Any) -> None:
        if data and not self._is_closing:
            self._pending += data
            self._loop.add_writer(self._number, self._write)
            self._maybe_pause_protocol()

    def _write(self) -> None:
        try:
            del self._pending[: os.write(self._number, self._pending[:_WRITE_SIZE])]
        except OSError as error:
            return self._lose(error)
        if not self._pending:
            self._loop.remove_writer(self._number)
            if self._is_closing:
                self._lose()
        self._maybe_resume_protocol()

    def get_write_buffer_size(self) -> int:
        return len(self._pending)

    def can_write_eof(self) -> bool:
        return True

    def close(self) -> None:
        self._is_closing = True
        if not self._pending:
            self._lose()

    write_eof = close

    def abort(self) -> None:
        self._lose()


class Child(base_subprocess.BaseSubprocessTransport):
    _proc: Any
    _loop: Any

    def _start(self, args: Any, *rest: Any, **keywords: Any) -> None:
        self._proc = subprocess.Popen(args, **keywords)

    def watch(self, pause: float = 0.001) -> None:
        """The end of a child is a signal, which a script does not get, so this asks from time to time."""
        if (status := self._proc.poll()) is None:
            self._loop.call_later(pause, self.watch, min(2 * pause, _LONGEST_PAUSE))
            return
        self._process_exited(status)
        # Nothing else would find that its input has no reader.
        if isinstance(input := self.get_pipe_transport(0), WritePipe):
            input.close()
