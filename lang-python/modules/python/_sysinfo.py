"""The attributes of `sys` that are made when they are first asked for."""

from typing import Any

import _records

# What the command line has set.
chosen_flags: dict[str, int] = {}
AsyncGeneratorHooks = _records.define("builtins.asyncgen_hooks", "firstiter finalizer")


def _version() -> Any:
    return _records.single("sys.version_info", major=3, minor=14, micro=0, releaselevel="final", serial=0)


def _implementation() -> Any:
    import sys

    version = sys.version_info
    return _namespace(
        name="dlr", version=version, hexversion=sys.hexversion, cache_tag=None, supports_isolated_interpreters=False
    )


def _flags() -> Any:
    visible = (
        "debug inspect interactive optimize dont_write_bytecode no_user_site no_site ignore_environment verbose "
        "bytes_warning quiet hash_randomization isolated dev_mode utf8_mode warn_default_encoding safe_path "
        "int_max_str_digits"
    )
    extras = "gil thread_inherit_context context_aware_warnings"
    values = dict.fromkeys(f"{visible} {extras}".split(), 0) | {"int_max_str_digits": 4300}
    values |= dict.fromkeys(["dont_write_bytecode", "no_user_site", "no_site", "hash_randomization", "utf8_mode"], 1)
    return _records.define("sys.flags", visible, extras)((values | chosen_flags).values())


def _floats() -> Any:
    largest = {"max": 1.7976931348623157e308, "max_exp": 1024, "max_10_exp": 308}
    smallest = {"min": 2.2250738585072014e-308, "min_exp": -1021, "min_10_exp": -307}
    precision = {"dig": 15, "mant_dig": 53, "epsilon": 2.0**-52, "radix": 2, "rounds": 1}
    return _records.single("sys.float_info", **largest, **smallest, **precision)


def _integers() -> Any:
    limits = {"default_max_str_digits": 4300, "str_digits_check_threshold": 640}
    return _records.single("sys.int_info", bits_per_digit=30, sizeof_digit=4, **limits)


def _hashes() -> Any:
    numbers = {"width": 64, "modulus": 2**61 - 1, "inf": 314159, "nan": 0, "imag": 1000003}
    return _records.single("sys.hash_info", **numbers, algorithm="foldhash", hash_bits=32, seed_bits=64, cutoff=0)


def _namespace(**members: object) -> Any:
    from _types import SimpleNamespace

    return SimpleNamespace(**members)


def _monitoring() -> Any:
    """`bdb`, and so `doctest`, need the names of the events."""

    def refuse(*args: object) -> None:
        raise NotImplementedError("monitoring is not supported")

    names = (
        "PY_START PY_RESUME PY_RETURN PY_YIELD CALL LINE INSTRUCTION JUMP BRANCH_LEFT BRANCH_RIGHT STOP_ITERATION "
        "RAISE EXCEPTION_HANDLED PY_UNWIND PY_THROW RERAISE C_RETURN C_RAISE BRANCH"
    )
    events = _namespace(NO_EVENTS=0, **{name: 1 << bit for bit, name in enumerate(names.split())})
    return _namespace(events=events, DEBUGGER_ID=0, get_tool=lambda tool: None, use_tool_id=refuse)


def _from(module: str, name: str, *args: object) -> Any:
    """What gives a member of a module, or the result of calling it if there are arguments."""

    def make() -> Any:
        member = getattr(__import__(module), name)
        return member(*args) if args else member

    return make


PENDING: dict[str, Any] = {
    "version_info": _version,
    "implementation": _implementation,
    "flags": _flags,
    "float_info": _floats,
    "int_info": _integers,
    "hash_info": _hashes,
    "thread_info": lambda: _records.single("sys.thread_info", name=None, lock=None, version=None),
    "orig_argv": lambda: ["dlr", *__import__("sys").argv],
    "builtin_module_names": _from("_imp", "_library_names", True),
    "stdlib_module_names": lambda: frozenset(_from("_imp", "_library_names", False)()),
    "meta_path": lambda: [_from("_importers", "Finder")()],
    "path_hooks": lambda: [_from("_importers", "path_hook")()],
    "path_importer_cache": dict,
    "monitoring": _monitoring,
    # This is about CPython's own compiler.
    "_jit": lambda: _namespace(is_available=bool, is_enabled=bool, is_active=bool),
}
# Each of these has a twin that keeps the original.
for _number, _name in enumerate(["stdin", "stdout", "stderr"]):
    PENDING[f"__{_name}__"] = _from("_io", "_standard_stream", _number)
for _name in ["displayhook", "excepthook", "unraisablehook", "breakpointhook"]:
    PENDING[f"__{_name}__"] = _from("_interactive", _name)
for _name in [name.strip("_") for name in PENDING if name.startswith("__")]:
    PENDING[_name] = lambda name=_name: getattr(__import__("sys"), f"__{name}__")


def define(namespace: dict[str, Any], name: str) -> Any:
    if name not in PENDING:
        raise AttributeError(f"module 'sys' has no attribute '{name}'")
    value = namespace.setdefault(name, PENDING[name]())
    PENDING.pop(name, None)
    return value
