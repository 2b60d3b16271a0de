#!/usr/bin/env python3
"""Times the programs beside this file on dlr and on its peers, checks that they print the same, and sorts by ratio.

A program takes its scale as an argument. It is timed as a whole process, unless it ends its standard error with
"seconds: X". A peer is stopped after 15 seconds, and counts as having finished then. The result is a Markdown table.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SUFFIXES = {"python": ".py", "ruby": ".rb"}
SCALES = (1, 10)
PATIENCE_SECONDS = 15


class Row(NamedTuple):
    """Each peer's time over dlr's, for each scale in turn."""

    ratios: list[float]
    name: str
    seconds: list[float]


def run(command: list[str], environment: dict[str, str], patience: float | None) -> tuple[float, bytes | None]:
    with tempfile.TemporaryDirectory() as directory:
        start = time.perf_counter()
        try:
            result = subprocess.run(command, capture_output=True, cwd=directory, env=environment, timeout=patience)
        except subprocess.TimeoutExpired as expired:
            print(f"{shlex.join(command)} was stopped", file=sys.stderr)
            return expired.timeout, None
        seconds = time.perf_counter() - start
    if result.returncode:
        sys.exit(f"{shlex.join(command)} failed:\n{result.stderr.decode()}")
    _, label, reported = result.stderr.rpartition(b"seconds: ")
    return float(reported) if label else seconds, result.stdout


def race(commands: list[list[str]], arguments: list[str], environment: dict[str, str], rounds: int) -> list[float]:
    """Returns each command's best time over interleaved runs."""
    entrants = [(command + arguments, PATIENCE_SECONDS if place else None) for place, command in enumerate(commands)]
    runs = [[run(command, environment, patience) for command, patience in entrants] for _ in range(rounds)]
    if len(outputs := {output for results in runs for _, output in results} - {None}) > 1:
        sys.exit(f"{arguments} prints different things: {outputs}")
    return [min(seconds for seconds, _ in results) for results in zip(*runs, strict=True)]


def print_table(peers: list[str], scales: list[int], rows: list[Row]) -> None:
    def print_row(cells: list[str]) -> None:
        print("|", " | ".join(cells), "|")

    titles = [f"dlr at {scale}, s" for scale in scales] + [f"x {peer} at {scale}" for peer in peers for scale in scales]
    print_row(["Program", *titles])
    print("|---|" + "--:|" * len(titles))
    for row in sorted(rows):
        print_row([f"`{row.name}`", *(f"{time:.3f}" for time in row.seconds), *(f"{it:.2f}" for it in row.ratios)])
    means = map(statistics.geometric_mean, zip(*(row.ratios for row in rows), strict=True))
    print_row(["Geometric mean", *[""] * len(scales), *(f"{mean:.2f}" for mean in means)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=SUFFIXES)
    parser.add_argument("peers", nargs="+", metavar="NAME=COMMAND", help="such as 'YJIT=ruby --disable-gems --yjit'")
    parser.add_argument("--dlr", type=Path, default="target/release/dlr")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--scales", type=int, nargs="+", default=SCALES)
    parser.add_argument("--only", nargs="+", default=[""], metavar="PREFIX", help="of the programs' names")
    parser.add_argument("-I", dest="paths", action="append", default=[], help="where the real libraries are installed")
    options = parser.parse_args()

    peers = dict(peer.split("=", 1) for peer in options.peers)
    paths = [os.path.abspath(path) for path in options.paths]
    commands = [[str(options.dlr.resolve()), *(f"-I{path}" for path in paths)], *map(shlex.split, peers.values())]
    environment = os.environ | dict.fromkeys(["PYTHONPATH", "RUBYLIB"], os.pathsep.join(paths))
    root, rows = Path(__file__).resolve().parent / options.language, []
    for program in sorted(root.rglob("*" + SUFFIXES[options.language])):
        name = program.relative_to(root).with_suffix("").as_posix()
        is_available = paths or program.parent.name != "libraries"
        if name.startswith(tuple(options.only)) and is_available and program.stem != "warm":
            races = [race(commands, [str(program), str(n)], environment, options.rounds) for n in options.scales]
            ratios = [times[peer] / times[0] for peer in range(1, len(commands)) for times in races]
            rows.append(Row(ratios, name, [times[0] for times in races]))
    print_table(list(peers), options.scales, rows)


main()
