"""Fills `corpus/` from `seeds.txt`, in which `\\xNN` is a byte, and from the script tests, cut into paragraphs."""

import re
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).parent


def write(target: str, inputs: Iterable[bytes]) -> None:
    folder = HERE / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    for index, text in enumerate(inputs):
        (folder / f"seed-{index}").write_bytes(text)


lines = (HERE / "seeds.txt").read_bytes().splitlines()
for language, extension in (("python", "py"), ("ruby", "rb")):
    write(f"{language}_parsers", (re.sub(rb"\\x(..)", lambda it: bytes([int(it[1], 16)]), line) for line in lines))
    scripts = sorted((HERE.parent / "tests/scripts" / language).rglob(f"*.{extension}"))
    write(f"{language}_source", (part for path in scripts for part in re.split(rb"\n\n+(?=\S)", path.read_bytes())))
