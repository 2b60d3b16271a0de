"""`importlib` imports this, and few scripts use it, so the work is in `_marshal`."""

from typing import Any

__all__ = ["version", "dump", "dumps", "load", "loads"]  # noqa: F822


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'marshal' has no attribute '{name}'")
    return getattr(__import__("_marshal"), name)
