//! `timedelta`.

use dlr_core::library::integer::{self, IBig, ops::DivRemEuclid};
use dlr_core::natives::IntoValue;
use dlr_library::calendar;
use lang_python::objects::number::division_by_zero;
use lang_python::objects::{Tuple, float};
use lang_python::prelude::*;

use super::{DAY, SECOND};

pub static TIMEDELTA: TypeDef =
    TypeDef::new("timedelta", storage::<Delta>, &[methods::NATIVES, arithmetic::NATIVES, comparisons::NATIVES])
        .module("datetime");

const MAX_DAYS: i64 = 999_999_999;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Trace)]
pub struct Delta {
    seconds: i64,
    /// Never negative.
    microseconds: i64,
}

impl Delta {
    pub const MIN: Self = Self { seconds: -MAX_DAYS * calendar::DAY, microseconds: 0 };
    pub const MAX: Self = Self { seconds: (MAX_DAYS + 1) * calendar::DAY - 1, microseconds: SECOND - 1 };

    /// Any 64 bits of microseconds are in range.
    pub fn small(total: i64) -> Self {
        Self { seconds: total.div_euclid(SECOND), microseconds: total.rem_euclid(SECOND) }
    }

    fn new(total: i128) -> Result<Self> {
        if let Ok(total) = total.try_into() {
            return Ok(Self::small(total));
        }
        let days = i32::try_from(total.div_euclid(DAY.into())).map_err(|_| too_large())?;
        if i64::from(days).abs() > MAX_DAYS {
            return Err(overflow_error(format!("days={days}; must have magnitude <= {MAX_DAYS}")));
        }
        let second = SECOND.into();
        Ok(Self { seconds: total.div_euclid(second) as i64, microseconds: total.rem_euclid(second) as i64 })
    }

    pub fn of(cx: &Context, value: Value) -> Option<Self> {
        value.downcast(cx).map(|delta| *delta.get(cx))
    }

    /// In microseconds.
    pub fn total(self) -> i128 {
        i128::from(self.seconds) * i128::from(SECOND) + i128::from(self.microseconds)
    }

    pub fn days(self) -> i64 {
        self.seconds.div_euclid(calendar::DAY)
    }

    fn parts(self) -> [i64; 3] {
        [self.days(), self.seconds.rem_euclid(calendar::DAY), self.microseconds]
    }

    pub fn hash(self) -> i64 {
        self.seconds.wrapping_mul(1_000_003).wrapping_add(self.microseconds) & Value::MAX_INT
    }

    pub fn alloc(self, cx: &Context) -> Value {
        TIMEDELTA.alloc(cx, self)
    }

    /// The nearest to `self * numerator / denominator`, with ties to even.
    fn scaled(self, numerator: IBig, denominator: IBig) -> Result<Self> {
        if denominator == IBig::ZERO {
            return Err(division_by_zero());
        }
        let (numerator, denominator) = (numerator * denominator.signum(), &denominator * denominator.signum());
        let (floor, rest) = (numerator * IBig::from(self.total())).div_rem_euclid(&denominator);
        let floor = i128::try_from(floor).map_err(|_| too_large())?;
        let half = (IBig::from(rest) * IBig::from(2)).cmp(&denominator);
        Self::new(floor.saturating_add((half.is_gt() || half.is_eq() && floor % 2 != 0).into()))
    }
}

impl IntoValue for Delta {
    fn into_value(self, cx: &Context) -> Value {
        self.alloc(cx)
    }
}

fn too_large() -> Error {
    overflow_error("Python int too large to convert to C int")
}

/// Adds up the arguments of `timedelta()`. Whole microseconds are exact, and fractions are rounded once, at the end.
#[derive(Default)]
struct Sum {
    whole: i128,
    fraction: f64,
}

impl Sum {
    fn add(&mut self, cx: &Context, name: &str, amount: Value, unit: i64) -> Result<()> {
        let (count, extra) = match (Int::of(cx, amount), float::of(cx, amount)) {
            (Some(count), _) => (count.0, 0.0),
            (_, Some(real)) => (float::to_int(cx, real)?, real.fract() * unit as f64),
            _ => {
                let actual = type_name(cx, amount);
                return Err(type_error(format!("unsupported type for timedelta {name} component: {actual}")));
            }
        };
        let added = count.as_integer::<i128>(cx).and_then(|count| count.checked_mul(unit.into()));
        let whole = added.and_then(|added| self.whole.checked_add(added)?.checked_add((extra as i64).into()));
        (self.whole, self.fraction) = (whole.ok_or_else(too_large)?, self.fraction + extra.fract());
        Ok(())
    }

    fn rounded(self) -> i128 {
        let parity = (self.whole & 1) as f64;
        let is_tie = self.fraction.fract().abs() == 0.5;
        let rounded = if is_tie { (self.fraction + parity).round_ties_even() - parity } else { self.fraction.round() };
        self.whole.saturating_add((rounded as i64).into())
    }
}

/// An integer or a float as a fraction.
fn ratio(cx: &mut Context, number: Value) -> Result<Option<[IBig; 2]>> {
    if float::of(cx, number).is_none() {
        return Ok(Int::of(cx, number).map(|int| [int.to_ibig(cx), IBig::ONE]));
    }
    let pair = ops::call_method(cx, number, "as_integer_ratio", &[])?;
    let items = Tuple::of(cx, pair).ok_or_else(|| {
        let actual = type_name(cx, pair);
        type_error(format!("unexpected return type from as_integer_ratio(): expected tuple, not '{actual}'"))
    })?;
    let &[top, bottom] = items.0.items(cx) else { return Err(value_error("as_integer_ratio() must return a 2-tuple")) };
    Ok(Some([Int::from_value(cx, top)?.to_ibig(cx), Int::from_value(cx, bottom)?.to_ibig(cx)]))
}

fn floor_div_mod(dividend: i128, divisor: i128) -> Result<(i128, i128)> {
    let quotient = dividend.checked_div(divisor).ok_or_else(division_by_zero)?;
    let rest = dividend - quotient * divisor;
    Ok(if rest != 0 && (rest < 0) != (divisor < 0) { (quotient - 1, rest + divisor) } else { (quotient, rest) })
}

/// What `work` makes of the microseconds of two deltas, or `NotImplemented`.
fn between<T: IntoValue>(
    cx: &Context,
    this: Gc<Delta>,
    other: Value,
    work: impl FnOnce(i128, i128) -> Result<T>,
) -> Result<Value> {
    let Some(other) = Delta::of(cx, other) else { return Ok(not_implemented(cx)) };
    Ok(work(this.get(cx).total(), other.total())?.into_value(cx))
}

fn compare(cx: &Context, this: Gc<Delta>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    Ok(Delta::of(cx, other).map(|other| comparison.holds(*this.get(cx), other)))
}
lang_python::comparisons!(Gc<Delta>);

#[natives]
mod arithmetic {
    #[native(alias = "__radd__")]
    fn __add__(cx: &Context, this: Gc<Delta>, other: Value) -> Result<Value> {
        between(cx, this, other, |a, b| Delta::new(a + b))
    }

    #[native]
    fn __sub__(cx: &Context, this: Gc<Delta>, other: Value) -> Result<Value> {
        between(cx, this, other, |a, b| Delta::new(a - b))
    }

    #[native]
    fn __rsub__(cx: &Context, this: Gc<Delta>, other: Value) -> Result<Value> {
        between(cx, this, other, |a, b| Delta::new(b - a))
    }

    #[native(alias = "__rmul__")]
    fn __mul__(cx: &mut Context, this: Gc<Delta>, factor: Value) -> Result<Value> {
        if let Some(factor) = factor.as_int() {
            return Ok(Delta::new(this.get(cx).total().saturating_mul(factor.into()))?.alloc(cx));
        }
        let Some([top, bottom]) = ratio(cx, factor)? else { return Ok(not_implemented(cx)) };
        Ok(this.get(cx).scaled(top, bottom)?.alloc(cx))
    }

    #[native]
    fn __truediv__(cx: &mut Context, this: Gc<Delta>, divisor: Value) -> Result<Value> {
        match ratio(cx, divisor)? {
            Some([top, bottom]) => Ok(this.get(cx).scaled(bottom, top)?.alloc(cx)),
            None => between(cx, this, divisor, |a, b| integer::true_div(cx, cx.integer(a), cx.integer(b))),
        }
    }

    #[native]
    fn __floordiv__(cx: &Context, this: Gc<Delta>, divisor: Value) -> Result<Value> {
        let Some(divisor) = Int::of(cx, divisor) else {
            return between(cx, this, divisor, |a, b| Ok(cx.integer(floor_div_mod(a, b)?.0)));
        };
        // All divisors beyond 128 bits give the same quotient.
        let huge = || if integer::is_negative(cx, divisor.0) { -i128::MAX } else { i128::MAX };
        let (quotient, _) = floor_div_mod(this.get(cx).total(), divisor.0.as_integer(cx).unwrap_or_else(huge))?;
        Ok(Delta::new(quotient)?.alloc(cx))
    }

    #[native]
    fn __mod__(cx: &Context, this: Gc<Delta>, divisor: Value) -> Result<Value> {
        between(cx, this, divisor, |a, b| Delta::new(floor_div_mod(a, b)?.1))
    }

    #[native]
    fn __divmod__(cx: &Context, this: Gc<Delta>, divisor: Value) -> Result<Value> {
        between(cx, this, divisor, |a, b| {
            let (quotient, rest) = floor_div_mod(a, b)?;
            Ok(new_tuple(cx, &[cx.integer(quotient), Delta::new(rest)?.alloc(cx)]))
        })
    }

    #[native]
    fn __neg__(cx: &Context, this: Gc<Delta>) -> Result<Delta> {
        Delta::new(-this.get(cx).total())
    }

    #[native]
    fn __pos__(cx: &Context, this: Gc<Delta>) -> Delta {
        *this.get(cx)
    }

    #[native]
    fn __abs__(cx: &Context, this: Gc<Delta>) -> Result<Delta> {
        Delta::new(this.get(cx).total().abs())
    }
}

#[natives]
mod methods {
    /// A duration: the difference between two dates or times.
    #[native]
    #[allow(clippy::too_many_arguments)]
    fn __new__(
        cx: &Context,
        class: Gc<Type>,
        #[named] days: Option<Value>,
        #[named] seconds: Option<Value>,
        #[named] microseconds: Option<Value>,
        #[named] milliseconds: Option<Value>,
        #[named] minutes: Option<Value>,
        #[named] hours: Option<Value>,
        #[named] weeks: Option<Value>,
    ) -> Result<Gc<Delta>> {
        let mut sum = Sum::default();
        for (name, amount, unit) in [
            ("microseconds", microseconds, 1),
            ("milliseconds", milliseconds, 1000),
            ("seconds", seconds, SECOND),
            ("minutes", minutes, 60 * SECOND),
            ("hours", hours, 3600 * SECOND),
            ("days", days, DAY),
            ("weeks", weeks, 7 * DAY),
        ] {
            amount.map_or(Ok(()), |amount| sum.add(cx, name, amount, unit))?;
        }
        Ok(cx.alloc(class.get(cx).shape, Delta::new(sum.rounded())?))
    }

    #[native(getter)]
    fn days(cx: &Context, this: Gc<Delta>) -> i64 {
        this.get(cx).days()
    }

    #[native(getter)]
    fn seconds(cx: &Context, this: Gc<Delta>) -> i64 {
        this.get(cx).parts()[1]
    }

    #[native(getter)]
    fn microseconds(cx: &Context, this: Gc<Delta>) -> i64 {
        this.get(cx).microseconds
    }

    /// The whole duration in seconds.
    #[native]
    fn total_seconds(cx: &Context, this: Gc<Delta>) -> Result<f64> {
        integer::true_div(cx, cx.integer(this.get(cx).total()), Value::int(SECOND))
    }

    #[native]
    fn __bool__(cx: &Context, this: Gc<Delta>) -> bool {
        this.get(cx).total() != 0
    }

    #[native]
    fn __hash__(cx: &Context, this: Gc<Delta>) -> i64 {
        this.get(cx).hash()
    }

    #[native]
    fn __reduce__(cx: &Context, this: Gc<Delta>) -> Value {
        new_tuple(cx, &[class_of(cx, this.into()).into(), new_tuple(cx, &this.get(cx).parts().map(Value::int))])
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Delta>) -> Value {
        let parts = ["days", "seconds", "microseconds"].into_iter().zip(this.get(cx).parts());
        let shown: Vec<_> = parts.filter(|part| part.1 != 0).map(|(name, part)| format!("{name}={part}")).collect();
        let shown = if shown.is_empty() { "0".into() } else { shown.join(", ") };
        new_str(cx, &format!("{}({shown})", type_name(cx, this.into())))
    }

    #[native]
    fn __str__(cx: &Context, this: Gc<Delta>) -> Value {
        let [days, seconds, microseconds] = this.get(cx).parts();
        let days = match days {
            0 => String::new(),
            1 | -1 => format!("{days} day, "),
            _ => format!("{days} days, "),
        };
        let fraction = if microseconds == 0 { String::new() } else { format!(".{microseconds:06}") };
        new_str(cx, &format!("{days}{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60))
    }
}
