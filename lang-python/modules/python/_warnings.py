"""What the interpreter and `importlib` warn through. The filters are all in `_py_warnings`."""

from typing import Any


def warn(*args: Any, **keywords: Any) -> None:
    import warnings

    warnings.warn(*args, **keywords)  # noqa: B028


def warn_explicit(*args: Any, **keywords: Any) -> None:
    import warnings

    warnings.warn_explicit(*args, **keywords)


def _warn_unawaited(awaitable: Any, message: str) -> None:
    """The library's function also says where a coroutine was made. The warning is given even if that is broken."""
    import warnings

    has_warned = False
    try:
        if hasattr(awaitable, "cr_origin") and (describe := getattr(warnings, "_warn_unawaited_coroutine", None)):
            describe(awaitable)
            has_warned = True
    except RuntimeWarning:
        has_warned = True
        raise
    finally:
        if not has_warned:
            warnings.warn(message, RuntimeWarning, stacklevel=1)
