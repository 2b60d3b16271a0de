//! Reading and writing the formats of ISO 8601.

use dlr_library::calendar::Date;
use lang_python::objects::str::points;
use lang_python::prelude::*;

use super::moment::{NO_DATE, checked_date, in_range};
use super::{Clock, Kind, Moment, SECOND, zone};

/// Fills the `0`s at the end of `digits` with `number`.
fn write(digits: &mut [u8], mut number: i64) {
    for digit in digits.iter_mut().rev() {
        (*digit, number) = (b'0' + (number % 10) as u8, number / 10);
    }
}

fn filled<const N: usize>(mut template: [u8; N], places: &[(std::ops::Range<usize>, i64)]) -> String {
    places.iter().for_each(|(place, number)| write(&mut template[place.clone()], *number));
    template.into_iter().map(char::from).collect()
}

pub fn show_date(date: Date) -> String {
    filled(*b"0000-00-00", &[(0..4, date.year), (5..7, date.month.into()), (8..10, date.day.into())])
}

fn show_clock(clock: Clock) -> String {
    let [hour, minute, second, microsecond] = clock.parts();
    filled(*b"00:00:00.000000", &[(0..2, hour), (3..5, minute), (6..8, second), (9..15, microsecond)])
}

/// As `+HH:MM`, with seconds and their fraction if it has any.
pub fn show_offset(offset: i64, separator: &str) -> String {
    let clock = Clock::after_midnight(offset.abs());
    let length = if clock.microsecond != 0 { 15 } else { 5 + 3 * usize::from(clock.second != 0) };
    [if offset < 0 { "-" } else { "+" }, &show_clock(clock)[..length].replace(':', separator)].concat()
}

/// The time of day and the offset.
pub fn show_time(cx: &mut Context, moment: Gc<Moment>, precision: Option<Str>) -> Result<String> {
    let clock = moment.get(cx).clock;
    let mut text = show_clock(clock);
    text.truncate(match precision.map_or("auto", |precision| precision.get(cx)) {
        "hours" => 2,
        "minutes" => 5,
        "auto" if clock.microsecond == 0 => 8,
        "seconds" => 8,
        "milliseconds" => 12,
        "auto" | "microseconds" => 15,
        _ => return Err(value_error("Unknown timespec value")),
    });
    text.extend(zone::offset(cx, moment)?.map(|offset| show_offset(offset, ":")));
    Ok(text)
}

pub fn week_date(year: i64, week: i64, weekday: i64) -> Result<Date> {
    // The fourth of January is always in the first week, and the 28th of December in the last.
    let early = checked_date(year, 1, 4)?;
    if !(1..=Date { year, month: 12, day: 28 }.iso_week().1.into()).contains(&week) {
        return Err(value_error(format!("Invalid week: {week}")));
    }
    if !(1..=7).contains(&weekday) {
        return Err(value_error(format!("Invalid weekday: {weekday} (range is [1, 7])")));
    }
    let monday = early.number() - i64::from((early.weekday() + 6) % 7);
    in_range(Date::of_day(monday + (week - 1) * 7 + weekday - 1))
}

/// What is left to read. Its methods give `None` for text of the wrong form.
#[derive(Clone, Copy)]
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn skip(&mut self, wanted: u8) -> bool {
        self.0.strip_prefix(&[wanted]).map(|rest| self.0 = rest).is_some()
    }

    fn digits_ahead(self) -> usize {
        self.0.iter().take_while(|byte| byte.is_ascii_digit()).count()
    }

    fn number(&mut self, length: usize) -> Option<i64> {
        let (digits, rest) = self.0.split_at_checked(length)?;
        self.0 = rest;
        digits.iter().try_fold(0, |number, &digit| Some(number * 10 + i64::from(char::from(digit).to_digit(10)?)))
    }

    /// A date of the right form may still be out of range.
    fn date(&mut self, has_time: bool) -> Option<Result<Date>> {
        let (year, has_hyphens) = (self.number(4)?, self.skip(b'-'));
        if !self.skip(b'W') {
            let month = self.number(2).filter(|_| !has_hyphens || self.skip(b'-'))?;
            return Some(checked_date(year, month, self.number(2)?));
        }
        let (week, mut ahead) = (self.number(2)?, *self);
        // Any character can come before a time, so a weekday is told from that by how many digits follow.
        let has_weekday = match (has_hyphens, has_time) {
            (true, _) => ahead.skip(b'-') && (!has_time || ahead.digits_ahead() < 2),
            (false, true) => ahead.digits_ahead() == 1 || ahead.digits_ahead() > 1 && ahead.digits_ahead() % 2 == 0,
            (false, false) => !ahead.0.is_empty(),
        };
        let weekday = if has_weekday { ahead.number(1).inspect(|_| *self = ahead)? } else { 1 };
        week_date(year, week, weekday).ok().map(Ok)
    }

    /// Hours, minutes, seconds and microseconds.
    fn clock(&mut self) -> Option<[i64; 4]> {
        let mut parts = [self.number(2)?, 0, 0, 0];
        let has_colons = self.0.starts_with(b":");
        for part in &mut parts[1..3] {
            if !(if has_colons { self.skip(b':') } else { self.digits_ahead() > 0 }) {
                return Some(parts);
            }
            *part = self.number(2)?;
        }
        if self.skip(b'.') || self.skip(b',') {
            let length = Some(self.digits_ahead()).filter(|&length| length > 0)?;
            parts[3] = { *self }.number(length.min(6))? * 10_i64.pow(6 - length.min(6) as u32);
            self.0 = &self.0[length..];
        }
        Some(parts)
    }

    /// A clock, and the offset if there is one.
    fn time(&mut self) -> Option<([i64; 4], Option<i64>)> {
        let (clock, is_behind) = (self.clock()?, self.skip(b'-'));
        if !is_behind && !self.skip(b'+') {
            return Some((clock, self.skip(b'Z').then_some(0)));
        }
        let [hours, minutes, seconds, microseconds] = self.clock()?;
        let offset = ((hours * 60 + minutes) * 60 + seconds) * SECOND + microseconds;
        Some((clock, Some(if is_behind { -offset } else { offset })))
    }

    fn whole(mut self, kind: Kind) -> Option<(Result<Date>, [i64; 4], Option<i64>)> {
        let date = if kind == Kind::Time { Ok(NO_DATE) } else { self.date(kind == Kind::DateTime)? };
        match kind {
            Kind::Time => _ = self.skip(b'T'),
            Kind::DateTime if !self.0.is_empty() => self.0 = &self.0[points::decode_at(self.0, 0).1..],
            _ => return self.0.is_empty().then_some((date, [0; 4], None)),
        }
        let (clock, offset) = self.time()?;
        self.0.is_empty().then_some((date, clock, offset))
    }
}

/// `fromisoformat`.
pub fn parse(cx: &mut Context, kind: Kind, text: Value) -> Result<Moment> {
    let string = Str::of(cx, text).ok_or_else(|| type_error("fromisoformat: argument must be str"))?;
    let Some((date, parts, offset)) = Reader(string.bytes(cx)).whole(kind) else {
        return Err(value_error(format!("Invalid isoformat string: {}", ops::repr(cx, text)?.get(cx))));
    };
    let zone = offset.map_or(Ok(Value::NIL), |offset| zone::fixed(cx, offset, None))?;
    let (date, clock) = match parts {
        [24, 0, 0, 0] => (in_range(Date::of_day(date?.number() + 1))?, Clock::default()),
        [24, ..] => return date.and(Err(value_error("minute, second, and microsecond must be 0 when hour is 24"))),
        _ => (date?, Clock::checked(parts, 0)?),
    };
    Ok(Moment::new(kind, date, clock, zone))
}
