"""`string` imports this for `Formatter`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def __getattr__(name: str) -> Any:
    if name.startswith("formatter_"):
        raise NotImplementedError("string.Formatter is not supported yet")
    raise AttributeError(f"module '_string' has no attribute {name!r}")
