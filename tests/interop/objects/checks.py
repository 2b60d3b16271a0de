"""What the Python scripts check with, besides `assert`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def raises(expected: Any, action: Callable[[], object]) -> Any:
    try:
        action()
    except expected as error:
        return error
    raise AssertionError(f"no {expected} was raised")
