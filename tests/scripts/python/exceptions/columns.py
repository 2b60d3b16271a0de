import traceback
from collections.abc import Callable
from typing import Any

table: Any = {"a": {"b": None}}


class Refusing:
    def __iter__(self) -> Any:
        raise OSError("no elements")

    def __enter__(self) -> None:
        pass

    def __exit__(self, *details: object) -> None:
        raise OSError("no way out")


def subscripts() -> object:
    return table["a"]["b"]["c"]


def operators() -> object:
    return "é" + str(1 + 2 / 0 + 3)


def loops() -> object:
    return [element for element in Refusing()]


def contexts() -> None:
    with Refusing():
        pass


def assertions() -> None:
    assert len(table) > 1 and table, "too few"


def targets() -> None:
    first, table["z"]["y"] = 1, 2


def generators() -> Any:
    yield table.missing.attribute


def chains() -> object:
    # fmt: off
    return (
        table
        .get("a")
        .pop("z")
    )
    # fmt: on


failures: list[Callable[[], object]] = [subscripts, operators, loops, contexts, assertions, targets, chains]
for failure in [*failures, lambda: next(generators())]:
    for turn in range(40):
        try:
            failure()
        except Exception as error:
            if turn in (0, 39):
                shown = traceback.format_tb(error.__traceback__)[1:]
                print("".join(frame.split("\n", 1)[1] for frame in shown), end="")
