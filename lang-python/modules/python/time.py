"""The rest of `time`. What has to do with the calendar is in `_calendar`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    time_ns: Any = ...
    monotonic_ns: Any = ...
    process_time_ns: Any = ...
    thread_time_ns: Any = ...


def process_time() -> float:
    return float(process_time_ns() / 1e9)


def thread_time() -> float:
    return float(thread_time_ns() / 1e9)


CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID, CLOCK_THREAD_CPUTIME_ID = 0, 1, 2, 3


def clock_gettime_ns(clock: int, /) -> int:
    if clock not in range(4):
        raise OSError(22, "Invalid argument")
    return int((time_ns, monotonic_ns, process_time_ns, thread_time_ns)[clock]())


def clock_gettime(clock: int, /) -> float:
    return clock_gettime_ns(clock) / 1e9


_ON_DEMAND = (
    "struct_time _STRUCT_TM_ITEMS gmtime localtime mktime asctime ctime strftime strptime tzset get_clock_info "
    "timezone altzone daylight tzname"
).split()
__all__ = [
    *"time time_ns monotonic monotonic_ns perf_counter perf_counter_ns sleep".split(),
    *"process_time process_time_ns thread_time thread_time_ns".split(),
    *"clock_gettime clock_gettime_ns".split(),
    *"CLOCK_REALTIME CLOCK_MONOTONIC CLOCK_PROCESS_CPUTIME_ID CLOCK_THREAD_CPUTIME_ID".split(),
    *_ON_DEMAND,
]


def __dir__() -> list[str]:
    return sorted({*vars(__import__(__name__)), *_ON_DEMAND})


def __getattr__(name: str) -> Any:
    """Most scripts want only the clocks."""
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'time' has no attribute '{name}'")
    import _calendar

    _calendar.install(_ON_DEMAND)
    return getattr(_calendar, name)
