//! Arithmetic on doubles that Rust lacks, and their digits.
//!
//! For the rest use Rust's own: `round_ties_even`, `round`, `str::parse`.

mod digits;

use std::cmp::Ordering;

pub use digits::{Digits, exponential, fixed, general, with_plain_text};

use super::integer::ops::{BitTest, DivRem};
use super::integer::{IBig, ratio_to_float};

/// The remainder of `a / b` with the sign of `b`. It is NaN if `b` is zero.
#[inline]
pub fn floor_mod(a: f64, b: f64) -> f64 {
    match a % b {
        0.0 => 0f64.copysign(b),
        remainder if (remainder < 0.0) != (b < 0.0) => remainder + b,
        remainder => remainder,
    }
}

/// The whole quotient that goes with [`floor_mod`]. It is NaN if `b` is zero.
#[inline]
pub fn floor_div(a: f64, b: f64) -> f64 {
    let remainder = a % b;
    let rounds_down = remainder != 0.0 && (remainder < 0.0) != (b < 0.0);
    // The division is exact but for rounding error, which could leave it just under a whole number.
    let quotient = (a - remainder) / b - f64::from(u8::from(rounds_down));
    let whole = quotient.floor() + f64::from(u8::from(quotient - quotient.floor() > 0.5));
    if whole == 0.0 { 0f64.copysign(a / b) } else { whole }
}

/// What rounding takes from `a + b`, which a compensated sum adds back at its end.
#[inline]
pub fn lost_in_sum(a: f64, b: f64) -> f64 {
    if a.abs() >= b.abs() { a - (a + b) + b } else { b - (a + b) + a }
}

/// A finite double as `mantissa * 2^exponent`, exactly.
pub fn decompose(number: f64) -> (i64, i32) {
    let (field, fraction) = ((number.to_bits() >> 52 & 0x7ff) as i32, (number.to_bits() & ((1 << 52) - 1)) as i64);
    let mantissa = if field == 0 { fraction } else { fraction | 1 << 52 };
    (if number < 0.0 { -mantissa } else { mantissa }, field.max(1) - 1075)
}

/// `number * 2^exponent`, rounded once.
pub fn scale(number: f64, exponent: i64) -> f64 {
    libm::scalbn(number, exponent.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}

/// Which way a number exactly half way between two candidates goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    /// To the even one.
    Even,
    /// Away from zero.
    Up,
    /// Toward zero.
    Down,
}

impl Tie {
    /// `remainder` is how what was cut off compares with a half.
    fn rounds_up(self, remainder: Ordering, is_odd: bool) -> bool {
        remainder.is_gt() || remainder.is_eq() && (self == Self::Up || self == Self::Even && is_odd)
    }
}

/// The magnitude of `number * 10^places`, rounded, if that is easy to find exactly.
fn round_scaled(number: f64, places: usize, tie: Tie) -> Option<u64> {
    let (mantissa, exponent) = decompose(number.abs());
    let shift = u32::try_from(-exponent).ok().filter(|shift| (1..128).contains(shift))?;
    let scaled = mantissa as u128 * u128::from(10_u64.checked_pow(places.try_into().ok()?)?);
    let (whole, remainder) = (scaled >> shift, scaled & ((1 << shift) - 1));
    (whole + u128::from(tie.rounds_up(remainder.cmp(&(1 << (shift - 1))), whole & 1 == 1))).try_into().ok()
}

/// The double nearest to the exact value of `number` rounded to `places` decimal places, which may be negative.
pub fn round_to_places(number: f64, places: i64, tie: Tie) -> f64 {
    // No double has more than 1,074 places, or 309 digits before the point.
    if !number.is_finite() || places > 1074 {
        return number;
    }
    // Both operands of this division are exact, so it rounds once.
    if let Ok(places) = usize::try_from(places)
        && let Some(scaled) = round_scaled(number, places, tie).filter(|scaled| scaled >> f64::MANTISSA_DIGITS == 0)
    {
        return (scaled as f64 / 10_u64.pow(places as u32) as f64).copysign(number);
    }
    let (mantissa, exponent) = decompose(number.abs());
    let power = |base: i32, exponent: i64| IBig::from(base).pow(exponent.clamp(0, 1100) as usize);
    let (up, down) = (power(10, places), power(10, places.saturating_neg()));
    let divisor = power(2, (-exponent).into()) * &down;
    let (whole, remainder) = (mantissa * power(2, exponent.into()) * &up).div_rem(&divisor);
    let rounds_up = tie.rounds_up((remainder << 1).cmp(&divisor), whole.bit(0));
    ratio_to_float(&((whole + IBig::from(rounds_up)) * down), &up).copysign(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn division_rounds_down() {
        assert_eq!((floor_div(-7.5, 2.0), floor_mod(-7.5, 2.0)), (-4.0, 0.5));
        assert_eq!((floor_div(1.0, 0.1), floor_mod(1.0, 0.1)), (9.0, 0.09999999999999995));
        assert_eq!((floor_div(-1.0, f64::INFINITY), floor_mod(-1.0, f64::INFINITY)), (-1.0, f64::INFINITY));
        assert!(floor_div(0.0, -1.0).is_sign_negative() && floor_mod(2.0, -1.0).is_sign_negative());
    }

    #[test]
    fn rounding_uses_the_exact_value() {
        assert_eq!(round_to_places(2.675, 2, Tie::Up), 2.67);
        assert_eq!([Tie::Even, Tie::Up, Tie::Down].map(|tie| round_to_places(-0.375, 2, tie)), [-0.38, -0.38, -0.37]);
        assert_eq!(round_to_places(250.0, -2, Tie::Even), 200.0);
        assert_eq!(round_to_places(1e300, i64::MIN, Tie::Even), 0.0);
    }
}
