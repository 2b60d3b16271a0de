//! `time`: the clocks and the calendar. `python/time.py` adds `struct_time`.

use std::time::{Duration, UNIX_EPOCH};

use dlr_library::calendar::{self, Date};
use dlr_library::zone::{Reading, Zone};
use lang_python::import::{ModuleDef, loaded_member};
use lang_python::prelude::*;

use super::strftime::{self, Fields};
pub static MODULE: ModuleDef = ModuleDef::native("time", &[functions::NATIVES]);

/// The greatest distance from 1970 at which a year still fits in a C `int`.
const MAX_SECONDS: i64 = 67_767_976_233_316_800;

pub fn since_epoch(cx: &Context) -> Result<Duration> {
    cx.platform().now()?.duration_since(UNIX_EPOCH).map_err(|_| overflow_error("the clock is before 1970"))
}

/// When the local clocks show so many seconds after 1970. `is_dst` is negative if not known.
pub fn local_seconds(cx: &mut Context, shown: i64, is_dst: i32) -> i64 {
    let zone = Zone::local(cx);
    let (Reading::Unique(first) | Reading::Skipped(first, _) | Reading::Repeated(first, _)) = zone.reading(shown);
    let seasons = [0, 1, -1, 2, -2].map(|quarter| zone.at(shown - i64::from(first) + quarter * 91 * calendar::DAY));
    let chosen = seasons.iter().find(|period| is_dst >= 0 && period.is_dst == (is_dst > 0));
    shown - i64::from(chosen.map_or(first, |period| period.offset))
}

/// The first `N` elements of a `struct_time`, each of which fits in a C `int`.
fn numbers<const N: usize>(cx: &mut Context, fields: Rest) -> Result<[i64; N]> {
    let mut numbers = [0; N];
    for (at, number) in numbers.iter_mut().enumerate() {
        let field = ops::small_index(cx, fields.0.item(cx, at).unwrap_or_default())?;
        *number = i32::from_value(cx, Value::int(field))?.into();
    }
    Ok(numbers)
}

pub fn out_of_range() -> Error {
    overflow_error("timestamp out of range for platform time_t")
}

#[natives]
mod functions {
    #[native]
    fn time(cx: &mut Context) -> Result<f64> {
        Ok(since_epoch(cx)?.as_secs_f64())
    }

    #[native]
    fn time_ns(cx: &mut Context) -> Result<Value> {
        Ok(cx.integer(since_epoch(cx)?.as_nanos()))
    }

    #[native(alias = "perf_counter")]
    fn monotonic(cx: &mut Context) -> Result<f64> {
        Ok(cx.platform().monotonic_time()?.as_secs_f64())
    }

    #[native(alias = "perf_counter_ns")]
    fn monotonic_ns(cx: &mut Context) -> Result<Value> {
        Ok(cx.integer(cx.platform().monotonic_time()?.as_nanos()))
    }

    #[native]
    fn process_time_ns(cx: &mut Context) -> Result<Value> {
        Ok(cx.integer(cx.platform().processor_time()?.process.as_nanos()))
    }

    #[native]
    fn thread_time_ns(cx: &mut Context) -> Result<Value> {
        Ok(cx.integer(cx.platform().processor_time()?.thread.as_nanos()))
    }

    /// Waits, and lets other threads run meanwhile.
    #[native]
    fn sleep(cx: &mut Context, seconds: f64) -> Result<()> {
        if seconds.is_nan() {
            return Err(value_error("Invalid value NaN (not a number)"));
        }
        if seconds < 0.0 {
            return Err(value_error("sleep length must be non-negative"));
        }
        match loaded_member(cx, "_threads", "sleep") {
            Some(sleep) => ops::call(cx, sleep, &[cx.float(seconds)]).map(drop),
            None => _block(cx, seconds),
        }
    }

    /// Waits, with all the scope's threads.
    #[native]
    fn _block(cx: &mut Context, seconds: f64) -> Result<()> {
        cx.sleep(Duration::try_from_secs_f64(seconds).map_err(|_| out_of_range())?)
    }

    /// The fields of a `struct_time`, with its zone and offset.
    #[native]
    fn _fields_at(cx: &mut Context, seconds: Int, is_local: bool) -> Result<Value> {
        let seconds = seconds.0.as_int().filter(|seconds| seconds.abs() < MAX_SECONDS).ok_or_else(out_of_range)?;
        let period = if is_local { Zone::local(cx) } else { Zone::UTC }.at(seconds);
        let (date, clock) = Date::at(seconds + i64::from(period.offset));
        let numbers = Fields::of(date, clock).numbers(period.is_dst.into());
        let zone = [new_str(cx, &period.abbreviation), period.offset.into()];
        Ok(new_tuple(cx, &numbers.into_iter().map(Value::int).chain(zone).collect::<Vec<_>>()))
    }

    /// When the local clocks show this year, month, day, hour, minute and second. `is_dst` is negative if not known.
    #[native]
    fn _local_seconds(cx: &mut Context, is_dst: i32, fields: Rest) -> Result<i64> {
        let shown = calendar::seconds_at(numbers(cx, fields)?);
        Ok(local_seconds(cx, shown.ok_or_else(|| overflow_error("mktime argument out of range"))?, is_dst))
    }

    /// `strftime`, given the name and offset of the zone and the first eight elements of a `struct_time`.
    #[native]
    fn _format(cx: &mut Context, template: Str, zone: Str, offset: OrNil<i64>, fields: Rest) -> Result<Str> {
        let [year, month, day, hour, minute, second, weekday, day_of_year] = numbers(cx, fields)?;
        let within = |name, number: i64, most| {
            (0..=most)
                .contains(&number)
                .then_some(number as u16)
                .ok_or_else(|| value_error(format!("{name} out of range")))
        };
        let fields = Fields {
            date: Date {
                year,
                month: within("month", month, 12)?.max(1) as u8,
                day: within("day of month", day, 31)?.max(1) as u8,
            },
            clock: [within("hour", hour, 23)?, within("minute", minute, 59)?, within("seconds", second, 61)?]
                .map(|part| part as u8),
            weekday: weekday.rem_euclid(7) as u8,
            day_of_year: within("day of year", day_of_year, 366)?.max(1),
        };
        let show = |offset: i64| {
            format!("{}{:02}{:02}", if offset < 0 { '-' } else { '+' }, offset.abs() / 3600, offset.abs() / 60 % 60)
        };
        strftime::format(cx, template, &fields, &mut |cx, code| {
            Ok(match code {
                b"z" => Some(offset.0.map(show).unwrap_or_default().into()),
                b"Z" => Some(zone.bytes(cx).to_vec()),
                _ => None,
            })
        })
    }
}
