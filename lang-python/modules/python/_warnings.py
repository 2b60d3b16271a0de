"""What the interpreter and `importlib` warn through. The filters are all in `_py_warnings`."""

from typing import Any


def warn(*args: Any, **keywords: Any) -> None:
    import warnings

    warnings.warn(*args, **keywords)  # noqa: B028


def warn_explicit(*args: Any, **keywords: Any) -> None:
    import warnings

    warnings.warn_explicit(*args, **keywords)
