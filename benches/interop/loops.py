"""The same as `loops.rb`."""


class Counter:
    def __init__(self) -> None:
        self.count = 0

    def bump(self, step: int) -> int:
        self.count += step
        return step


def make_counter() -> Counter:
    return Counter()


def make_list() -> list[int]:
    return [1] * 1000


def call_method(counter: Counter, turns: int) -> int:
    total = 0
    for _ in range(turns):
        total += counter.bump(1)
    return total


def index_list(items: list[int], turns: int) -> int:
    total = 0
    for _ in range(turns // 1000):
        for index in range(len(items)):
            total += items[index]
    return total


def iterate_list(items: list[int], turns: int) -> int:
    total = 0
    for _ in range(turns // 1000):
        for item in items:
            total += item
    return total
