"""dlr's importer in the terms of `importlib`, for scripts that use specs, loaders or `sys.meta_path`."""

import _imp
import sys
from importlib import _bootstrap, machinery
from typing import Any

_native: Any = _imp

path_hook = machinery.FileFinder.path_hook((machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES))


class LibraryLoader:
    @staticmethod
    def create_module(spec: object) -> None:
        return None

    @staticmethod
    def exec_module(module: Any) -> None:
        _native._run_library(module.__spec__.name, vars(module))

    @staticmethod
    def get_source(name: str) -> str | None:
        source = _native._library_source(name)
        return source and source.decode()

    @classmethod
    def get_code(cls, name: str) -> Any:
        return compile(cls.get_source(name) or "", _native._locate(name, None)[1] or name, "exec", dont_inherit=True)


class SourceFileLoader(machinery.SourceFileLoader):
    """Reads its module even where the host grants no other files."""

    def get_data(self, path: Any) -> Any:
        return _native._read_source(path) if path == self.path else super().get_data(path)


def _spec(name: str, is_library: bool, file: str | None, path: list[str] | None) -> Any:
    loader: Any = LibraryLoader if is_library else file and SourceFileLoader(name, file)
    spec = machinery.ModuleSpec(name, loader, origin=file or ("built-in" if is_library else None))
    spec.has_location = file is not None
    spec.submodule_search_locations = path
    return spec


class Finder:
    @staticmethod
    def find_spec(name: str, path: Any = None, target: object = None) -> Any:
        found = _native._locate(name, path)
        return found and _spec(name, *found)

    @staticmethod
    def invalidate_caches() -> None:
        machinery.PathFinder.invalidate_caches()

    @staticmethod
    def find_distributions(*args: Any, **keywords: Any) -> Any:
        return machinery.PathFinder.find_distributions(*args, **keywords)


def describe(names: dict[str, Any]) -> None:
    """Gives a module that the importer loaded its `__spec__` and `__loader__`."""
    file, path = names.get("__file__"), names.get("__path__")
    spec = _spec(names["__name__"], file.startswith("dlr:") if file else not path, file, path)
    names.setdefault("__spec__", spec)
    names.setdefault("__loader__", spec.loader)


def load_with_hooks(name: str, path: Any) -> Any:
    for finder in list(sys.meta_path):
        if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path)) is not None:
            return _bootstrap._load_unlocked(spec)  # type: ignore[attr-defined]
    return None
