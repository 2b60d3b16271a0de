"""Python's objects. The first part has the same meaning in `ruby.rb` and `host.rs`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class Money:
    def __init__(self, cents: int) -> None:
        self.cents = cents
        self.label = "cash"

    def add(self, cents: int, times: int = 1) -> int:
        """Adds to it."""
        self.cents += cents * times
        return self.cents

    def is_zero(self) -> bool:
        return self.cents == 0

    def describe(self) -> str:
        return f"{self.cents} cents"

    def __add__(self, other: Money) -> Money:
        return Money(self.cents + other.cents)

    def __mul__(self, factor: int) -> Money:
        return Money(self.cents * factor)

    __rmul__ = __mul__

    def __neg__(self) -> Money:
        return Money(-self.cents)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Money) and self.cents == other.cents

    def __lt__(self, other: Money) -> bool:
        return self.cents < other.cents

    def __hash__(self) -> int:
        return self.cents

    def __str__(self) -> str:
        return f"${self.cents}"

    def __repr__(self) -> str:
        return f"Money({self.cents})"


class Shelf:
    def __init__(self) -> None:
        self._slots = [10, 20, 30]

    def __len__(self) -> int:
        return len(self._slots)

    def __getitem__(self, index: int) -> int:
        return self._slots[index]

    def __setitem__(self, index: int, value: int) -> None:
        self._slots[index] = value

    def __contains__(self, value: int) -> bool:
        return value in self._slots

    def __iter__(self) -> Iterator[int]:
        return iter(self._slots)


def echo(value: object) -> object:
    return value


def scalars() -> list[object]:
    return [None, True, 0, 2**64, 0.5]


def numbers() -> list[int]:
    return [3, 1, 2]


def prices() -> dict[str, int]:
    return {"tea": 3}


def pair() -> tuple[int, str]:
    return (1, "one")


def word() -> str:
    return "né"


def binary() -> bytes:
    return b"\xff"


def shout(text: str, suffix: str = "!") -> str:
    return text.upper() + suffix


def twice(value: int, block: Callable[[int], int]) -> int:
    return block(block(value))


def fail_with(kind: str) -> None:
    kinds = {"zero": ZeroDivisionError, "type": TypeError, "key": KeyError, "index": IndexError}
    raise {**kinds, "value": ValueError, "member": AttributeError, "other": OwnError}[kind]("no good")


# Only Python has these.


class OwnError(Exception):
    pass


class Anything:
    def __getattr__(self, name: str) -> str:
        return f"dynamic {name}"


class Shouting(list[str]):
    def __getitem__(self, index: Any) -> Any:
        return super().__getitem__(index).upper()

    def count(self, item: object = None) -> int:
        return -1


class Tally(dict[str, int]):
    def __missing__(self, key: str) -> int:
        return 0


class Session:
    def __init__(self) -> None:
        self.log: list[str] = []

    def squares(self) -> Iterator[int]:
        for number in range(1, 10**18):
            self.log.append("step")
            yield number * number

    def guard(self, action: Callable[[], object]) -> object:
        try:
            return action()
        except Exception as error:
            return error
        finally:
            self.log.append("finally")


def type_of(value: object) -> str:
    return "str" if isinstance(value, str) else type(value).__name__
