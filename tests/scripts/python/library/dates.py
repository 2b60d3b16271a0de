import copy
import os
import pickle
import sys
import time as clock
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

print("_pydatetime" in sys.modules)


def attempt(function: Callable[..., object], *args: object) -> None:
    try:
        print(repr(function(*args)))
    except (ValueError, TypeError, OverflowError, ZeroDivisionError) as error:
        print(type(error).__name__, error)


day = date(2024, 2, 29)
print(day, day.weekday(), day.isocalendar(), day.toordinal(), day.ctime(), day.timetuple())
print(day + timedelta(366), day - date.min, date.fromordinal(1), date.fromisocalendar(2020, 53, 7))
for numbers in [(0, 1, 1), (2023, 2, 29), (2023, 13, 1), (2023,)]:
    attempt(date, *numbers)
attempt(lambda: date.max + timedelta(1))

span = timedelta(weeks=1, hours=-1.5, microseconds=2.5)
print(repr(span), span, -span, span * 0.1, span / 7, span // timedelta(hours=1), divmod(span, timedelta(-2)))
print(timedelta(microseconds=1.5), timedelta(microseconds=-0.5), timedelta.max.total_seconds())
attempt(timedelta, 10**9)
attempt(lambda: span / 0)

for text in [
    "2024-02-29T23:59:59.1234567+05:30",
    "20240229T1005Z",
    "2024-W09-4 10",
    "2024W094é10:00",
    "2024-12-31T24:00",
    "2024-02-30",
    "2024-02-29T10:5",
    "2024-02-29T10:00+25:00",
]:
    attempt(datetime.fromisoformat, text)
print(time.fromisoformat("T04:05:06,5-01:00").isoformat("milliseconds"), repr(time(1, fold=1, tzinfo=UTC)))

moment = datetime(987, 6, 5, 16, 3, 2, 1, timezone(-timedelta(hours=3, minutes=30), "NST"))
print(f"{moment:%a %A %b %B %d %e %-d %_m %I%p %j %U %V %W %G %y %Y %F %T.%f %z %:z %Z %% %^b %Q}")
print(moment.astimezone(UTC), moment == moment.astimezone(UTC), hash(moment) == hash(moment.astimezone(UTC)))
print(datetime.strptime("2001-02-03 04 +0100", "%Y-%m-%d %H %z"), moment.timetz(), moment.date(), moment.timestamp())
attempt(lambda: moment < datetime.min)
attempt(lambda: moment < day)
for value in [day, span, moment.replace(fold=1), time(1, 2, 3, 4), UTC]:
    print(pickle.dumps(value, 4).hex(), pickle.loads(pickle.dumps(value, 2)) == value == copy.deepcopy(value))


class Summery(tzinfo):
    def utcoffset(self, when: datetime | None) -> timedelta:
        return timedelta(hours=1) + self.dst(when)

    def dst(self, when: datetime | None) -> timedelta:
        return timedelta(hours=bool(when and 4 <= when.month <= 9))

    def tzname(self, when: datetime | None) -> str:
        return "100%"


class Stamp(datetime):
    pass


stamp = Stamp.fromtimestamp(1_720_000_000.5, Summery())
print(stamp, type(stamp + span).__name__, type(stamp.replace(day=1)).__name__, f"{stamp:%Z}", stamp.timetuple())

os.environ["TZ"] = "EST5EDT,M3.2.0,M11.1.0"
clock.tzset()
for seconds in [1_730_610_000, 1_730_613_600]:
    local = datetime.fromtimestamp(seconds)
    print(repr(local), local.timestamp(), local.astimezone(), clock.strftime("%c %z %Z", clock.localtime(seconds)))
print([datetime(2024, 3, 10, 2, 30, fold=fold).timestamp() for fold in (0, 1)])
