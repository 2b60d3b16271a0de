//! `tzinfo` and `timezone`, the questions that moments ask of them, and local time. Offsets are in microseconds.

use dlr_library::zone::{Reading, Zone};
use lang_python::objects::OBJECT;
use lang_python::prelude::*;

use super::moment::in_range;
use super::{DAY, Delta, Kind, Moment, SECOND, iso};

pub static TZINFO: TypeDef = TypeDef::derived("tzinfo", &OBJECT, &[rules::NATIVES]).module("datetime");
pub static TIMEZONE: TypeDef = TypeDef::new("timezone", storage::<Fixed>, &[methods::NATIVES, comparisons::NATIVES])
    .based_on(&TZINFO)
    .module("datetime")
    .sealed();

/// A `timezone`.
#[derive(Clone, Copy, Trace)]
pub struct Fixed {
    offset: i64,
    name: Option<Str>,
}

pub fn utc(cx: &Context) -> Value {
    TIMEZONE.singleton(cx, || Fixed { offset: 0, name: None })
}

/// A `timezone`.
pub fn fixed(cx: &mut Context, offset: i64, name: Option<Str>) -> Result<Value> {
    let offset = within_a_day(cx, Delta::small(offset))?;
    Ok(if offset == 0 && name.is_none() { utc(cx) } else { TIMEZONE.alloc(cx, Fixed { offset, name }) })
}

fn within_a_day(cx: &mut Context, offset: Delta) -> Result<i64> {
    if offset.total().abs() < DAY.into() {
        return Ok(offset.total() as i64);
    }
    let shown = ops::repr(cx, offset.alloc(cx))?.get(cx);
    let bounds = "strictly between -timedelta(hours=24) and timedelta(hours=24)";
    Err(value_error(format!("offset must be a timedelta {bounds}, not {shown}")))
}

/// `zone`, if it is a `tzinfo` or nil.
pub fn checked(cx: &Context, zone: Value) -> Result<Value> {
    if zone.is_nil() || TZINFO.has_instance(cx, zone) {
        return Ok(zone);
    }
    Err(type_error(format!("tzinfo argument must be None or of a tzinfo subclass, not type '{}'", type_name(cx, zone))))
}

/// What a method of its zone says of `moment`, unless that is `None`.
fn ask(cx: &mut Context, moment: Gc<Moment>, method: &str) -> Result<Option<Value>> {
    let Moment { kind, zone, .. } = *moment.get(cx);
    if zone.is_nil() {
        return Ok(None);
    }
    let answer = ops::call_method(cx, zone, method, &[if kind == Kind::Time { Value::NIL } else { moment.into() }])?;
    Ok(Some(answer).filter(|answer| !answer.is_nil()))
}

fn ask_for_offset(cx: &mut Context, moment: Gc<Moment>, method: &str) -> Result<Option<i64>> {
    let Some(answer) = ask(cx, moment, method)? else { return Ok(None) };
    let offset = Delta::of(cx, answer).ok_or_else(|| {
        type_error(format!("tzinfo.{method}() must return None or timedelta, not '{}'", type_name(cx, answer)))
    })?;
    within_a_day(cx, offset).map(Some)
}

/// `moment.utcoffset()`.
pub fn offset(cx: &mut Context, moment: Gc<Moment>) -> Result<Option<i64>> {
    match moment.get(cx).zone.downcast::<Fixed>(cx) {
        Some(zone) => Ok(Some(zone.get(cx).offset)),
        None => ask_for_offset(cx, moment, "utcoffset"),
    }
}

/// `moment.dst()`.
pub fn summer_offset(cx: &mut Context, moment: Gc<Moment>) -> Result<Option<i64>> {
    ask_for_offset(cx, moment, "dst")
}

/// `moment.tzname()`.
pub fn name(cx: &mut Context, moment: Gc<Moment>) -> Result<Option<Str>> {
    let Some(name) = ask(cx, moment, "tzname")? else { return Ok(None) };
    let wrong = || type_error(format!("tzinfo.tzname() must return None or a string, not '{}'", type_name(cx, name)));
    Str::of(cx, name).map(Some).ok_or_else(wrong)
}

/// What the clocks of `zone` show at `instant`, without a `tzinfo`.
pub fn local_moment(zone: &Zone, instant: i64) -> Result<Moment> {
    let seconds = instant.div_euclid(SECOND);
    let offset = zone.at(seconds).offset;
    let is_repeat = matches!(zone.reading(seconds + i64::from(offset)), Reading::Repeated(_, later) if later == offset);
    let moment = Moment::showing(instant + i64::from(offset) * SECOND, Value::NIL).folded(is_repeat);
    in_range(moment.date).map(|_| moment)
}

/// The offset of `zone` when its clocks show `moment`.
pub fn local_offset(zone: &Zone, moment: Moment) -> i64 {
    let seconds = match zone.reading(moment.shown().div_euclid(SECOND)) {
        Reading::Skipped(_, after) | Reading::Repeated(_, after) if moment.clock.fold => after,
        Reading::Unique(before) | Reading::Skipped(before, _) | Reading::Repeated(before, _) => before,
    };
    i64::from(seconds) * SECOND
}

/// The `timezone` that local time is in at `instant`.
pub fn local_at(cx: &mut Context, instant: i64) -> Result<Value> {
    let period = Zone::local(cx).at(instant.div_euclid(SECOND));
    fixed(cx, i64::from(period.offset) * SECOND, Some(Str::new(cx, &period.abbreviation)))
}

/// The argument of `zone.fromutc`.
fn own_moment(cx: &Context, zone: Value, given: Value) -> Result<Gc<Moment>> {
    match Moment::of(cx, given, Kind::DateTime) {
        None => Err(type_error("fromutc: argument must be a datetime")),
        Some(moment) if moment.zone != zone => Err(value_error("fromutc: dt.tzinfo is not self")),
        Some(_) => Gc::from_value(cx, given),
    }
}

fn shifted(cx: &mut Context, moment: Gc<Moment>, microseconds: i64) -> Result<Value> {
    moment.get(cx).later(microseconds.into())?.like(cx, moment)
}

#[natives]
mod rules {
    fn unimplemented(method: &str) -> Result<()> {
        Err(FaultKind::NotImplemented.error(format!("a tzinfo subclass must implement {method}()")))
    }

    /// How far the clocks are ahead of UTC.
    #[native]
    fn utcoffset(_this: Value, _moment: Value) -> Result<()> {
        unimplemented("utcoffset")
    }

    /// How much of the offset is for summer time.
    #[native]
    fn dst(_this: Value, _moment: Value) -> Result<()> {
        unimplemented("dst")
    }

    /// The name of the zone.
    #[native]
    fn tzname(_this: Value, _moment: Value) -> Result<()> {
        unimplemented("tzname")
    }

    /// What the clocks show when those of UTC show `moment`.
    #[native]
    fn fromutc(cx: &mut Context, this: Value, moment: Value) -> Result<Value> {
        let moment = own_moment(cx, this, moment)?;
        let whole = offset(cx, moment)?.ok_or_else(|| value_error("fromutc: non-None utcoffset() result required"))?;
        let summer =
            summer_offset(cx, moment)?.ok_or_else(|| value_error("fromutc: non-None dst() result required"))?;
        let standard = shifted(cx, moment, whole - summer).and_then(|standard| Gc::from_value(cx, standard))?;
        let inconsistent = || value_error("fromutc: tz.dst() gave inconsistent results; cannot convert");
        match summer_offset(cx, standard)?.ok_or_else(inconsistent)? {
            0 => Ok(standard.into()),
            summer => shifted(cx, standard, summer),
        }
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Value) -> Result<Value> {
        let getter = ops::try_get_attr(cx, this, "__getinitargs__")?;
        let args = getter.map(|getter| ops::call(cx, getter, &[])).transpose()?.unwrap_or_else(|| new_tuple(cx, &[]));
        let state = ops::call_method(cx, this, "__getstate__", &[])?;
        Ok(new_tuple(cx, &[class_of(cx, this).into(), args, state]))
    }
}

fn compare(cx: &Context, this: Gc<Fixed>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    Ok(other.downcast::<Fixed>(cx).map(|other| comparison.holds(this.get(cx).offset, other.get(cx).offset)))
}
lang_python::comparisons!(Gc<Fixed>; __eq__ Equal, __ne__ NotEqual);

#[natives]
mod methods {
    fn check_moment(cx: &Context, method: &str, moment: Value) -> Result<()> {
        if moment.is_nil() || Moment::of(cx, moment, Kind::DateTime).is_some() {
            return Ok(());
        }
        let actual = type_name(cx, moment);
        Err(type_error(format!("{method}(dt) argument must be a datetime instance or None, not {actual}")))
    }

    /// A zone that is always `offset` ahead of UTC.
    #[native]
    fn __new__(cx: &mut Context, _class: Value, #[named] offset: Value, #[named] name: Option<Str>) -> Result<Value> {
        let delta = Delta::of(cx, offset).ok_or_else(|| {
            type_error(format!("timezone() argument 1 must be datetime.timedelta, not {}", type_name(cx, offset)))
        })?;
        within_a_day(cx, delta).and_then(|offset| fixed(cx, offset, name))
    }

    #[native]
    fn utcoffset(cx: &Context, this: Gc<Fixed>, moment: Value) -> Result<Delta> {
        check_moment(cx, "utcoffset", moment).map(|()| Delta::small(this.get(cx).offset))
    }

    #[native]
    fn dst(cx: &Context, _this: Value, moment: Value) -> Result<()> {
        check_moment(cx, "dst", moment)
    }

    #[native]
    fn tzname(cx: &Context, this: Gc<Fixed>, moment: Value) -> Result<Str> {
        check_moment(cx, "tzname", moment).map(|()| __str__(cx, this))
    }

    #[native]
    fn fromutc(cx: &mut Context, this: Gc<Fixed>, moment: Value) -> Result<Value> {
        shifted(cx, own_moment(cx, this.into(), moment)?, this.get(cx).offset)
    }

    #[native]
    fn __getinitargs__(cx: &Context, this: Gc<Fixed>) -> Value {
        let Fixed { offset, name } = *this.get(cx);
        let args = [Delta::small(offset).alloc(cx), name.map_or(Value::NIL, Value::from)];
        new_tuple(cx, &args[..1 + usize::from(name.is_some())])
    }

    #[native]
    fn __hash__(cx: &Context, this: Gc<Fixed>) -> i64 {
        Delta::small(this.get(cx).offset).hash()
    }

    #[native]
    fn __str__(cx: &Context, this: Gc<Fixed>) -> Str {
        match *this.get(cx) {
            Fixed { name: Some(name), .. } => name,
            Fixed { offset: 0, .. } => Str::new(cx, "UTC"),
            Fixed { offset, .. } => Str::new(cx, &format!("UTC{}", iso::show_offset(offset, ":"))),
        }
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Fixed>) -> Result<Value> {
        if Value::from(this) == utc(cx) {
            return Ok(new_str(cx, "datetime.timezone.utc"));
        }
        let args = Gc::from_value(cx, __getinitargs__(cx, this))?;
        let args = lang_python::objects::sequence::show_items(cx, args)?;
        Ok(new_str(cx, &format!("datetime.timezone({args})")))
    }
}
