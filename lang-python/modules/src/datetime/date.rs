//! `date`, and the methods that `datetime` inherits from it.

use dlr_library::calendar::Date;
use dlr_library::zone::Zone;
use lang_python::import::call_library;
use lang_python::objects::tuple::TUPLE;
use lang_python::prelude::*;

use super::moment::{self, checked_date, in_range};
use super::{Clock, DAY, Delta, Kind, Moment, combined, iso, zone};
use crate::system::strftime::{self, Fields};

pub static DATE: TypeDef = TypeDef::new(
    "date",
    storage::<Moment>,
    &[construction::NATIVES, methods::NATIVES, moment::common::NATIVES, moment::comparisons::NATIVES],
)
.module("datetime");
static WEEK_DATE: TypeDef = TypeDef::derived("IsoCalendarDate", &TUPLE, &[week_date::NATIVES]).module("datetime");

/// The ordinal of 1 January 1970.
const EPOCH_ORDINAL: i64 = 719_163;

fn midnight(date: Date) -> Moment {
    Moment::new(Kind::Date, date, Clock::default(), Value::NIL)
}

/// `date.__new__` may be asked for a `datetime`, whose instances are made of the same.
fn allocate(cx: &Context, class: Gc<Type>, date: Date) -> Gc<Moment> {
    let kind = if class.extends(cx, &combined::DATETIME) { Kind::DateTime } else { Kind::Date };
    cx.alloc(class.get(cx).shape, midnight(date).narrowed(kind))
}

/// For a constructor that was given too few numbers.
pub fn incomplete(given: usize) -> Error {
    type_error(format!("function missing required argument '{}' (pos {})", ["month", "day"][given - 1], given + 1))
}

/// With those of the year, month and day that are given.
pub fn replaced(date: Date, [year, month, day]: [Option<i64>; 3]) -> Result<Date> {
    checked_date(year.unwrap_or(date.year), month.unwrap_or(date.month.into()), day.unwrap_or(date.day.into()))
}

/// A `time.struct_time`.
pub fn time_tuple(cx: &mut Context, Moment { date, clock, .. }: Moment, is_summer: i64) -> Result<Value> {
    let numbers = Fields::of(date, [clock.hour, clock.minute, clock.second]).numbers(is_summer);
    call_library(cx, "time", "struct_time", &[new_tuple(cx, &numbers.map(Value::int))])
}

/// `this` moved by `other`, forwards or back according to `sign`, if that is a `timedelta`.
fn moved(cx: &mut Context, this: Gc<Moment>, other: Value, sign: i128) -> Result<Value> {
    let Some(delta) = Delta::of(cx, other) else { return Ok(not_implemented(cx)) };
    let own = *this.get(cx);
    let distance = if own.kind == Kind::Date { i128::from(delta.days()) * i128::from(DAY) } else { delta.total() };
    own.later(distance * sign)?.like(cx, this)
}

#[natives]
mod construction {
    /// A day in the Gregorian calendar.
    #[native]
    fn __new__(
        cx: &Context,
        class: Gc<Type>,
        #[named] year: i64,
        #[named] month: i64,
        #[named] day: i64,
    ) -> Result<Gc<Moment>> {
        Ok(allocate(cx, class, checked_date(year, month, day)?))
    }

    #[native(name = "__new__")]
    fn unpickle(cx: &Context, class: Gc<Type>, state: Value) -> Result<Gc<Moment>> {
        let state = state.downcast(cx).ok_or_else(|| incomplete(1))?;
        Ok(allocate(cx, class, Moment::from_state(cx, Kind::Date, state, OrNil(None))?.date))
    }

    /// The present day, in local time.
    #[native(class)]
    fn today(cx: &mut Context, class: Value) -> Result<Value> {
        let now = call_library(cx, "time", "time", &[])?;
        ops::call_method(cx, class, "fromtimestamp", &[now])
    }

    /// The local day at so many seconds after 1970 began.
    #[native(class)]
    fn fromtimestamp(cx: &mut Context, class: Gc<Type>, timestamp: Value) -> Result<Value> {
        let instant = combined::instant(cx, timestamp, f64::floor)?;
        zone::local_moment(&Zone::local(cx), instant)?.narrowed(Kind::Date).instance(cx, class)
    }

    /// The day with this number, counting 1 January of the year 1 as 1.
    #[native(class)]
    fn fromordinal(cx: &mut Context, class: Gc<Type>, ordinal: i32) -> Result<Value> {
        if ordinal < 1 {
            return Err(value_error("ordinal must be >= 1"));
        }
        midnight(in_range(Date::of_day(i64::from(ordinal) - EPOCH_ORDINAL))?).instance(cx, class)
    }

    /// Parses a date in a format of ISO 8601.
    #[native(class)]
    fn fromisoformat(cx: &mut Context, class: Gc<Type>, text: Value) -> Result<Value> {
        iso::parse(cx, Kind::Date, text)?.instance(cx, class)
    }

    /// The day with this ISO year, week and weekday.
    #[native(class)]
    fn fromisocalendar(
        cx: &mut Context,
        class: Gc<Type>,
        #[named] year: Int,
        #[named] week: Int,
        #[named] day: Int,
    ) -> Result<Value> {
        let small = |part: Int| {
            let part = part.0.as_integer::<i32>(cx);
            part.map(i64::from).ok_or_else(|| value_error("ISO calendar component out of range"))
        };
        midnight(iso::week_date(small(year)?, small(week)?, small(day)?)?).instance(cx, class)
    }

    /// A copy with the given parts changed.
    #[native(alias = "__replace__")]
    fn replace(
        cx: &mut Context,
        this: Gc<Moment>,
        #[named] year: Option<i64>,
        #[named] month: Option<i64>,
        #[named] day: Option<i64>,
    ) -> Result<Value> {
        midnight(replaced(this.get(cx).date, [year, month, day])?).like(cx, this)
    }
}

#[natives]
mod methods {
    #[native(getter)]
    fn year(cx: &Context, this: Gc<Moment>) -> i64 {
        this.get(cx).date.year
    }

    #[native(getter)]
    fn month(cx: &Context, this: Gc<Moment>) -> u8 {
        this.get(cx).date.month
    }

    #[native(getter)]
    fn day(cx: &Context, this: Gc<Moment>) -> u8 {
        this.get(cx).date.day
    }

    /// The number of the day, counting 1 January of the year 1 as 1.
    #[native]
    fn toordinal(cx: &Context, this: Gc<Moment>) -> i64 {
        this.get(cx).date.number() + EPOCH_ORDINAL
    }

    /// From 0 for Monday.
    #[native]
    fn weekday(cx: &Context, this: Gc<Moment>) -> u8 {
        (this.get(cx).date.weekday() + 6) % 7
    }

    /// From 1 for Monday.
    #[native]
    fn isoweekday(cx: &Context, this: Gc<Moment>) -> u8 {
        weekday(cx, this) + 1
    }

    /// The ISO year, week and weekday.
    #[native]
    fn isocalendar(cx: &Context, this: Gc<Moment>) -> Gc<List> {
        let (year, week) = this.get(cx).date.iso_week();
        List::new(cx, WEEK_DATE.shape(cx), &[year, week.into(), isoweekday(cx, this).into()].map(Value::int))
    }

    /// As `YYYY-MM-DD`.
    #[native]
    fn isoformat(cx: &Context, this: Gc<Moment>) -> Value {
        new_str(cx, &iso::show_date(this.get(cx).date))
    }

    #[native]
    fn __str__(cx: &mut Context, this: Value) -> Result<Value> {
        ops::call_method(cx, this, "isoformat", &[])
    }

    /// As `time.ctime` would show it.
    #[native]
    fn ctime(cx: &mut Context, this: Gc<Moment>) -> Result<Str> {
        let Moment { date, clock, .. } = *this.get(cx);
        let fields = Fields::of(date, [clock.hour, clock.minute, clock.second]);
        strftime::format(cx, Str::new(cx, "%a %b %e %T %4Y"), &fields, &mut |_, _| Ok(None))
    }

    /// As a `time.struct_time`.
    #[native]
    fn timetuple(cx: &mut Context, this: Gc<Moment>) -> Result<Value> {
        let is_summer = zone::summer_offset(cx, this)?.map_or(-1, |offset| (offset != 0).into());
        time_tuple(cx, *this.get(cx), is_summer)
    }

    #[native(alias = "__radd__")]
    fn __add__(cx: &mut Context, this: Gc<Moment>, other: Value) -> Result<Value> {
        moved(cx, this, other, 1)
    }

    #[native]
    fn __sub__(cx: &mut Context, this: Gc<Moment>, other: Value) -> Result<Value> {
        let Some(other) = other.downcast::<Moment>(cx).filter(|other| other.get(cx).kind == this.get(cx).kind) else {
            return moved(cx, this, other, -1);
        };
        let difference = moment::difference(cx, this, other)?;
        let mixed = || type_error("can't subtract offset-naive and offset-aware datetimes");
        Ok(Delta::small(difference.ok_or_else(mixed)?).alloc(cx))
    }
}

#[natives]
mod week_date {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, #[named] year: i64, #[named] week: i64, #[named] weekday: i64) -> Value {
        List::new(cx, class.get(cx).shape, &[year, week, weekday].map(Value::int)).into()
    }

    #[native(getter)]
    fn year(cx: &Context, this: Gc<List>) -> Option<Value> {
        this.item(cx, 0)
    }

    #[native(getter)]
    fn week(cx: &Context, this: Gc<List>) -> Option<Value> {
        this.item(cx, 1)
    }

    #[native(getter)]
    fn weekday(cx: &Context, this: Gc<List>) -> Option<Value> {
        this.item(cx, 2)
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<List>) -> Value {
        let [year, week, day] = [0, 1, 2].map(|at| this.item(cx, at).and_then(Value::as_int).unwrap_or(0));
        new_str(cx, &format!("{}(year={year}, week={week}, weekday={day})", type_name(cx, this.into())))
    }

    #[native]
    fn __reduce__(cx: &Context, this: Gc<List>) -> Value {
        new_tuple(cx, &[TUPLE.class(cx).into(), new_tuple(cx, &[new_tuple(cx, this.items(cx))])])
    }
}
