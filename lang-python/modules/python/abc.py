"""Abstract base classes."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Grows with each registration, which can change any class's answers.
_registrations = 0


def abstractmethod(function: Any) -> Any:
    """Marks a method that a class must override before it can have instances."""
    function.__isabstractmethod__ = True
    return function


def get_cache_token() -> int:
    return _registrations


def update_abstractmethods(cls: Any) -> Any:
    """Works out again which of the methods of `cls` are abstract."""
    inherited = [name for base in cls.__bases__ for name in getattr(base, "__abstractmethods__", ())]
    candidates = {name: getattr(cls, name, None) for name in inherited} | dict(cls.__dict__)
    cls.__abstractmethods__ = frozenset(
        [name for name, value in candidates.items() if getattr(value, "__isabstractmethod__", False)]
    )
    return cls


class ABCMeta(type):
    """The metaclass of classes that have abstract methods or virtual subclasses."""

    _abc_registry: list[type]
    _abc_answers: dict[type, tuple[int, bool]]

    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **keywords: Any) -> Any:
        cls = super().__new__(mcls, name, bases, namespace, **keywords)
        cls._abc_registry, cls._abc_answers = [], {}
        return update_abstractmethods(cls)

    def register(cls: Any, subclass: Any) -> Any:
        """Makes `subclass` count as a subclass, without inheriting anything."""
        global _registrations
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if not issubclass(subclass, cls):
            if issubclass(cls, subclass):
                raise RuntimeError("Refusing to create an inheritance cycle")
            vars(cls)["_abc_registry"].append(subclass)
            _registrations += 1
        return subclass

    def __instancecheck__(cls, instance: object) -> bool:
        # Another language's collections pass for lists and dicts without being of those classes.
        kind = type(instance)
        if kind.__module__ == "dlr":
            kind = list if isinstance(instance, list) else dict if isinstance(instance, dict) else kind
        return cls.__subclasscheck__(kind)

    def __subclasscheck__(cls: Any, subclass: type) -> bool:
        if not isinstance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        known = cls._abc_answers.get(subclass)
        if known is None or known[0] != _registrations:
            answer: Any = cls.__subclasshook__(subclass)
            if answer is NotImplemented:
                answer = cls in subclass.__mro__ or issubclass(
                    subclass, (*cls._abc_registry, *type.__subclasses__(cls))
                )
            known = cls._abc_answers[subclass] = (_registrations, bool(answer))
        return bool(known[1])


class ABC(metaclass=ABCMeta):  # noqa: B024
    """A base whose subclasses are abstract base classes."""

    __slots__ = ()
