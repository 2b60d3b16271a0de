"""Objects that decide their members as they are asked."""

import sys
from typing import Any

SCALE = int(sys.argv[1])


class Settings:
    def __init__(self, values: dict[str, int]) -> None:
        self.values = values

    def __getattr__(self, name: str) -> int:
        try:
            return self.values[name]
        except KeyError:
            raise AttributeError(name) from None


class Proxy:
    def __init__(self, target: object) -> None:
        self.target = target

    def __getattr__(self, name: str) -> Any:
        return getattr(self.target, name)


def main() -> None:
    settings, text, total = Settings({"width": 3, "height": 4}), Proxy("abc"), 0
    for n in range(150_000 * SCALE):
        total += settings.width * settings.height + text.index("c")
        if n % 4 == 0:
            total += hasattr(settings, "depth")
    print(total)


main()
