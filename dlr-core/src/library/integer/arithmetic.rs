//! Arithmetic. Division rounds toward negative infinity.

use dashu_int::fast_div::ConstDivisor;

use super::ops::{BitTest, Gcd, UnsignedAbs};
use super::{IBig, Sign, ToSmall, big, bit_length, huge, is_negative, reserve_bits, wide_pair};
use crate::{Context, Error, FaultKind, Result, Value};

const ZERO: Value = Value::int(0);
/// A modular power of numbers up to this size takes milliseconds, and need not be interruptible.
const MAX_UNCHECKED_POWER_BITS: usize = 4096;

pub(super) fn division_by_zero() -> Error {
    FaultKind::ZeroDivision.error("division by zero")
}

/// `a + b`.
#[inline]
pub fn add(cx: &Context, a: Value, b: Value) -> Value {
    match wide_pair(cx, a, b).and_then(|(a, b)| a.checked_add(b)) {
        Some(sum) => cx.integer(sum),
        None => cx.integer(&*big(cx, a) + &*big(cx, b)),
    }
}

/// `a - b`.
#[inline]
pub fn sub(cx: &Context, a: Value, b: Value) -> Value {
    match wide_pair(cx, a, b).and_then(|(a, b)| a.checked_sub(b)) {
        Some(difference) => cx.integer(difference),
        None => cx.integer(&*big(cx, a) - &*big(cx, b)),
    }
}

/// `-a`.
pub fn negate(cx: &Context, a: Value) -> Value {
    sub(cx, ZERO, a)
}

/// The magnitude of `a`.
pub fn abs(cx: &Context, a: Value) -> Value {
    if is_negative(cx, a) { negate(cx, a) } else { a }
}

/// `a * b`, unless it is too large to allocate.
#[inline]
pub fn mul(cx: &mut Context, a: Value, b: Value) -> Result<Value> {
    if let Some(product) = wide_pair(cx, a, b).and_then(|(a, b)| a.checked_mul(b)) {
        return Ok(cx.integer(product));
    }
    reserve_bits(cx, bit_length(cx, a) + bit_length(cx, b))?;
    Ok(cx.integer(huge::mul(cx, &big(cx, a), &big(cx, b))?))
}

/// The quotient, rounded down, and the remainder, which has the sign of `b`.
pub fn div_mod(cx: &Context, a: Value, b: Value) -> Result<(Value, Value)> {
    divide::<true, true>(cx, a, b)
}

/// The quotient of [`div_mod`].
pub fn floor_div(cx: &Context, a: Value, b: Value) -> Result<Value> {
    Ok(divide::<true, false>(cx, a, b)?.0)
}

/// The remainder of [`div_mod`].
pub fn floor_mod(cx: &Context, a: Value, b: Value) -> Result<Value> {
    Ok(divide::<false, true>(cx, a, b)?.1)
}

/// A part that is not wanted is zero.
#[inline(always)]
fn divide<const QUOTIENT: bool, const REMAINDER: bool>(cx: &Context, a: Value, b: Value) -> Result<(Value, Value)> {
    fn made<T: Into<IBig> + ToSmall>(cx: &Context, is_wanted: bool, part: T) -> Value {
        if is_wanted { cx.integer(part) } else { ZERO }
    }
    if b == ZERO {
        return Err(division_by_zero());
    }
    if let Some((a, b)) = wide_pair(cx, a, b) {
        let (quotient, remainder) = (a / b, a - a / b * b);
        let rounds_down = i128::from(remainder != 0 && (a < 0) != (b < 0));
        return Ok((made(cx, QUOTIENT, quotient - rounds_down), made(cx, REMAINDER, remainder + rounds_down * b)));
    }
    let divisor = big(cx, b);
    let (mut quotient, mut remainder) = huge::div_rem(cx, &big(cx, a), &divisor)?;
    if !remainder.is_zero() && remainder.sign() != divisor.sign() {
        quotient -= IBig::ONE;
        remainder += &*divisor;
    }
    Ok((made(cx, QUOTIENT, quotient), made(cx, REMAINDER, remainder)))
}

/// `base` to the power of `exponent`, which must not be negative, unless the result is too large to allocate.
pub fn pow(cx: &mut Context, base: Value, exponent: Value) -> Result<Value> {
    if is_negative(cx, exponent) {
        return Err(FaultKind::Value.error("the exponent is negative"));
    }
    let count = match base.as_int() {
        // These powers repeat, so the exponent may be of any size.
        Some(-1..=1) if exponent != ZERO => 2 - usize::from(big(cx, exponent).bit(0)),
        _ => exponent.as_integer(cx).unwrap_or(usize::MAX),
    };
    if let Some(small) = base.as_int().zip(count.try_into().ok()).and_then(|(base, count)| base.checked_pow(count)) {
        return Ok(cx.integer(small));
    }
    reserve_bits(cx, (bit_length(cx, base) - 1).saturating_mul(count))?;
    let mut result = Value::int(1);
    for bit in (0..usize::BITS - count.leading_zeros()).rev() {
        cx.poll()?;
        result = mul(cx, result, result)?;
        if count >> bit & 1 == 1 {
            result = mul(cx, result, base)?;
        }
    }
    Ok(result)
}

/// `base` to the power of `exponent`, modulo `modulus` and with its sign. A negative exponent takes the inverse.
pub fn mod_pow(cx: &Context, base: Value, exponent: Value, modulus: Value) -> Result<Value> {
    if modulus == ZERO {
        return Err(division_by_zero());
    }
    let (sign, size) = big(cx, modulus).into_owned().into_parts();
    if size.is_one() {
        return Ok(ZERO);
    }
    let (is_inverse, exponent) = (is_negative(cx, exponent), (&*big(cx, exponent)).unsigned_abs());
    let base = big(cx, floor_mod(cx, base, abs(cx, modulus))?).into_owned();
    let power = if exponent.bit_len().max(size.bit_len()) <= MAX_UNCHECKED_POWER_BITS {
        let ring = ConstDivisor::new(size);
        let base = ring.reduce(base);
        if is_inverse { base.inv() } else { Some(base) }.map(|base| base.pow(&exponent).residue().into())
    } else {
        let size = size.into();
        let base = if is_inverse { huge::inverse(cx, base, &size)? } else { Some(base) };
        base.map(|base| huge::mod_pow(cx, &base, &exponent, &size)).transpose()?
    };
    let power = power.ok_or_else(|| FaultKind::Value.error("base is not invertible for the given modulus"))?;
    let residue = cx.integer(power);
    Ok(if sign == Sign::Negative && residue != ZERO { add(cx, residue, modulus) } else { residue })
}

/// The greatest common divisor, which is never negative.
pub fn gcd(cx: &Context, a: Value, b: Value) -> Result<Value> {
    if let Some((a, b)) = a.as_int().zip(b.as_int()).filter(|&pair| pair != (0, 0)) {
        return Ok(cx.integer(Gcd::gcd(a.unsigned_abs(), b.unsigned_abs())));
    }
    let [a, b] = [a, b].map(|number| (&*big(cx, number)).unsigned_abs());
    Ok(cx.integer(huge::gcd(cx, a, b)?))
}

/// The square root, rounded down, unless `a` is negative.
pub fn sqrt(cx: &Context, a: Value) -> Result<Option<Value>> {
    big(cx, a).as_ubig().map(|magnitude| Ok(cx.integer(huge::sqrt(cx, magnitude)?))).transpose()
}
