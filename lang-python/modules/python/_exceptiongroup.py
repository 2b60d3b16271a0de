"""Exception groups, and what `except*` does with them."""

from typing import Any


class BaseExceptionGroup(BaseException):
    """Several unrelated exceptions."""

    __module__ = "builtins"
    __slots__ = ("_message", "_members", "_shown")
    _message: str
    _members: tuple[Any, ...]
    _shown: str | None
    message = property(lambda self: self._message)
    exceptions = property(lambda self: self._members)

    def __new__(cls, *args: Any, **keywords: object) -> Any:
        if len(args) != 2:
            raise TypeError(f"BaseExceptionGroup.__new__() takes exactly 2 arguments ({len(args)} given)")
        message, given = args
        if not isinstance(message, str):
            raise TypeError(f"BaseExceptionGroup.__new__() argument 1 must be str, not {type(message).__name__}")
        if isinstance(given, dict) or not hasattr(type(given), "__getitem__"):
            raise TypeError("second argument (exceptions) must be a sequence")
        shown = None if isinstance(given, (list, tuple)) else repr(given)
        if not (members := tuple(given)):
            raise ValueError("second argument (exceptions) must be a non-empty sequence")
        for index, member in enumerate(members):
            if not isinstance(member, BaseException):
                raise ValueError(f"Item {index} of second argument (exceptions) is not an exception")
        are_ordinary = all(isinstance(member, Exception) for member in members)
        if issubclass(cls, Exception) and not are_ordinary:
            name = "an ExceptionGroup" if cls is ExceptionGroup else f"'{cls.__name__}'"
            raise TypeError(f"Cannot nest BaseExceptions in {name}")
        group = super().__new__(ExceptionGroup if cls is BaseExceptionGroup and are_ordinary else cls, *args)
        group._message, group._members, group._shown = message, members, shown
        return group

    def __class_getitem__(cls, arguments: object) -> Any:
        from _generics import GenericAlias

        return GenericAlias(cls, arguments)

    def __str__(self) -> str:
        return f"{self._message} ({len(self._members)} sub-exception{'s' * (len(self._members) > 1)})"

    def __repr__(self) -> str:
        is_list = len(self.args) == 2 and isinstance(self.args[1], list)
        shown = self._shown or repr(list(self._members) if is_list else self._members)
        return f"{type(self).__name__}({self._message!r}, {shown})"

    def derive(self, exceptions: list[BaseException], /) -> Any:
        return BaseExceptionGroup(self._message, exceptions)

    def split(self, condition: Any, /) -> tuple[Any, Any]:
        return _divide(self, _test_for(condition), True)

    def subgroup(self, condition: Any, /) -> Any:
        return _divide(self, _test_for(condition), False)[0]


class ExceptionGroup(BaseExceptionGroup, Exception):
    __module__ = "builtins"


def _are_exception_classes(classes: object) -> bool:
    members = classes if isinstance(classes, tuple) else (classes,)
    return all(isinstance(member, type) and issubclass(member, BaseException) for member in members)


def _test_for(condition: Any) -> Any:
    if _are_exception_classes(condition):
        return lambda error: isinstance(error, condition)
    if isinstance(condition, type) or not callable(condition):
        raise TypeError("expected an exception type, a tuple of exception types, or a callable (other than a class)")
    return condition


def _divide(error: Any, test: Any, wants_rest: bool) -> tuple[Any, Any]:
    if test(error):
        return error, None
    if not isinstance(error, BaseExceptionGroup):
        return None, error if wants_rest else None
    halves = [_divide(member, test, wants_rest) for member in error._members]
    return _part(error, [half[0] for half in halves]), _part(error, [half[1] for half in halves])


def _part(group: BaseExceptionGroup, members: list[Any]) -> Any:
    if not (members := [member for member in members if member is not None]):
        return None
    if not isinstance(part := group.derive(members), BaseExceptionGroup):
        raise TypeError("derive must return an instance of BaseExceptionGroup")
    part.__traceback__, part.__context__, part.__cause__ = group.__traceback__, group.__context__, group.__cause__
    if hasattr(type(notes := getattr(group, "__notes__", None)), "__getitem__"):
        part.__notes__ = list(notes)  # type: ignore[arg-type]
    return part


def _leaves(error: Any) -> list[BaseException]:
    is_group = isinstance(error, BaseExceptionGroup)
    return [leaf for member in error._members for leaf in _leaves(member)] if is_group else [error]


class Split:
    """The progress of one `try` statement through its `except*` clauses."""

    def __init__(self, caught: Any) -> None:
        self.caught = self.rest = caught
        self.reraised: list[BaseException] = []
        self.raised: list[BaseException] = []

    def take(self, classes: Any) -> Any:
        if not _are_exception_classes(classes):
            raise TypeError("catching classes that do not inherit from BaseException is not allowed")
        if any(issubclass(it, BaseExceptionGroup) for it in (classes if isinstance(classes, tuple) else [classes])):
            raise TypeError("catching ExceptionGroups with except* is not allowed. Use except instead.")
        rest = self.rest
        if isinstance(rest, classes):
            self.rest = None
            is_group = isinstance(rest, BaseExceptionGroup)
            return rest if is_group else BaseExceptionGroup("", (rest,)).with_traceback(rest.__traceback__)
        if not isinstance(rest, BaseExceptionGroup):
            return None
        halves, name = rest.split(classes), type(rest).__name__
        if not isinstance(halves, tuple):
            raise TypeError(f"{name}.split must return a tuple, not {type(halves).__name__}")
        if len(halves) < 2:
            raise TypeError(f"{name}.split must return a 2-tuple, got tuple of size {len(halves)}")
        self.rest = rest if halves[0] is None else halves[1]
        return halves[0]

    def gather(self, part: BaseException, raised: BaseException) -> None:
        is_reraise = raised is part and isinstance(self.caught, BaseExceptionGroup)
        (self.reraised if is_reraise else self.raised).append(raised)

    def finish(self) -> Any:
        if self.reraised:
            kept = {id(leaf) for part in [*self.reraised, self.rest] for leaf in _leaves(part)}
            self.rest = _divide(self.caught, lambda error: id(error) in kept, False)[0]
        errors = self.raised + ([] if self.rest is None else [self.rest])
        return BaseExceptionGroup("", errors) if len(errors) > 1 else errors[0] if errors else None
