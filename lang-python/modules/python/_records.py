"""Tuples whose elements also have names, such as `sys.version_info` and `os.stat_result`."""

from collections.abc import Iterable
from typing import Any


class Record(tuple):
    """Fields beyond the `n_sequence_fields` are attributes only."""

    _names: tuple[str, ...] = ()
    n_sequence_fields = n_fields = n_unnamed_fields = 0

    def __new__(cls, sequence: Iterable[Any], dict: Any = ()) -> Any:
        values, least = tuple(sequence), cls.n_sequence_fields
        if not least <= len(values) <= cls.n_fields:
            raise TypeError(f"{cls._title()}() takes a {least}-sequence ({len(values)}-sequence given)")
        record = super().__new__(cls, values[:least])
        extras = vars(record)
        extras.update(zip(cls._names[least:], values[least:], strict=False))
        extras.update(dict)
        return record

    @classmethod
    def _title(cls) -> str:
        return f"{cls.__module__}.{cls.__name__}"

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"'{self._title()}' object attribute '{name}' is read-only")

    def __repr__(self) -> str:
        fields = [f"{name}={value!r}" for name, value in zip(self._names, self, strict=False)]
        return f"{self._title()}({', '.join(fields)})"

    def __reduce__(self) -> Any:
        return type(self), (tuple(self), dict(vars(self)))

    def __replace__(self, **changes: Any) -> Any:
        values = [changes.pop(name, getattr(self, name)) for name in self._names]
        if changes:
            raise TypeError(f"got unexpected field name(s): {list(changes)!r}")
        return type(self)(values)


def _item(index: int) -> property:
    return property(lambda record: record[index])


def define(title: str, fields: str, extras: str = "") -> Any:
    """A class of records. An extra field that has not been given is `None`."""
    module, _, name = title.rpartition(".")
    visible, hidden = tuple(fields.split()), tuple(extras.split())
    members: dict[str, Any] = {field: _item(at) for at, field in enumerate(visible)}
    members |= dict.fromkeys(hidden) | {"__module__": module, "__match_args__": visible, "_names": visible + hidden}
    return type(name, (Record,), members | {"n_sequence_fields": len(visible), "n_fields": len(visible + hidden)})


def single(title: str, **fields: Any) -> Any:
    """The one record of its class."""
    return define(title, " ".join(fields))(fields.values())
