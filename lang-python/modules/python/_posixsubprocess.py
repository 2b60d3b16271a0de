"""How `subprocess` starts a child."""

import posix
import sys
from typing import Any

_system: Any = posix


def fork_exec(
    arguments: Any, programs: Any, _closes: bool, kept: Any, directory: Any, environment: Any, *rest: Any
) -> int:
    stdin, _, _, stdout, _, stderr, _, error_pipe, _, starts_session, group, *identity, umask, prepare = rest
    if prepare or umask >= 0 or any(part is not None for part in identity) or set(kept) - {error_pipe}:
        raise NotImplementedError("a child cannot have preexec_fn, pass_fds, umask, user or groups")
    if directory is not None:
        posix.stat(directory)
    _system._flush_files()
    streams = [given if given >= 0 else number for number, given in enumerate([stdin, stdout, stderr])]
    variables = None if environment is None else [part for entry in environment for part in entry.split(b"=", 1)]
    program = next((program for program in programs if posix.access(program, posix.X_OK)), arguments[0])
    if sys.executable and program == sys.executable.encode(errors="surrogateescape"):
        arguments = [arguments[0], b"--python", *arguments[1:]]
    group = 0 if starts_session else None if group < 0 else group
    return int(_system._spawn(program, arguments, variables, directory, group, *streams))
