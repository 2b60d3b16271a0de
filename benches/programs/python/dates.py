"""Arithmetic on dates, and formatting and parsing them."""

import sys
from datetime import date, datetime, timedelta

SCALE = int(sys.argv[1])


def main() -> None:
    moment, step, total = datetime(2000, 1, 1), timedelta(hours=7, minutes=13), 0
    for _ in range(30_000 * SCALE):
        moment += step
        total += moment.weekday() + (moment.date() - date(1999, 12, 31)).days
        total += len(moment.strftime("%Y/%m/%d %H:%M")) + datetime.fromisoformat(moment.isoformat()).hour
    print(total, moment)


main()
