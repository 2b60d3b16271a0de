"""Small objects that are stored, and soon replaced."""

import sys

SCALE = int(sys.argv[1])


class Event:
    def __init__(self, number: int, tags: list[object]) -> None:
        self.number = number
        self.tags = tags


def main() -> None:
    window = [Event(0, []) for _ in range(64)]
    for n in range(300_000 * SCALE):
        window[n % 64] = Event(n, [n, (n, n + 0.5), {"n": n}])
    print(sum(event.number for event in window))


main()
