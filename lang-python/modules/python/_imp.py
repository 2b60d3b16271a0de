"""What `importlib` asks of the interpreter. `_importers.Finder` does the finding, so nothing is frozen."""

import sys
from typing import Any

_BUILT_IN = sys.builtin_module_names

check_hash_based_pycs = "default"
pyc_magic_number_token = 0x0A0D0000


def acquire_lock() -> None:
    """A thread's turn does not end during an import, so the importer needs no lock."""


release_lock = acquire_lock


def lock_held() -> bool:
    return False


def extension_suffixes() -> list[str]:
    return []


def is_builtin(name: str) -> int:
    return -1 if name in _BUILT_IN else 0


def is_frozen(name: str) -> bool:
    return False


def find_frozen(name: str, *, withdata: bool = False) -> None:
    return None


def source_hash(key: int, source: bytes) -> bytes:
    """It only has to tell sources apart for one implementation's caches, so it need not be CPython's."""
    import _hashlib

    return _hashlib.new("sha256", b"%d %b" % (key, source)).digest()[:8]


def create_builtin(spec: Any) -> Any:
    return __import__(spec.name)


def exec_builtin(module: object) -> int:
    return 0


def create_dynamic(spec: Any, file: object = None) -> None:
    raise ImportError("dlr does not load C extensions", name=spec.name, path=spec.origin)


def _alias_bootstrap(alias: str, name: str) -> None:
    """While `importlib` is being imported it must find no such module, and so set up its own."""
    sys.modules[alias] = None  # type: ignore[assignment]
    import importlib

    if not hasattr(importlib, name):
        raise ImportError(f"importlib.{name} has not been set up", name=alias)
    sys.modules[alias] = getattr(importlib, name)


def _override_frozen_modules_for_tests(override: int) -> None:
    """There are none to turn on or off."""


def _fix_co_filename(code: object, path: str) -> None:
    """Code is never loaded from a cache, so its name is always right."""
