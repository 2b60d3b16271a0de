"""Exception groups, and what `except*` does with them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class BaseExceptionGroup(BaseException):
    __module__ = "builtins"
    message: str
    exceptions: tuple[BaseException, ...]

    def __new__(cls, message: str, exceptions: Iterable[BaseException], /) -> Any:
        members = tuple(exceptions)
        if not members:
            raise ValueError("second argument (exceptions) must be a non-empty sequence")
        for index, member in enumerate(members):
            if not isinstance(member, BaseException):
                raise ValueError(f"Item {index} of second argument (exceptions) is not an exception")
        are_ordinary = all(isinstance(member, Exception) for member in members)
        if issubclass(cls, Exception) and not are_ordinary:
            raise TypeError("Cannot nest BaseExceptions in an ExceptionGroup")
        group = super().__new__(ExceptionGroup if cls is BaseExceptionGroup and are_ordinary else cls)
        group.message, group.exceptions = message, members
        return group

    def __str__(self) -> str:
        return f"{self.message} ({len(self.exceptions)} sub-exception{'s' * (len(self.exceptions) > 1)})"

    def derive(self, exceptions: list[BaseException]) -> Any:
        return BaseExceptionGroup(self.message, exceptions)

    def split(self, condition: Any) -> tuple[Any, Any]:
        if isinstance(self, condition) if isinstance(condition, (type, tuple)) else condition(self):
            return self, None
        if not isinstance(self, BaseExceptionGroup):
            return None, self
        halves = [BaseExceptionGroup.split(member, condition) for member in self.exceptions]  # type: ignore[arg-type]
        return self._part([half[0] for half in halves]), self._part([half[1] for half in halves])

    def subgroup(self, condition: Any) -> Any:
        return self.split(condition)[0]

    def _part(self, members: list[Any]) -> Any:
        if not (members := [member for member in members if member is not None]):
            return None
        part = self.derive(members).with_traceback(self.__traceback__)
        part.__cause__, part.__context__ = self.__cause__, self.__context__
        for note in getattr(self, "__notes__", ()):
            part.add_note(note)
        return part


class ExceptionGroup(BaseExceptionGroup, Exception):
    __module__ = "builtins"


def _leaves(error: Any) -> list[BaseException]:
    is_group = isinstance(error, BaseExceptionGroup)
    return [leaf for member in error.exceptions for leaf in _leaves(member)] if is_group else [error]


class Split:
    """The progress of one `try` statement through its `except*` clauses."""

    def __init__(self, caught: Any) -> None:
        self.caught = self.rest = caught
        self.reraised: list[BaseException] = []
        self.raised: list[BaseException] = []

    def take(self, classes: Any) -> Any:
        if self.rest is None:
            return None
        part, self.rest = BaseExceptionGroup.split(self.rest, classes)
        return part if part is None or isinstance(part, BaseExceptionGroup) else BaseExceptionGroup("", (part,))

    def gather(self, part: BaseException, raised: BaseException) -> None:
        is_reraise = raised is part and isinstance(self.caught, BaseExceptionGroup)
        (self.reraised if is_reraise else self.raised).append(raised)

    def finish(self) -> Any:
        if self.reraised:
            kept = {id(leaf) for part in [*self.reraised, self.rest] for leaf in _leaves(part)}
            self.rest = self.caught.subgroup(lambda error: id(error) in kept)
        errors = self.raised + ([] if self.rest is None else [self.rest])
        return BaseExceptionGroup("", errors) if len(errors) > 1 else errors[0] if errors else None
