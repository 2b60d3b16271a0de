"""The rest of `time`. What has to do with the calendar is in `_calendar`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    process_time_ns: Any = ...
    thread_time_ns: Any = ...


def process_time() -> float:
    return float(process_time_ns() / 1e9)


def thread_time() -> float:
    return float(thread_time_ns() / 1e9)


_ON_DEMAND = (
    "struct_time _STRUCT_TM_ITEMS gmtime localtime mktime asctime ctime strftime strptime tzset get_clock_info "
    "timezone altzone daylight tzname"
).split()
__all__ = [
    *"time time_ns monotonic monotonic_ns perf_counter perf_counter_ns sleep".split(),
    *"process_time process_time_ns thread_time thread_time_ns".split(),
    *_ON_DEMAND,
]


def __getattr__(name: str) -> Any:
    """Most scripts want only the clocks."""
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'time' has no attribute '{name}'")
    import _calendar

    _calendar.install(_ON_DEMAND)
    return getattr(_calendar, name)
