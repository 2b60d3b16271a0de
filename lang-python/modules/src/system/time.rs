//! `time`: the clocks and the calendar. `python/time.py` adds `struct_time` and formatting.

use std::time::{Duration, UNIX_EPOCH};

use dlr_library::calendar::{self, Date};
use dlr_library::zone::{Reading, Zone};
use lang_python::import::{ModuleDef, loaded_member};
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("time", &[functions::NATIVES]);

/// The greatest distance from 1970 at which a year still fits in a C `int`.
const MAX_SECONDS: i64 = 67_767_976_233_316_800;

fn since_epoch(cx: &Context) -> Result<Duration> {
    cx.platform().now()?.duration_since(UNIX_EPOCH).map_err(|_| overflow_error("the clock is before 1970"))
}

fn out_of_range() -> Error {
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
        let (date, [hour, minute, second]) = Date::at(seconds + i64::from(period.offset));
        let small = [date.month, date.day, hour, minute, second, (date.weekday() + 6) % 7].map(i64::from);
        let numbers = [&[date.year][..], &small, &[date.day_of_year().into(), period.is_dst.into()]].concat();
        let zone = [new_str(cx, &period.abbreviation), period.offset.into()];
        Ok(new_tuple(cx, &numbers.into_iter().map(Value::int).chain(zone).collect::<Vec<_>>()))
    }

    /// When the local clocks show this year, month, day, hour, minute and second. `is_dst` is negative if not known.
    #[native]
    fn _local_seconds(cx: &mut Context, is_dst: i32, fields: Rest) -> Result<i64> {
        let fields = fields
            .0
            .items(cx)
            .iter()
            .map(|&field| i32::from_value(cx, field).map(i64::from))
            .collect::<Result<Vec<_>>>()?;
        let shown = fields
            .try_into()
            .ok()
            .and_then(calendar::seconds_at)
            .ok_or_else(|| overflow_error("mktime argument out of range"))?;
        let zone = Zone::local(cx);
        let (Reading::Unique(first) | Reading::Skipped(first, _) | Reading::Repeated(first, _)) = zone.reading(shown);
        let seasons = [0, 1, -1, 2, -2].map(|quarter| zone.at(shown - i64::from(first) + quarter * 91 * calendar::DAY));
        let chosen = seasons.iter().find(|period| is_dst >= 0 && period.is_dst == (is_dst > 0));
        Ok(shown - i64::from(chosen.map_or(first, |period| period.offset)))
    }
}
