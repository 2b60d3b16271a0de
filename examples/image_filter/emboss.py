"""Lights the image from its top left corner."""

from typing import Protocol


class Image(Protocol):
    width: int
    height: int

    def get(self, x: int, y: int, channel: int) -> int: ...
    def set(self, x: int, y: int, channel: int, brightness: int) -> None: ...


def apply(source: Image, target: Image) -> None:
    for y in range(1, source.height - 1):
        for x in range(1, source.width - 1):
            for channel in range(3):
                slope = source.get(x + 1, y + 1, channel) - source.get(x - 1, y - 1, channel)
                target.set(x, y, channel, max(0, min(255, source.get(x, y, channel) + slope)))
