//! Where integers meet doubles. Nothing here rounds twice.

use std::cmp::Ordering;

use super::arithmetic::division_by_zero;
use super::ops::{BitTest, DivRem, UnsignedAbs};
use super::{IBig, UBig, big};
use crate::library::float;
use crate::{Context, Result, Value};

/// Every integer of at most this magnitude is a double.
const MAX_EXACT: u64 = 1 << f64::MANTISSA_DIGITS;

fn exact_float(value: Value) -> Option<f64> {
    value.as_int().filter(|small| small.unsigned_abs() <= MAX_EXACT).map(|small| small as f64)
}

/// The nearest double, which is infinite if `a` is too large.
#[inline]
pub fn to_float(cx: &Context, a: Value) -> f64 {
    a.as_int().map_or_else(|| big(cx, a).to_f64().value(), |small| small as f64)
}

fn truncate(number: f64) -> IBig {
    let (mantissa, exponent) = float::decompose(number.trunc());
    let shift = exponent.unsigned_abs() as usize;
    if exponent >= 0 { IBig::from(mantissa) << shift } else { IBig::from(mantissa) >> shift }
}

/// `number` without its fraction, unless it is infinite or NaN.
#[inline]
pub fn from_float(cx: &Context, number: f64) -> Option<Value> {
    if number.abs() < Value::MAX_INT as f64 {
        return Some(Value::int(number as i64));
    }
    number.is_finite().then(|| cx.integer(truncate(number)))
}

/// Orders the integer `a` and `b` exactly, unless `b` is NaN.
pub fn compare_float(cx: &Context, a: Value, b: f64) -> Option<Ordering> {
    match exact_float(a) {
        Some(a) => a.partial_cmp(&b),
        // A double with a fraction is smaller in magnitude than `a`, so dropping the fraction changes nothing.
        None if b.is_finite() => Some((*big(cx, a)).cmp(&truncate(b))),
        None => 0.0.partial_cmp(&b),
    }
}

/// The double nearest to `a / b`, which is infinite if the quotient is too large.
pub fn true_div(cx: &Context, a: Value, b: Value) -> Result<f64> {
    if b == Value::int(0) {
        return Err(division_by_zero());
    }
    Ok(exact_float(a).zip(exact_float(b)).map_or_else(|| ratio_to_float(&big(cx, a), &big(cx, b)), |(a, b)| a / b))
}

/// The double nearest to `numerator / denominator`, with ties to even.
///
/// # Panics
/// If `denominator` is zero.
pub fn ratio_to_float(numerator: &IBig, denominator: &IBig) -> f64 {
    let sign = if numerator.sign() == denominator.sign() { 1.0 } else { -1.0 };
    let (top, bottom) = (numerator.unsigned_abs(), denominator.unsigned_abs());
    let scaled = |exponent: i64| {
        let shift = exponent.unsigned_abs() as usize;
        if exponent >= 0 { (top.clone(), &bottom << shift) } else { (&top << shift, bottom.clone()) }
    };
    // Find the weight of the result's leading bit, and from that the weight of its last.
    let estimate = top.bit_len() as i64 - bottom.bit_len() as i64;
    let (a, b) = scaled(estimate);
    let last = (estimate - i64::from(a < b) - 52).max(-1074);
    let (a, b) = scaled(last);
    let (quotient, remainder) = a.div_rem(&b);
    let rounds_up = (remainder << 1).cmp(&b).then(quotient.bit(0).cmp(&false)).is_gt();
    sign * float::scale((quotient + UBig::from(rounds_up)).to_f64().value(), last)
}
