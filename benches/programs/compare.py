#!/usr/bin/env python3
"""Times the programs beside this file on dlr and on its peers, checks that they print the same, and sorts by ratio."""

import argparse
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path


def race(commands: list[list[str]], program: Path, rounds: int) -> list[float]:
    """Returns each command's best wall-clock time over interleaved runs."""
    times: list[list[float]] = [[] for _ in commands]
    outputs = set()
    for _ in range(rounds):
        for command, samples in zip(commands, times, strict=True):
            start = time.perf_counter()
            outputs.add(subprocess.run([*command, str(program)], stdout=subprocess.PIPE, check=True).stdout)
            samples.append(time.perf_counter() - start)
    if len(outputs) > 1:
        sys.exit(f"{program.name} prints different things: {outputs}")
    return [min(samples) for samples in times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=["python", "ruby"])
    parser.add_argument("peers", nargs="+", help="commands, such as 'ruby --yjit'")
    parser.add_argument("--dlr", default="target/release/dlr")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    commands = [shlex.split(command) for command in [options.dlr, *options.peers]]
    rows = []
    for program in (Path(__file__).parent / options.language).glob("*.*"):
        ours, *theirs = race(commands, program, options.rounds)
        rows.append(([seconds / ours for seconds in theirs], ours, program.stem))
    print(f"{'':12}{'dlr s':>8}  then each peer's time over dlr's")
    for ratios, ours, name in sorted(rows):
        print(f"{name:12}{ours:8.3f}" + "".join(f"{ratio:8.2f}" for ratio in ratios))
    means = [statistics.geometric_mean(column) for column in zip(*(ratios for ratios, _, _ in rows), strict=True)]
    print(f"{'mean':20}" + "".join(f"{mean:8.2f}" for mean in means))


main()
