//! The Gregorian calendar, extended both ways for as long as 64 bits of seconds last. Day 0 is 1 January 1970.

/// The seconds in a day. There are no leap seconds.
pub const DAY: i64 = 86_400;

/// The days in 400 years, after which dates and weekdays repeat.
pub const CYCLE_DAYS: i64 = 146_097;

/// The days from 1 March of the year 0 to day 0. Years that start in March have their leap day last.
const DAYS_BEFORE_EPOCH: i64 = 719_468;

/// In English, from Sunday.
pub const WEEKDAY_NAMES: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/// In English.
pub const MONTH_NAMES: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// A day by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    /// The year; 0 is 1 BC.
    pub year: i64,
    /// From 1 to 12.
    pub month: u8,
    /// From 1.
    pub day: u8,
}

/// Whether `year` has a 29 February.
pub fn is_leap_year(year: i64) -> bool {
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

/// The length of a month.
pub fn days_in_month(year: i64, month: u8) -> u8 {
    match month {
        2 => 28 + u8::from(is_leap_year(year)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// The days from the year 0's March to that of `year`.
fn days_before_march(year: i64) -> i64 {
    365 * year + year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400)
}

/// The days from March to the month that is `months` later. Their lengths repeat every five months, or 153 days.
fn days_from_march(months: i64) -> i64 {
    (153 * months + 2) / 5
}

/// The number of a day. A month or a day beyond its range carries, as in C's `timegm`. `None` is an overflow.
pub fn day_number(year: i64, month: i64, day: i64) -> Option<i64> {
    let months =
        year.checked_mul(12)?.checked_add(month)?.checked_sub(3).filter(|months| months.unsigned_abs() < 1 << 56)?;
    let first = days_before_march(months.div_euclid(12)) + days_from_march(months.rem_euclid(12)) - DAYS_BEFORE_EPOCH;
    (first - 1).checked_add(day)
}

/// The seconds since 1970 at a year, month, day, hour, minute and second in UTC, any of which may carry.
pub fn seconds_at([year, month, day, hour, minute, second]: [i64; 6]) -> Option<i64> {
    let hours = i128::from(day_number(year, month, day)?) * 24 + i128::from(hour);
    ((hours * 60 + i128::from(minute)) * 60 + i128::from(second)).try_into().ok()
}

impl Date {
    /// The date, hour, minute and second in UTC that are `seconds` after 1970 began.
    pub fn at(seconds: i64) -> (Self, [u8; 3]) {
        let clock = seconds.rem_euclid(DAY);
        (Self::of_day(seconds.div_euclid(DAY)), [clock / 3600, clock / 60 % 60, clock % 60].map(|part| part as u8))
    }

    /// The date of the day with this number, which is less than 2⁵⁴ from zero.
    pub fn of_day(number: i64) -> Self {
        let days = number + DAYS_BEFORE_EPOCH;
        // The mean length of a year gives this one or the one before.
        let estimate = (days * 400).div_euclid(CYCLE_DAYS);
        let year = estimate + i64::from(days_before_march(estimate + 1) <= days);
        let in_year = days - days_before_march(year);
        let months = (5 * in_year + 2) / 153;
        let day = (in_year - days_from_march(months) + 1) as u8;
        Self { year: year + i64::from(months >= 10), month: ((months + 2) % 12 + 1) as u8, day }
    }

    /// The reverse of [`Date::of_day`].
    pub fn number(self) -> i64 {
        day_number(self.year, self.month.into(), self.day.into()).expect("the year is one that a day number can have")
    }

    /// The day of the week, from 0 for Sunday.
    pub fn weekday(self) -> u8 {
        (self.number() + 4).rem_euclid(7) as u8
    }

    /// The day of the year, from 1.
    pub fn day_of_year(self) -> u16 {
        (self.number() - Self { month: 1, day: 1, ..self }.number() + 1) as u16
    }

    /// The year and the week of ISO 8601, in which a week starts on Monday and belongs to the year of its Thursday.
    pub fn iso_week(self) -> (i64, u8) {
        let thursday = Self::of_day(self.number() - i64::from((self.weekday() + 6) % 7) + 3);
        (thursday.year, thursday.day_of_year().div_ceil(7) as u8)
    }
}
