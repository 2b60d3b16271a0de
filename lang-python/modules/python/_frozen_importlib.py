"""CPython's other name for `importlib._bootstrap`."""

import _imp

_imp._alias_bootstrap(__name__, "_bootstrap")  # type: ignore[attr-defined]
