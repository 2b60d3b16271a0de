"""The part of `time` that has to do with the calendar. Formatting is that of the C locale."""

import time
from typing import Any

import _records

_clock: Any = time
struct_time = _records.define(
    "time.struct_time", "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst", "tm_zone tm_gmtoff"
)
_STRUCT_TM_ITEMS = 11
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_MONTHS = "January February March April May June July August September October November December".split()
_COMPOUND = {
    "c": "%a %b %e %H:%M:%S %Y",
    "D": "%m/%d/%y",
    "x": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "T": "%H:%M:%S",
    "X": "%H:%M:%S",
    "R": "%H:%M",
    "r": "%I:%M:%S %p",
    "h": "%b",
}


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


def _normalized(moment: Any) -> Any:
    year, month, day, hour, minute, second, weekday, yearday, is_dst = [range(part).stop for part in _checked(moment)]
    limits = [("month", month, 12), ("day of month", day, 31), ("hour", hour, 23), ("minute", minute, 59)]
    for name, value, most in [*limits, ("seconds", second, 61), ("day of year", yearday, 366)]:
        if not 0 <= value <= most:
            raise ValueError(f"{name} out of range")
    zone = [getattr(moment, "tm_zone", None), getattr(moment, "tm_gmtoff", None)]
    return struct_time([year, month or 1, day or 1, hour, minute, second, weekday % 7, yearday or 1, is_dst, *zone])


def _iso_week(moment: Any) -> tuple[int, int]:
    def length(year: int) -> int:
        return 365 + (year % 4 == 0 and (year % 100 != 0 or year % 400 == 0))

    year, thursday = moment.tm_year, moment.tm_yday - moment.tm_wday + 3
    if thursday < 1:
        return year - 1, (thursday + length(year - 1) + 6) // 7
    return (year + 1, 1) if thursday > length(year) else (year, (thursday + 6) // 7)


def _offset(moment: Any) -> str:
    offset = moment.tm_gmtoff or 0
    return (
        ""
        if moment.tm_isdst < 0
        else f"{'-' if offset < 0 else '+'}{abs(offset) // 3600:02}{abs(offset) // 60 % 60:02}"
    )


# A number comes with its width and what pads it.
_FIELDS: dict[str, Any] = {
    "a": lambda it: _DAYS[it.tm_wday][:3],
    "A": lambda it: _DAYS[it.tm_wday],
    "b": lambda it: _MONTHS[it.tm_mon - 1][:3],
    "B": lambda it: _MONTHS[it.tm_mon - 1],
    "C": lambda it: (it.tm_year // 100, 2, "0"),
    "d": lambda it: (it.tm_mday, 2, "0"),
    "e": lambda it: (it.tm_mday, 2, " "),
    "g": lambda it: (_iso_week(it)[0] % 100, 2, "0"),
    "G": lambda it: (_iso_week(it)[0], 1, "0"),
    "H": lambda it: (it.tm_hour, 2, "0"),
    "I": lambda it: (it.tm_hour % 12 or 12, 2, "0"),
    "j": lambda it: (it.tm_yday, 3, "0"),
    "k": lambda it: (it.tm_hour, 2, " "),
    "l": lambda it: (it.tm_hour % 12 or 12, 2, " "),
    "m": lambda it: (it.tm_mon, 2, "0"),
    "M": lambda it: (it.tm_min, 2, "0"),
    "n": lambda it: "\n",
    "p": lambda it: "PM" if it.tm_hour >= 12 else "AM",
    "P": lambda it: "pm" if it.tm_hour >= 12 else "am",
    "s": lambda it: (int(mktime(it)), 1, "0"),
    "S": lambda it: (it.tm_sec, 2, "0"),
    "t": lambda it: "\t",
    "u": lambda it: (it.tm_wday + 1, 1, "0"),
    "U": lambda it: ((it.tm_yday + 6 - (it.tm_wday + 1) % 7) // 7, 2, "0"),
    "V": lambda it: (_iso_week(it)[1], 2, "0"),
    "w": lambda it: ((it.tm_wday + 1) % 7, 1, "0"),
    "W": lambda it: ((it.tm_yday + 6 - it.tm_wday) // 7, 2, "0"),
    "y": lambda it: (it.tm_year % 100, 2, "0"),
    "Y": lambda it: (it.tm_year, 1, "0"),
    "z": _offset,
    "Z": lambda it: it.tm_zone or ("" if it.tm_isdst < 0 else time.tzname[it.tm_isdst > 0]),
    "%": lambda it: "%",
}


def _field(code: str, modifiers: str, moment: Any) -> str:
    value = _format(_COMPOUND[code], moment) if code in _COMPOUND else _FIELDS[code](moment)
    text, width, fill = value if isinstance(value, tuple) else (value, 0, " ")
    flags = modifiers.rstrip("EO").rstrip("123456789")
    width = 0 if "-" in flags else int(modifiers.rstrip("EO")[len(flags) :] or width)
    text = str(text).rjust(width, " " if "_" in flags else "0" if "0" in flags else fill)
    return text.upper() if "^" in flags else text


def _format(template: str, moment: Any) -> str:
    parts = []
    while "%" in template:
        plain, _, rest = template.partition("%")
        body = rest.lstrip("-_^#0123456789").removeprefix("E").removeprefix("O")
        code, modifiers, template = body[:1], rest[: len(rest) - len(body)], body[1:]
        parts += [
            plain,
            _field(code, modifiers, moment) if code in _FIELDS or code in _COMPOUND else f"%{modifiers}{code}",
        ]
    return "".join([*parts, template])


def strftime(format: str, moment: Any = ..., /) -> str:
    if not isinstance(format, str):
        raise TypeError(f"strftime() argument 1 must be str, not {type(format).__name__}")
    return _format(format, localtime() if moment is ... else _normalized(moment))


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
