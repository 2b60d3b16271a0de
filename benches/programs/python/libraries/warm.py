"""Times a library's work once it is warm."""

import sys
import time
from collections.abc import Callable

WARM_UP_SECONDS = 2.0
TIMED_SECONDS = 0.5


def seconds_each(work: Callable[[], object], duration: float) -> float:
    start, runs = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < duration or not runs:
        work()
        runs += 1
    return elapsed / runs


def measure(work: Callable[[], object]) -> None:
    seconds_each(work, WARM_UP_SECONDS)
    print(work())
    print(f"seconds: {seconds_each(work, TIMED_SECONDS)}", file=sys.stderr)
