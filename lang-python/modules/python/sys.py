"""The interpreter's own state. What few scripts need is in `_sysinfo`, and is made when it is first asked for."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    modules: dict[str, Any] = {}

_this = modules["sys"]
version = "3.14.0 (dlr) [Rust]"
prefix = exec_prefix = base_prefix = base_exec_prefix = abiflags = _framework = ""
platlibdir = "lib"
copyright = "The standard library is copyright the Python Software Foundation."
float_repr_style = "short"
dont_write_bytecode = True
pycache_prefix = _home = _stdlib_dir = None
warnoptions: list[str] = []
_xoptions: dict[str, str | bool] = {}
_recursion_limit = 1000
_switch_interval = 0.005
_asyncgen_hooks: tuple[Any, Any] = (None, None)
_audit_hooks: list[Any] = []


def __getattr__(name: str) -> Any:
    if name.startswith("__") and not name.startswith("__std") and not name.endswith("hook__"):
        raise AttributeError(f"module 'sys' has no attribute '{name}'")
    import _sysinfo

    return _sysinfo.define(vars(_this), name)


def __dir__() -> list[str]:
    import _sysinfo

    return sorted({*vars(_this), *_sysinfo.PENDING})


def getrecursionlimit() -> int:
    return _recursion_limit


def setrecursionlimit(limit: int, /) -> None:

    global _recursion_limit
    if range(limit).stop < 1:
        raise ValueError("recursion limit must be greater or equal than 1")
    if limit < _recursion_limit and _this._getframemodulename(limit - 1) is not None:
        raise RecursionError(f"cannot set the recursion limit to {limit} at this recursion depth: the limit is too low")
    _recursion_limit = limit


def getswitchinterval() -> float:
    return _switch_interval


def setswitchinterval(interval: float, /) -> None:
    global _switch_interval
    if interval <= 0:
        raise ValueError("switch interval must be strictly positive")
    _switch_interval = interval


def getdefaultencoding() -> str:
    return "utf-8"


def getfilesystemencoding() -> str:
    return "utf-8"


def getfilesystemencodeerrors() -> str:
    return "surrogateescape"


def getsizeof(object: Any, default: Any = None) -> int:
    kind: Any = type(object)
    return int(kind.__sizeof__(object))


def _is_gil_enabled() -> bool:
    return True


def gettrace() -> None:
    return None


def settrace(function: object, /) -> None:
    if function is not None:
        raise NotImplementedError("tracing and profiling functions are not supported")


getprofile, setprofile = gettrace, settrace


def addaudithook(hook: Any) -> None:
    """The hook sees the events of library code, but not those of built-in functions."""
    _audit_hooks.append(hook)


def audit(event: str, /, *args: object) -> None:
    for hook in _audit_hooks:
        hook(event, args)


def get_asyncgen_hooks() -> Any:
    import _sysinfo

    return _sysinfo.AsyncGeneratorHooks(_asyncgen_hooks)


def set_asyncgen_hooks(firstiter: Any = ..., finalizer: Any = ...) -> None:
    global _asyncgen_hooks
    first, last = _asyncgen_hooks
    hooks = (first if firstiter is ... else firstiter, last if finalizer is ... else finalizer)
    if not all(hook is None or callable(hook) for hook in hooks):
        raise TypeError("callable hooks expected")
    _asyncgen_hooks = hooks
