//! `datetime.datetime`.

use dlr_core::library::integer;
use dlr_library::zone::Zone;
use lang_python::objects::float;
use lang_python::prelude::*;

use super::date::{self, DATE};
use super::moment::{self, checked_date, in_range};
use super::{Clock, Kind, Moment, SECOND, iso, zone};
use crate::system::time::{out_of_range, since_epoch};

pub static DATETIME: TypeDef =
    TypeDef::derived("datetime", &DATE, &[construction::NATIVES, methods::NATIVES, moment::timed::NATIVES])
        .module("datetime");

/// A timestamp in microseconds. `round` settles what is less than one.
pub fn instant(cx: &mut Context, timestamp: Value, round: fn(f64) -> f64) -> Result<i64> {
    let (seconds, microseconds) = match float::of(cx, timestamp) {
        Some(real) if real.is_nan() => return Err(value_error("Invalid value NaN (not a number)")),
        Some(real) => (Some(real as i64), round(real.fract() * SECOND as f64) as i64),
        None => (ops::index(cx, timestamp)?.as_int(), 0),
    };
    // Half of the range leaves room for any zone's offset.
    let instant = seconds.and_then(|seconds| seconds.checked_mul(SECOND)?.checked_add(microseconds));
    instant.filter(|instant| instant.unsigned_abs() < 1 << 62).ok_or_else(out_of_range)
}

fn present(cx: &Context) -> Result<i64> {
    since_epoch(cx)?.as_micros().try_into().map_err(|_| out_of_range())
}

fn in_utc(cx: &mut Context, class: Gc<Type>, instant: i64, zone: Value) -> Result<Value> {
    let moment = Moment::showing(instant, zone);
    in_range(moment.date).and_then(|_| moment.instance(cx, class))
}

/// What the clocks of `zone`, or the local ones if that is nil, show at `instant`.
fn seen_from(cx: &mut Context, class: Gc<Type>, instant: i64, zone: Value) -> Result<Value> {
    if zone::checked(cx, zone)?.is_nil() {
        return zone::local_moment(&Zone::local(cx), instant)?.instance(cx, class);
    }
    let universal = in_utc(cx, class, instant, zone)?;
    ops::call_method(cx, zone, "fromutc", &[universal])
}

/// The microseconds since 1970 began in UTC. Without an offset, it is taken for local time.
fn instant_of(cx: &mut Context, this: Gc<Moment>) -> Result<i64> {
    let own = *this.get(cx);
    Ok(own.shown() - zone::offset(cx, this)?.unwrap_or_else(|| zone::local_offset(&Zone::local(cx), own)))
}

fn deprecate(cx: &mut Context, method: &str, replacement: &str) -> Result<()> {
    let message = format!(
        "datetime.datetime.{method}() is deprecated and scheduled for removal in a future version. \
         Use timezone-aware objects to represent datetimes in UTC: datetime.datetime.{replacement}."
    );
    ops::warn(cx, &errors::DEPRECATION_WARNING, message)
}

#[natives]
#[allow(clippy::too_many_arguments)]
mod construction {
    /// A day and a time of day.
    #[native]
    fn __new__(
        cx: &Context,
        class: Gc<Type>,
        #[named] year: i64,
        #[named] month: i64,
        #[named] day: i64,
        #[named] hour: Option<i64>,
        #[named] minute: Option<i64>,
        #[named] second: Option<i64>,
        #[named] microsecond: Option<i64>,
        #[named] tzinfo: OrNil<Value>,
        #[keyword] fold: Option<i64>,
    ) -> Result<Gc<Moment>> {
        let date = checked_date(year, month, day)?;
        let clock = Clock::default().replaced([hour, minute, second, microsecond], fold)?;
        let zone = zone::checked(cx, tzinfo.0.unwrap_or_default())?;
        Ok(cx.alloc(class.get(cx).shape, Moment::new(Kind::DateTime, date, clock, zone)))
    }

    #[native(name = "__new__")]
    fn unpickle(cx: &Context, class: Gc<Type>, state: Value, zone: OrNil<Value>) -> Result<Gc<Moment>> {
        let state = state.downcast(cx).ok_or_else(|| date::incomplete(1 + usize::from(zone.0.is_some())))?;
        Ok(cx.alloc(class.get(cx).shape, Moment::from_state(cx, Kind::DateTime, state, zone)?))
    }

    /// The present moment in the zone `tz`, or else in local time.
    #[native(class)]
    fn now(cx: &mut Context, class: Gc<Type>, #[named] tz: OrNil<Value>) -> Result<Value> {
        seen_from(cx, class, present(cx)?, tz.0.unwrap_or_default())
    }

    /// The present moment in UTC, without a zone.
    #[native(class)]
    fn utcnow(cx: &mut Context, class: Gc<Type>) -> Result<Value> {
        deprecate(cx, "utcnow", "now(datetime.UTC)")?;
        in_utc(cx, class, present(cx)?, Value::NIL)
    }

    /// The moment so many seconds after 1970 began, in the zone `tz`, or else in local time.
    #[native(class)]
    fn fromtimestamp(
        cx: &mut Context,
        class: Gc<Type>,
        #[named] timestamp: Value,
        #[named] tz: OrNil<Value>,
    ) -> Result<Value> {
        let instant = instant(cx, timestamp, f64::round_ties_even)?;
        seen_from(cx, class, instant, tz.0.unwrap_or_default())
    }

    /// The same in UTC, without a zone.
    #[native(class)]
    fn utcfromtimestamp(cx: &mut Context, class: Gc<Type>, timestamp: Value) -> Result<Value> {
        deprecate(cx, "utcfromtimestamp", "fromtimestamp(timestamp, datetime.UTC)")?;
        let instant = instant(cx, timestamp, f64::round_ties_even)?;
        in_utc(cx, class, instant, Value::NIL)
    }

    /// Parses a date and a time in a format of ISO 8601.
    #[native(class)]
    fn fromisoformat(cx: &mut Context, class: Gc<Type>, text: Value) -> Result<Value> {
        iso::parse(cx, Kind::DateTime, text)?.instance(cx, class)
    }

    /// Joins a date and a time.
    #[native(class)]
    fn combine(
        cx: &mut Context,
        class: Gc<Type>,
        #[named] date: Value,
        #[named] time: Value,
        #[named] tzinfo: Option<Value>,
    ) -> Result<Value> {
        let wrong = |at, name, given| {
            type_error(format!("combine() argument {at} must be datetime.{name}, not {}", type_name(cx, given)))
        };
        let day = Moment::of(cx, date, Kind::Date).or_else(|| Moment::of(cx, date, Kind::DateTime));
        let day = day.ok_or_else(|| wrong(1, "date", date))?.date;
        let Moment { clock, zone, .. } = Moment::of(cx, time, Kind::Time).ok_or_else(|| wrong(2, "time", time))?;
        Moment::new(Kind::DateTime, day, clock, zone::checked(cx, tzinfo.unwrap_or(zone))?).instance(cx, class)
    }

    /// A copy with the given parts changed.
    #[native(alias = "__replace__")]
    fn replace(
        cx: &mut Context,
        this: Gc<Moment>,
        #[named] year: Option<i64>,
        #[named] month: Option<i64>,
        #[named] day: Option<i64>,
        #[named] hour: Option<i64>,
        #[named] minute: Option<i64>,
        #[named] second: Option<i64>,
        #[named] microsecond: Option<i64>,
        #[named] tzinfo: Option<Value>,
        #[keyword] fold: Option<i64>,
    ) -> Result<Value> {
        let own = *this.get(cx);
        let date = date::replaced(own.date, [year, month, day])?;
        let clock = own.clock.replaced([hour, minute, second, microsecond], fold)?;
        Moment { date, clock, zone: zone::checked(cx, tzinfo.unwrap_or(own.zone))?, ..own }.like(cx, this)
    }
}

#[natives]
mod methods {
    /// The day alone.
    #[native(name = "date")]
    fn day_alone(cx: &Context, this: Gc<Moment>) -> Value {
        this.get(cx).narrowed(Kind::Date).alloc(cx)
    }

    /// The time of day, without its zone.
    #[native]
    fn time(cx: &Context, this: Gc<Moment>) -> Value {
        Moment { zone: Value::NIL, ..this.get(cx).narrowed(Kind::Time) }.alloc(cx)
    }

    /// The time of day, with its zone.
    #[native]
    fn timetz(cx: &Context, this: Gc<Moment>) -> Value {
        this.get(cx).narrowed(Kind::Time).alloc(cx)
    }

    /// The seconds since 1970 began in UTC.
    #[native]
    fn timestamp(cx: &mut Context, this: Gc<Moment>) -> Result<f64> {
        let instant = instant_of(cx, this)?;
        integer::true_div(cx, cx.integer(instant), Value::int(SECOND))
    }

    /// As a `time.struct_time` in UTC.
    #[native]
    fn utctimetuple(cx: &mut Context, this: Gc<Moment>) -> Result<Value> {
        let offset = zone::offset(cx, this)?.unwrap_or(0);
        date::time_tuple(cx, this.get(cx).later((-offset).into())?, 0)
    }

    /// The same moment in the zone `tz`, or else in local time.
    #[native]
    fn astimezone(cx: &mut Context, this: Gc<Moment>, #[named] tz: OrNil<Value>) -> Result<Value> {
        let own = *this.get(cx);
        if tz.0.map(|zone| zone::checked(cx, zone)).transpose()? == Some(own.zone) {
            return Ok(this.into());
        }
        let instant = instant_of(cx, this)?;
        let zone = tz.0.map_or_else(|| zone::local_at(cx, instant), Ok)?;
        let universal = Moment { zone, ..own }.later((instant - own.shown()).into())?.like(cx, this)?;
        ops::call_method(cx, zone, "fromutc", &[universal])
    }

    /// As `YYYY-MM-DDTHH:MM:SS.ffffff+HH:MM`, to the precision that `timespec` names.
    #[native]
    fn isoformat(
        cx: &mut Context,
        this: Gc<Moment>,
        #[named] sep: Option<Str>,
        #[named] timespec: Option<Str>,
    ) -> Result<Str> {
        if let Some(length) = sep.map(|sep| sep.points(cx).count()).filter(|&length| length != 1) {
            let problem = format!("must be a unicode character, not a string of length {length}");
            return Err(type_error(format!("isoformat() argument 1 {problem}")));
        }
        let (date, time) = (iso::show_date(this.get(cx).date), iso::show_time(cx, this, timespec)?);
        Ok(Str::from_bytes(cx, &[date.as_bytes(), sep.map_or(b"T", |sep| sep.bytes(cx)), time.as_bytes()].concat()))
    }

    #[native]
    fn __str__(cx: &mut Context, this: Value) -> Result<Value> {
        ops::call_method(cx, this, "isoformat", &[new_str(cx, " ")])
    }
}
