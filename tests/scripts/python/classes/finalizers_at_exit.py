import sys
from collections.abc import Iterator


class Noisy:
    def __del__(self) -> None:
        print("deleted", sys.is_finalizing())


def guarded() -> Iterator[int]:
    try:
        yield 1
    finally:
        print("closed")


survivor = Noisy()
suspended = guarded()
print(next(suspended), sys.is_finalizing())
