"""Runs after `codeop`, which expects CPython's parser to say when a console needs another line."""

import builtins
from typing import Any

_ALLOWS_INCOMPLETE_INPUT, _ONLY_TREE = 0x4000, 0x400


class _IncompleteInputError(SyntaxError):
    pass


def _could_go_on(source: str, error: SyntaxError) -> bool:
    """Whether more lines could mend `error`."""
    if error.msg.startswith("unterminated triple") or error.msg.endswith("was never closed"):
        return True
    lines = source.rstrip().split("\n")
    if lines[-1].endswith("\\") or lines == [""]:
        return True
    is_at_end = (error.lineno or 0, error.offset or 0) > (len(lines), len(lines[-1]))
    needs_block = error.msg.startswith(("expected an indented block", "expected 'except'"))
    return is_at_end and (needs_block or lines[-1].lstrip().startswith("@"))


def _is_incomplete(source: str, filename: str, mode: str) -> bool:
    try:
        tree = builtins.compile(source, filename, mode, _ONLY_TREE, True)
    except SyntaxError as error:
        return _could_go_on(source, error)
    # An empty line ends a block.
    is_open = mode == "single" and not source.endswith("\n")
    return is_open and any(hasattr(statement, "body") or hasattr(statement, "cases") for statement in tree.body[-1:])


def compile(source: str, filename: str, mode: str, flags: int = 0, dont_inherit: bool = False) -> Any:
    if flags & _ALLOWS_INCOMPLETE_INPUT and _is_incomplete(source, filename, mode):
        raise _IncompleteInputError("incomplete input")
    return builtins.compile(source, filename, mode, flags, dont_inherit)
