"""CPython's other name for `importlib._bootstrap_external`."""

import _imp

_imp._alias_bootstrap(__name__, "_bootstrap_external")  # type: ignore[attr-defined]
