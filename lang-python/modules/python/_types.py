"""The built-in classes that have no name in `builtins`."""

import sys

from _generics import GenericAlias as GenericAlias
from _generics import Union

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class SimpleNamespace:
    __module__ = "types"

    def __init__(self, entries: Any = (), /, **keywords: object) -> None:
        self.__dict__.update(entries, **keywords)

    def __eq__(self, other: object) -> Any:
        return vars(self) == vars(other) if isinstance(other, SimpleNamespace) else NotImplemented

    def __repr__(self) -> str:
        name = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        return f"{name}({', '.join([f'{key}={value!r}' for key, value in vars(self).items()])})"


class _Sample:
    __slots__ = ("slot",)

    async def coroutine(self) -> None:
        pass

    async def generator(self) -> Any:
        yield


try:
    raise ValueError
except ValueError as _error:
    TracebackType = type(_error.__traceback__)

FunctionType = LambdaType = type(_Sample.coroutine)
CodeType = type(_Sample.coroutine.__code__)
MethodType = type(_Sample().coroutine)
GeneratorType = type(item for item in "")
CoroutineType = type(_Sample().coroutine())
AsyncGeneratorType = type(_Sample().generator())
BuiltinFunctionType = BuiltinMethodType = type(len)
MethodDescriptorType = WrapperDescriptorType = type(str.join)
MemberDescriptorType = type(vars(_Sample)["slot"])
GetSetDescriptorType = type(vars(type)["__name__"])
MappingProxyType = type(type.__dict__)
ModuleType = type(sys)
FrameType = type(sys._getframe())
UnionType = Union
EllipsisType = type(...)
NoneType = type(None)
NotImplementedType = type(NotImplemented)

__all__ = [name for name in globals() if name.endswith("Type")] + ["GenericAlias", "SimpleNamespace"]
