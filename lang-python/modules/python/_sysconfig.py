"""What `sysconfig` asks of the interpreter."""

from typing import Any


def config_vars() -> dict[str, Any]:
    return {"Py_GIL_DISABLED": 0, "Py_DEBUG": 0}
