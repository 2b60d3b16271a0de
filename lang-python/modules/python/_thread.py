"""What the library needs of threads, in a scope that has only one."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    pass


def get_ident() -> int:
    return 1


class RLock:
    def __init__(self) -> None:
        self._depth = 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        self._depth += 1
        return True

    def release(self) -> None:
        if not self._depth:
            raise RuntimeError("cannot release un-acquired lock")
        self._depth -= 1

    __enter__ = acquire

    def __exit__(self, *exception: object) -> None:
        self.release()
