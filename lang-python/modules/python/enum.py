"""Enumerations."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class auto:
    """Stands for the next value."""


def _is_member(name: str, value: object) -> bool:
    is_reserved = name.startswith("_") and (name.endswith("_") or "__" in name)
    return not is_reserved and not hasattr(type(value), "__get__")


class _Body(dict):
    """A class body's namespace, which gives `auto()` its value at once so that later lines can use it."""

    def __init__(self, generate: Any) -> None:
        self.generate = generate
        self.members: dict[str, Any] = {}

    def __setitem__(self, name: str, value: object) -> None:
        if name in self.members:
            raise TypeError(f"{name!r} already defined as {self[name]!r}")
        if name == "_generate_next_value_":
            self.generate = value
        if _is_member(name, value):
            if isinstance(value, auto):
                value = self.generate(name, 1, len(self.members), list(self.members.values()))
            self.members[name] = value
        super().__setitem__(name, value)


class EnumType(type):
    """The metaclass of enumerations."""

    _member_map_: dict[str, Any]
    _member_names_: list[str]
    _value2member_map_: dict[Any, Any]

    @classmethod
    def __prepare__(mcls, name: str, bases: tuple[type, ...], /, **keywords: Any) -> _Body:
        for base in bases:
            if getattr(base, "_member_names_", None):
                raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
        return _Body(getattr(bases[-1], "_generate_next_value_", None) if bases else None)

    def __new__(mcls, name: str, bases: tuple[type, ...], body: _Body, /, **keywords: Any) -> Any:
        attributes = {key: value for key, value in body.items() if key not in body.members}
        attributes.update(_member_map_={}, _member_names_=[], _value2member_map_={})
        cls = super().__new__(mcls, name, bases, attributes, **keywords)
        for key, value in body.members.items():
            cls._add_member(key, value)
        return cls

    def _add_member(cls: Any, name: str, value: Any) -> None:
        args = value if isinstance(value, tuple) else (value,)
        is_plain = cls.__new__ is object.__new__
        member = object.__new__(cls) if is_plain else cls.__new__(cls, *args)
        if not hasattr(member, "_value_"):
            data_types = [base for base in cls.__mro__ if not isinstance(base, EnumType) and "__new__" in base.__dict__]
            member._value_ = value if is_plain else data_types[0](*args)
        member._name_ = name
        if cls.__init__ is not object.__init__:
            member.__init__(*args)
        member = cls._find(member._value_, member)
        if member._name_ == name:
            cls._member_names_.append(name)
            if member._value_.__hash__ is not None:
                cls._value2member_map_[member._value_] = member
        setattr(cls, name, member)
        cls._member_map_[name] = member

    def _find(cls, value: object, default: object) -> Any:
        try:
            return cls._value2member_map_.get(value, default)
        except TypeError:
            return next((member for member in cls._member_map_.values() if member._value_ == value), default)

    def __call__(cls: Any, value: Any, *more: Any) -> Any:
        """Finds the member with a value; or, given a name and members, makes an enumeration."""
        if more and not cls._member_map_:
            return cls._derive(value, *more)
        value = (value, *more) if more else value
        member = value if type(value) is cls else cls._find(value, None)
        member = cls._missing_(value) if member is None else member
        if member is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        return member

    def _derive(cls, name: str, members: Any) -> Any:
        members = members.replace(",", " ").split() if isinstance(members, str) else members
        body = type(cls).__prepare__(name, (cls,))
        for entry in members.items() if isinstance(members, dict) else members:
            key, value = (entry, auto()) if isinstance(entry, str) else entry
            body[key] = value
        return type(cls)(name, (cls,), body)

    @property
    def __members__(cls) -> Any:
        proxy: Any = type(type.__dict__)
        return proxy(cls._member_map_)

    def __iter__(cls) -> Iterator[Any]:
        return (cls._member_map_[name] for name in cls._member_names_)

    def __reversed__(cls) -> Iterator[Any]:
        return reversed(list(cls))

    def __len__(cls) -> int:
        return len(list(iter(cls)))

    def __bool__(cls) -> bool:
        return True

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    def __contains__(cls, value: object) -> bool:
        return isinstance(value, cls) or cls._find(value, None) is not None

    def __setattr__(cls, name: str, value: object) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __repr__(cls) -> str:
        return f"<{'flag' if issubclass(cls, Flag) else 'enum'} {cls.__name__!r}>"


EnumMeta = EnumType


class Enum(metaclass=EnumType):
    """A set of named constants."""

    _name_: Any
    _value_: Any

    @property
    def name(self) -> Any:
        return self._name_

    @property
    def value(self) -> Any:
        return self._value_

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return max(last_values) + 1 if last_values else start

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    def __init_subclass__(cls, **keywords: Any) -> None:
        """A mixed-in type such as `str` comes first among the bases, but must not decide how members are shown."""
        super().__init_subclass__(**keywords)
        for name in ("__repr__", "__str__", "__format__"):
            owners = [base for base in cls.__mro__ if name in base.__dict__ and base.__module__ != "builtins"]
            setattr(cls, name, owners[0].__dict__[name])

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __deepcopy__(self, memo: object) -> Enum:
        return self

    def __copy__(self) -> Enum:
        return self


class ReprEnum(Enum):
    """Members are shown to users as their values are."""

    def __str__(self) -> str:
        return str(self._value_)

    def __format__(self, spec: str) -> str:
        return format(self._value_, spec)


class IntEnum(int, ReprEnum):
    """Members are also integers."""


class StrEnum(str, ReprEnum):
    """Members are also strings."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return name.lower()


class _FlagType(EnumType):
    def __iter__(cls) -> Iterator[Any]:
        return (member for member in super().__iter__() if member._value_.bit_count() == 1)


class Flag(Enum, metaclass=_FlagType):
    """Members are bits, which the bitwise operators combine."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return 1 << max(last_values).bit_length() if last_values else start

    @classmethod
    def _missing_(cls: Any, value: Any) -> Any:
        if not isinstance(value, int):
            return None
        parts = [member for member in cls if member._value_ & value]
        names = [member._name_ for member in parts]
        if unknown := value - sum(member._value_ for member in parts):
            if not issubclass(cls, int):
                return None
            names += [str(unknown)] if names else []
        combination = int.__new__(cls, value) if issubclass(cls, int) else object.__new__(cls)
        vars(combination).update(_value_=value, _name_="|".join(names) or None)
        return cls._value2member_map_.setdefault(value, combination)

    def _combine(self, other: Any, operation: str) -> Any:
        cls: Any = type(self)
        if isinstance(other, cls) or (isinstance(self, int) and isinstance(other, int)):
            return cls(getattr(self._value_, operation)(getattr(other, "_value_", other)))
        return NotImplemented

    def __or__(self, other: Any) -> Any:
        return self._combine(other, "__or__")

    def __and__(self, other: Any) -> Any:
        return self._combine(other, "__and__")

    def __xor__(self, other: Any) -> Any:
        return self._combine(other, "__xor__")

    def __invert__(self) -> Any:
        cls: Any = type(self)
        return cls(sum(member._value_ for member in cls) & ~self._value_)

    def __contains__(self, other: Flag) -> bool:
        return bool(other._value_ & self._value_ == other._value_)

    def __iter__(self) -> Iterator[Any]:
        return (member for member in _FlagType.__iter__(type(self)) if member in self)

    def __len__(self) -> int:
        return int(self._value_.bit_count())

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __repr__(self) -> str:
        return super().__repr__() if self._name_ else f"<{type(self).__name__}: {self._value_!r}>"

    def __str__(self) -> str:
        return super().__str__() if self._name_ else f"{type(self).__name__}({self._value_!r})"


class IntFlag(int, ReprEnum, Flag):
    """Members are bits, and also integers."""

    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__
    __invert__ = Flag.__invert__
    __repr__ = Flag.__repr__


def unique(enumeration: Any) -> Any:
    """Refuses an enumeration that has aliases."""
    aliases = [f"{name} -> {member.name}" for name, member in enumeration.__members__.items() if name != member.name]
    if aliases:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration
