import ast
import gc
import inspect
import sys
import warnings
from collections.abc import AsyncIterator
from typing import Any


async def forgotten() -> int:
    return 1


async def numbers() -> AsyncIterator[int]:
    yield 1


async def careful() -> int:
    return await forgotten() + await forgotten()


def finish(coroutine: Any) -> object:
    try:
        coroutine.send(None)
    except StopIteration as end:
        return end.value
    return "suspended"


def forget() -> None:
    forgotten()  # type: ignore[unused-coroutine]
    numbers().asend(None)  # type: ignore[attr-defined]
    forgotten().close()


with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    forget()
    print(finish(careful()))
    gc.collect()
print(sorted(str(warning.message) for warning in caught))

sys.set_coroutine_origin_tracking_depth(1)
tracked: Any = forgotten()
print([origin[1:] for origin in tracked.cr_origin], finish(tracked))

for source, mode in [("total = await careful()", "exec"), ("await careful() + total", "eval"), ("total", "eval")]:
    code = compile(source, "<cell>", mode, flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    print(finish(eval(code)) if code.co_flags & inspect.CO_COROUTINE else "does not await")
