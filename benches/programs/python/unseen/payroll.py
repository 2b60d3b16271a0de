"""Reads time sheets from CSV, validates and groups them, and writes JSON."""

import csv
import io
import json
import sys
import zlib
from dataclasses import asdict, dataclass, field
from enum import Enum
from itertools import groupby
from operator import attrgetter

SCALE = int(sys.argv[1])


class Grade(Enum):
    JUNIOR = "junior"
    SENIOR = "senior"
    LEAD = "lead"


RATES = {Grade.JUNIOR: 21.5, Grade.SENIOR: 34.0, Grade.LEAD: 41.25}


@dataclass
class Shift:
    badge: str
    grade: Grade
    hours: float

    def __post_init__(self) -> None:
        if not 0 < self.hours <= 14:
            raise ValueError(f"{self.hours} hours is not a shift")

    @property
    def pay(self) -> float:
        return RATES[self.grade] * (min(self.hours, 8) + 1.5 * max(self.hours - 8, 0))


@dataclass
class Slip:
    badge: str
    gross: float
    notes: list[str] = field(default_factory=list)


def sheet(count: int) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["badge", "grade", "hours", "comment"])
    grades = [*(grade.value for grade in Grade), "Senior ", "unknown"]
    for row in range(count):
        writer.writerow([f"e{row * 31 % (count // 12):05}", grades[row * 7 % 5], row * 13 % 61 / 4, 'said "ok", left'])
    return text.getvalue()


def main() -> None:
    shifts, rejected = [], []
    for row in csv.DictReader(io.StringIO(sheet(40_000 * SCALE))):
        try:
            shifts.append(Shift(row["badge"].upper(), Grade(row["grade"].strip().lower()), float(row["hours"])))
        except ValueError as error:
            rejected.append(str(error))
    slips = []
    for badge, group in groupby(sorted(shifts, key=attrgetter("badge")), attrgetter("badge")):
        own = list(group)
        notes = [f"{shift.grade.name.title()}: {shift.hours:.1f} h" for shift in own if shift.hours > 8]
        slips.append(Slip(badge, round(sum(shift.pay for shift in own), 2), notes))
    report = json.dumps([asdict(slip) for slip in slips], indent=2)
    print(len(slips), len(rejected), len(set(rejected)), zlib.crc32(report.encode()))


main()
