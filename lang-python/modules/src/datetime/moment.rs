//! What `date`, `time` and `datetime` are all made of, and the methods that they share.

use dlr_library::calendar::{self, Date};
use lang_python::import::call_library;
use lang_python::objects::bytes::Bytes;
use lang_python::prelude::*;

use super::{DAY, Delta, SECOND, combined, date, iso, time, zone};
use crate::system::strftime::{self, Fields};

pub const FIRST_YEAR: i64 = 1;
pub const LAST_YEAR: i64 = 9999;
/// The date that C's `strftime` is given with a time of day.
pub const NO_DATE: Date = Date { year: 1900, month: 1, day: 1 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Date,
    Time,
    DateTime,
}

impl Kind {
    pub fn class(self) -> &'static TypeDef {
        match self {
            Self::Date => &date::DATE,
            Self::Time => &time::TIME,
            Self::DateTime => &combined::DATETIME,
        }
    }
}

/// A time of day.
#[derive(Clone, Copy, Default)]
pub struct Clock {
    pub hour: u8,
    pub minute: u8,
    pub second: u8,
    /// Whether this is the second time that the clocks show it.
    pub fold: bool,
    pub microsecond: u32,
}

fn within(name: &str, value: i64, least: i64, most: i64) -> Result<i64> {
    match value {
        _ if (least..=most).contains(&value) => Ok(value),
        _ if i32::try_from(value).is_ok() => {
            Err(value_error(format!("{name} must be in {least}..{most}, not {value}")))
        }
        0.. => Err(overflow_error("signed integer is greater than maximum")),
        _ => Err(overflow_error("signed integer is less than minimum")),
    }
}

pub fn checked_date(year: i64, month: i64, day: i64) -> Result<Date> {
    let (year, month) = (within("year", year, FIRST_YEAR, LAST_YEAR)?, within("month", month, 1, 12)? as u8);
    let last = calendar::days_in_month(year, month);
    if !(1..=last.into()).contains(&day) {
        return Err(value_error(format!("day {day} must be in range 1..{last} for month {month} in year {year}")));
    }
    Ok(Date { year, month, day: day as u8 })
}

/// `date`, if its year is in range.
pub fn in_range(date: Date) -> Result<Date> {
    within("year", date.year, FIRST_YEAR, LAST_YEAR).map(|_| date)
}

impl Clock {
    pub fn checked([hour, minute, second, microsecond]: [i64; 4], fold: i64) -> Result<Self> {
        Ok(Self {
            hour: within("hour", hour, 0, 23)? as u8,
            minute: within("minute", minute, 0, 59)? as u8,
            second: within("second", second, 0, 59)? as u8,
            microsecond: within("microsecond", microsecond, 0, SECOND - 1)? as u32,
            fold: match fold {
                0 | 1 => fold == 1,
                _ => return Err(value_error(format!("fold must be either 0 or 1, not {fold}"))),
            },
        })
    }

    pub fn after_midnight(microseconds: i64) -> Self {
        let seconds = microseconds / SECOND;
        let [hour, minute, second] = [seconds / 3600, seconds / 60 % 60, seconds % 60].map(|part| part as u8);
        Self { hour, minute, second, fold: false, microsecond: (microseconds % SECOND) as u32 }
    }

    pub fn parts(self) -> [i64; 4] {
        [self.hour.into(), self.minute.into(), self.second.into(), self.microsecond.into()]
    }

    /// With those of the parts, and the fold, that are given.
    pub fn replaced(self, parts: [Option<i64>; 4], fold: Option<i64>) -> Result<Self> {
        let own = self.parts();
        Self::checked(std::array::from_fn(|at| parts[at].unwrap_or(own[at])), fold.unwrap_or(self.fold.into()))
    }
}

/// A `date` is at midnight and has no zone, and a `time` is on [`NO_DATE`].
#[derive(Clone, Copy, Trace)]
pub struct Moment {
    #[trace(skip)]
    pub kind: Kind,
    #[trace(skip)]
    pub date: Date,
    #[trace(skip)]
    pub clock: Clock,
    /// A `tzinfo`, or nil.
    pub zone: Value,
}

impl Moment {
    /// Leaves out what `kind` has no use for.
    pub fn new(kind: Kind, date: Date, clock: Clock, zone: Value) -> Self {
        match kind {
            Kind::Date => Self { kind, date, clock: Clock::default(), zone: Value::NIL },
            Kind::Time => Self { kind, date: NO_DATE, clock, zone },
            Kind::DateTime => Self { kind, date, clock, zone },
        }
    }

    pub fn of(cx: &Context, value: Value, kind: Kind) -> Option<Self> {
        value.downcast::<Self>(cx).map(|moment| *moment.get(cx)).filter(|moment| moment.kind == kind)
    }

    pub fn narrowed(self, kind: Kind) -> Self {
        Self::new(kind, self.date, self.clock, self.zone)
    }

    /// The microseconds since its own clocks showed 1970.
    pub fn shown(self) -> i64 {
        let [hour, minute, second, microsecond] = self.clock.parts();
        self.date.number() * DAY + ((hour * 60 + minute) * 60 + second) * SECOND + microsecond
    }

    /// The `datetime` whose clocks show so many microseconds after 1970. Its year may be out of range.
    pub fn showing(shown: i64, zone: Value) -> Self {
        let (date, clock) = (Date::of_day(shown.div_euclid(DAY)), Clock::after_midnight(shown.rem_euclid(DAY)));
        Self { kind: Kind::DateTime, date, clock, zone }
    }

    pub fn later(self, microseconds: i128) -> Result<Self> {
        let shown = i64::try_from(microseconds + i128::from(self.shown())).ok();
        let later = shown.map(|shown| Self::showing(shown, self.zone).narrowed(self.kind));
        later.filter(|later| in_range(later.date).is_ok()).ok_or_else(|| overflow_error("date value out of range"))
    }

    pub fn folded(self, fold: bool) -> Self {
        Self { clock: Clock { fold, ..self.clock }, ..self }
    }

    pub fn alloc(self, cx: &Context) -> Value {
        self.kind.class().alloc(cx, self)
    }

    /// An instance of `class`, which a subclass makes through its own constructor.
    pub fn instance(self, cx: &mut Context, class: Gc<Type>) -> Result<Value> {
        if class.is_exactly(cx, self.kind.class()) {
            return Ok(cx.alloc(class.get(cx).shape, self).into());
        }
        let date = [self.date.year, self.date.month.into(), self.date.day.into()];
        let (date, clock) = (date.map(Value::int), self.clock.parts().map(Value::int));
        let args = match self.kind {
            Kind::Date => date.to_vec(),
            Kind::Time => [&clock[..], &[self.zone]].concat(),
            Kind::DateTime => [&date[..], &clock, &[self.zone]].concat(),
        };
        let fold = [new_str(cx, "fold"), Value::int(1)];
        let keywords = List::new(cx, Shape::LIST, if self.clock.fold { &fold } else { &[] });
        ops::forward(cx, class.into(), &[], Some(List::new(cx, Shape::LIST, &args)), Keywords(keywords))
    }

    /// An instance of the class of `model`.
    pub fn like(self, cx: &mut Context, model: Gc<Self>) -> Result<Value> {
        self.instance(cx, class_of(cx, model.into()))
    }

    /// The bytes that `pickle` keeps. The fold is the top bit of a month, or of a time's hour.
    fn state(self, has_fold: bool) -> Vec<u8> {
        let Self { date, clock, .. } = self;
        let ([century, year], [_, a, b, c]) = ((date.year as u16).to_be_bytes(), clock.microsecond.to_be_bytes());
        let mut all = [century, year, date.month, date.day, clock.hour, clock.minute, clock.second, a, b, c];
        let (range, marked) = state_layout(self.kind);
        all[marked] |= u8::from(has_fold && clock.fold) << 7;
        all[range].to_vec()
    }

    /// The reverse of `state`, for bytes, or for the Latin-1 string that they are in a pickle of Python 2's.
    pub fn from_state(cx: &Context, kind: Kind, state: Gc<Text>, zone: OrNil<Value>) -> Result<Self> {
        let (range, marked) = state_layout(kind);
        let bytes = match Bytes::of(cx, state.into()) {
            Some(bytes) => Ok(bytes.get(cx).iter().take(11).copied().collect()),
            None => Str(state).points(cx).take(11).map(u8::try_from).collect::<Result<Vec<_>, _>>(),
        };
        let wrong =
            || type_error(format!("'{}' object cannot be interpreted as an integer", type_name(cx, state.into())));
        let bytes = bytes.map_err(|_| value_error("Failed to encode latin1 string when unpickling"))?;
        let mut all = [0, 1, 1, 1, 0, 0, 0, 0, 0, 0];
        all[range.clone()].copy_from_slice(Some(&bytes).filter(|bytes| bytes.len() == range.len()).ok_or_else(wrong)?);
        let fold = all[marked] >> 7;
        all[marked] &= 0x7f;
        let [century, year, month, day, hour, minute, second, a, b, c] = all.map(i64::from);
        if if kind == Kind::Time { hour > 23 } else { !(1..=12).contains(&month) } {
            return Err(wrong());
        }
        let clock = Clock::checked([hour, minute, second, a << 16 | b << 8 | c], fold.into())?;
        let zone = zone::checked(cx, zone.0.unwrap_or_default()).map_err(|_| type_error("bad tzinfo state arg"))?;
        Ok(Self::new(kind, checked_date(century << 8 | year, month, day)?, clock, zone))
    }
}

/// Which of a `datetime`'s ten bytes a state has, and which of them holds the fold.
fn state_layout(kind: Kind) -> (std::ops::Range<usize>, usize) {
    match kind {
        Kind::Date => (0..4, 2),
        Kind::Time => (4..10, 4),
        Kind::DateTime => (0..10, 2),
    }
}

/// Whether the offset of a `datetime` depends on its fold. Such a one equals none of another zone.
fn is_ambiguous(cx: &mut Context, moment: Gc<Moment>, offset: Option<i64>) -> Result<bool> {
    let own = *moment.get(cx);
    if own.kind != Kind::DateTime || own.zone.is::<zone::Fixed>(cx) {
        return Ok(false);
    }
    Ok(zone::offset(cx, cx.alloc(moment.shape(), own.folded(!own.clock.fold)))? != offset)
}

/// The microseconds by which `this` is later than `other`, unless only one of them is aware of its zone.
pub fn difference(cx: &mut Context, this: Gc<Moment>, other: Gc<Moment>) -> Result<Option<i64>> {
    let shown = this.get(cx).shown() - other.get(cx).shown();
    if this.get(cx).zone == other.get(cx).zone {
        return Ok(Some(shown));
    }
    Ok(match (zone::offset(cx, this)?, zone::offset(cx, other)?) {
        (None, None) => Some(shown),
        (own, others) => own.zip(others).map(|(own, others)| shown - own + others),
    })
}

fn compare(cx: &mut Context, this: Gc<Moment>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let own = *this.get(cx);
    let Some(other) = other.downcast::<Moment>(cx).filter(|it| it.get(cx).kind == own.kind) else { return Ok(None) };
    if own.zone == other.get(cx).zone {
        let order = |moment: &Moment| (moment.date, moment.clock.parts());
        return Ok(Some(comparison.holds(order(&own), order(other.get(cx)))));
    }
    let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
    let mut difference = difference(cx, this, other)?;
    for moment in [this, other] {
        if is_equality
            && difference == Some(0)
            && zone::offset(cx, moment).and_then(|it| is_ambiguous(cx, moment, it))?
        {
            difference = None;
        }
    }
    if difference.is_none() && !is_equality {
        return Err(type_error(format!("can't compare offset-naive and offset-aware {}s", own.kind.class().name)));
    }
    Ok(Some(comparison.holds(difference.unwrap_or(1), 0)))
}
lang_python::comparisons!(Gc<Moment>);

/// The text for the directives that `datetime` has besides those of `time.strftime`, or in their place.
fn directive(cx: &mut Context, this: Gc<Moment>, code: &[u8]) -> Result<Option<Vec<u8>>> {
    let Moment { date, clock, .. } = *this.get(cx);
    let mut offset = |separator| Ok::<_, Error>(zone::offset(cx, this)?.map(|it| iso::show_offset(it, separator)));
    Ok(Some(match code {
        b"f" => format!("{:06}", clock.microsecond).into(),
        b"z" => offset("")?.unwrap_or_default().into(),
        b":z" => offset(":")?.unwrap_or_default().into(),
        b"Z" => zone::name(cx, this)?.map(|name| name.bytes(cx).to_vec()).unwrap_or_default(),
        b"Y" if date.year < 1000 => format!("{:04}", date.year).into(),
        b"G" if date.year <= 1000 => format!("{:04}", date.iso_week().0).into(),
        b"F" => iso::show_date(date).into(),
        _ => return Ok(None),
    }))
}

#[natives]
pub(super) mod common {
    #[native]
    fn __hash__(cx: &mut Context, this: Gc<Moment>) -> Result<i64> {
        let own = *this.get(cx);
        let unfolded = if own.clock.fold { cx.alloc(this.shape(), own.folded(false)) } else { this };
        let instant = own.shown() - zone::offset(cx, unfolded)?.unwrap_or(0);
        Ok(cx.hash_bytes(&instant.to_le_bytes()).into())
    }

    /// Formats it as `time.strftime` would.
    #[native]
    fn strftime(cx: &mut Context, this: Gc<Moment>, #[named] format: Str) -> Result<Str> {
        let Moment { date, clock, .. } = *this.get(cx);
        let fields = Fields::of(date, [clock.hour, clock.minute, clock.second]);
        strftime::format(cx, format, &fields, &mut |cx, code| directive(cx, this, code))
    }

    #[native]
    fn __format__(cx: &mut Context, this: Value, format: Str) -> Result<Value> {
        if format.bytes(cx).is_empty() {
            return ops::to_str(cx, this).map(Value::from);
        }
        ops::call_method(cx, this, "strftime", &[format.into()])
    }

    /// Parses `text` according to `format`.
    #[native(class)]
    fn strptime(cx: &mut Context, class: Gc<Type>, text: Str, format: Str) -> Result<Value> {
        let kind = [Kind::DateTime, Kind::Date].into_iter().find(|kind| class.extends(cx, kind.class()));
        let parser = format!("_strptime_datetime_{}", kind.unwrap_or(Kind::Time).class().name);
        call_library(cx, "_strptime", &parser, &[class.into(), text.into(), format.into()])
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Moment>) -> Result<Value> {
        let Moment { kind, date, clock, zone } = *this.get(cx);
        let last = if clock.microsecond != 0 { 4 } else { 2 + usize::from(clock.second != 0) };
        let numbers = [&[date.year, date.month.into(), date.day.into()][..], &clock.parts()[..last]].concat();
        let numbers = match kind {
            Kind::Date => &numbers[..3],
            Kind::Time => &numbers[3..],
            Kind::DateTime => &numbers,
        };
        let zone = if zone.is_nil() { None } else { Some(format!("tzinfo={}", ops::repr(cx, zone)?.get(cx))) };
        let fold = clock.fold.then(|| "fold=1".to_owned());
        let keywords = if kind == Kind::Time { [zone, fold] } else { [fold, zone] };
        let parts: Vec<_> = numbers.iter().map(i64::to_string).chain(keywords.into_iter().flatten()).collect();
        Ok(new_str(cx, &format!("{}({})", type_name(cx, this.into()), parts.join(", "))))
    }

    #[native]
    fn __reduce__(cx: &Context, this: Gc<Moment>) -> Value {
        reduced(cx, this, false)
    }
}

fn reduced(cx: &Context, this: Gc<Moment>, has_fold: bool) -> Value {
    let args = [new_bytes(cx, &this.get(cx).state(has_fold)), this.get(cx).zone];
    new_tuple(cx, &[class_of(cx, this.into()).into(), new_tuple(cx, &args[..if args[1].is_nil() { 1 } else { 2 }])])
}

/// What `time` and `datetime` share.
#[natives]
pub(super) mod timed {
    #[native(getter)]
    fn hour(cx: &Context, this: Gc<Moment>) -> u8 {
        this.get(cx).clock.hour
    }

    #[native(getter)]
    fn minute(cx: &Context, this: Gc<Moment>) -> u8 {
        this.get(cx).clock.minute
    }

    #[native(getter)]
    fn second(cx: &Context, this: Gc<Moment>) -> u8 {
        this.get(cx).clock.second
    }

    #[native(getter)]
    fn microsecond(cx: &Context, this: Gc<Moment>) -> u32 {
        this.get(cx).clock.microsecond
    }

    #[native(getter)]
    fn fold(cx: &Context, this: Gc<Moment>) -> u8 {
        this.get(cx).clock.fold.into()
    }

    #[native(getter)]
    fn tzinfo(cx: &Context, this: Gc<Moment>) -> Value {
        this.get(cx).zone
    }

    /// How far its clocks are ahead of UTC, if that is known.
    #[native]
    fn utcoffset(cx: &mut Context, this: Gc<Moment>) -> Result<Option<Delta>> {
        Ok(zone::offset(cx, this)?.map(Delta::small))
    }

    /// How much of the offset is for summer time, if that is known.
    #[native]
    fn dst(cx: &mut Context, this: Gc<Moment>) -> Result<Option<Delta>> {
        Ok(zone::summer_offset(cx, this)?.map(Delta::small))
    }

    /// The name of its zone, if that is known.
    #[native]
    fn tzname(cx: &mut Context, this: Gc<Moment>) -> Result<Option<Str>> {
        zone::name(cx, this)
    }

    #[native]
    fn __reduce_ex__(cx: &Context, this: Gc<Moment>, protocol: i64) -> Value {
        reduced(cx, this, protocol > 3)
    }
}
