from dataclasses import asdict, dataclass, field, replace
from typing import ClassVar, Generic, NamedTuple, Optional, Protocol, TypeVar, runtime_checkable


@dataclass(order=True, frozen=True)
class Version:
    major: int
    minor: int = 0
    latest: ClassVar[int] = 3
@dataclass
class Package:
    name: str
    version: Optional[Version] = None
    tags: list[str] = field(default_factory=list, repr=False)
package = Package("dlr", Version(1))
print(package, asdict(package), Version(1) < Version(1, 2), replace(Version(1), minor=5), len({Version(1), Version(1)}), package == Package("dlr"))
try:
    package.version.major = 2
except AttributeError as error:
    print(error)
class Row(NamedTuple):
    key: str
    size: int = 1
@runtime_checkable
class Closeable(Protocol):
    def close(self): ...
T = TypeVar("T")
class Box(Generic[T]):
    def close(self): pass
print(Row("a"), isinstance(Box[int](), Closeable), isinstance(1, Closeable), dict[str, T][int], Optional[int])
