"""The part of `time` that has to do with the calendar."""

import time
from typing import Any

import _records

_clock: Any = time
struct_time = _records.define(
    "time.struct_time", "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst", "tm_zone tm_gmtoff"
)
_STRUCT_TM_ITEMS = 11


def install(names: list[str]) -> None:
    for name in names:
        vars(time).setdefault(name, getattr(__import__("_calendar"), name))


def _whole(seconds: Any) -> int:
    if seconds != seconds:
        raise ValueError("Invalid value NaN (not a number)")
    seconds = time.time() if seconds is None else seconds
    return seconds.__floor__() if isinstance(seconds, float) else range(seconds).stop


def gmtime(seconds: float | None = None, /) -> Any:
    return struct_time(_clock._fields_at(_whole(seconds), False))


def localtime(seconds: float | None = None, /) -> Any:
    return struct_time(_clock._fields_at(_whole(seconds), True))


def _checked(moment: Any) -> Any:
    if not isinstance(moment, tuple) or len(moment) != 9:
        raise TypeError("Tuple or struct_time argument required")
    return moment


def mktime(moment: Any, /) -> float:
    return float(_clock._local_seconds(_checked(moment)[8], *moment[:6]))


def _zone() -> tuple[int, int, int, tuple[str, str]]:
    year = gmtime().tm_year
    seasons = [localtime(mktime((year, month, 1, 12, 0, 0, 0, 0, -1))) for month in (1, 7)]
    winter, summer = sorted(seasons, key=lambda season: season.tm_gmtoff)
    return (
        -winter.tm_gmtoff,
        -summer.tm_gmtoff,
        int(winter.tm_gmtoff != summer.tm_gmtoff),
        (winter.tm_zone, summer.tm_zone),
    )


timezone, altzone, daylight, tzname = _zone()


def tzset() -> None:
    _clock.timezone, _clock.altzone, _clock.daylight, _clock.tzname = _zone()


def strftime(format: str, moment: Any = ..., /) -> str:
    if not isinstance(format, str):
        raise TypeError(f"strftime() argument 1 must be str, not {type(format).__name__}")
    moment = localtime() if moment is ... else _checked(moment)
    name, offset, is_dst = getattr(moment, "tm_zone", None), getattr(moment, "tm_gmtoff", None) or 0, moment[8]
    name = name or ("" if is_dst < 0 else time.tzname[is_dst > 0])
    return str(_clock._format(format, name, None if is_dst < 0 else offset, *moment[:8]))


def asctime(moment: Any = ..., /) -> str:
    return strftime("%c", moment)


def ctime(seconds: float | None = None, /) -> str:
    return asctime(localtime(seconds))


def strptime(*args: str) -> Any:
    return __import__("_strptime")._strptime_time(*args)


def get_clock_info(name: str, /) -> Any:
    from types import SimpleNamespace

    if name not in ("time", "monotonic", "perf_counter", "process_time", "thread_time"):
        raise ValueError("unknown clock")
    return SimpleNamespace(adjustable=name == "time", implementation="dlr", monotonic=name != "time", resolution=1e-9)
