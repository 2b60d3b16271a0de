//! Operations on integers of millions of bits, in pieces between which a script can be stopped.
//!
//! `dashu` cannot be interrupted, so it only ever gets operands that it finishes within milliseconds.

mod digits;
mod theory;

pub use digits::{parse, to_string};
pub use theory::{gcd, inverse, mod_pow, sqrt};

use super::ops::{BitTest, DivRem};
use super::{IBig, Sign, UBig};
use crate::{Context, Result};

/// The most bits in an operand of one piece of work. Tests use less, to reach every path with small numbers.
const PIECE_BITS: usize = if cfg!(test) { 256 } else { 1 << 19 };
/// An operand this short makes the work one pass over the other one.
const SHORT_BITS: usize = if cfg!(test) { 64 } else { 256 };

fn parts(number: &IBig) -> (Sign, UBig) {
    number.clone().into_parts()
}

#[inline]
pub fn mul(cx: &Context, a: &IBig, b: &IBig) -> Result<IBig> {
    if is_one_piece(a.bit_len(), b.bit_len()) {
        return Ok(a * b);
    }
    let ((a_sign, a), (b_sign, b)) = (parts(a), parts(b));
    Ok(IBig::from_parts(a_sign * b_sign, product(cx, a, b)?))
}

/// The quotient, rounded toward zero, and the remainder. `b` must not be zero.
#[inline]
pub fn div_rem(cx: &Context, a: &IBig, b: &IBig) -> Result<(IBig, IBig)> {
    if is_one_piece(a.bit_len(), b.bit_len()) {
        return Ok(a.div_rem(b));
    }
    let ((a_sign, a), (b_sign, b)) = (parts(a), parts(b));
    let (quotient, remainder) = divide(cx, a, &b)?;
    Ok((IBig::from_parts(a_sign * b_sign, quotient), IBig::from_parts(a_sign, remainder)))
}

#[inline]
fn is_one_piece(a_bits: usize, b_bits: usize) -> bool {
    a_bits.max(b_bits) <= PIECE_BITS
        || a_bits.min(b_bits) <= SHORT_BITS
        || a_bits.saturating_mul(b_bits) <= PIECE_BITS * (PIECE_BITS / 32)
}

/// Karatsuba's method.
fn product(cx: &Context, a: UBig, b: UBig) -> Result<UBig> {
    cx.check_stop()?;
    if is_one_piece(a.bit_len(), b.bit_len()) {
        return Ok(a * b);
    }
    let half = a.bit_len().max(b.bit_len()) / 2;
    let ((a_low, a_high), (b_low, b_high)) = (a.split_bits(half), b.split_bits(half));
    if a_high.is_zero() || b_high.is_zero() {
        let (whole, low, high) = if a_high.is_zero() { (a_low, b_low, b_high) } else { (b_low, a_low, a_high) };
        return Ok((product(cx, whole.clone(), high)? << half) + product(cx, whole, low)?);
    }
    let sums = product(cx, &a_low + &a_high, &b_low + &b_high)?;
    let (low, high) = (product(cx, a_low, b_low)?, product(cx, a_high, b_high)?);
    let middle = sums - &low - &high;
    Ok((high << (2 * half)) + (middle << half) + low)
}

fn divide(cx: &Context, a: UBig, b: &UBig) -> Result<(UBig, UBig)> {
    cx.check_stop()?;
    let quotient_bits = a.bit_len().saturating_sub(b.bit_len());
    if is_one_piece(quotient_bits, b.bit_len()) {
        return Ok(a.div_rem(b));
    }
    let excess = b.bit_len().saturating_sub(quotient_bits + 8);
    if excess < b.bit_len() / 4 {
        // Long division with two digits.
        let half = quotient_bits / 2;
        let (low, high) = a.split_bits(half);
        let (upper, carried) = divide(cx, high, b)?;
        let (lower, remainder) = divide(cx, (carried << half) + low, b)?;
        return Ok(((upper << half) + lower, remainder));
    }
    // The leading bits of both give the quotient, or one more than it.
    let (mut quotient, _) = divide(cx, &a >> excess, &(b >> excess))?;
    let mut multiple = product(cx, quotient.clone(), b.clone())?;
    while multiple > a {
        quotient -= UBig::ONE;
        multiple -= b;
    }
    Ok((quotient, a - multiple))
}

#[cfg(test)]
mod tests {
    use dashu_int::fast_div::ConstDivisor;

    use super::super::ops::{Gcd, SquareRoot, UnsignedAbs};
    use super::*;
    use crate::library::in_test_scope;
    use crate::{Error, Stop};

    #[test]
    fn the_pieces_add_up_to_the_whole() {
        let mut random = fastrand::Rng::with_seed(6);
        let mut operand = || {
            let bits = random.usize(1..4000);
            let digits = UBig::from_le_bytes(&(0..bits / 8).map(|_| random.u8(..)).collect::<Vec<_>>());
            let magnitude =
                [digits + UBig::ONE, UBig::ones(bits), UBig::from(10u8).pow(bits / 4)][random.usize(..3)].clone();
            IBig::from_parts(random.bool().into(), magnitude)
        };
        in_test_scope(|cx| {
            for _ in 0..200 {
                let (a, b) = (operand(), operand());
                assert_eq!(mul(cx, &a, &b)?, &a * &b);
                assert_eq!(div_rem(cx, &a, &b)?, (&a).div_rem(&b));
                assert_eq!(to_string(cx, &a, 10)?, a.to_string());
                assert_eq!(to_string(cx, &b, 36)?, b.in_radix(36).to_string());
                let (x, y) = ((&a).unsigned_abs(), (&b).unsigned_abs());
                assert_eq!(parse(cx, &x.in_radix(7).to_string(), 7)?, x);
                assert_eq!(sqrt(cx, &x)?, x.sqrt());
                assert_eq!(sqrt(cx, &y.sqr())?, y);
                assert_eq!(gcd(cx, x.clone(), y.clone())?, (&x).gcd(&y));
                assert_eq!(gcd(cx, &x * &y, (&x + UBig::ONE) * &y)?, y);
                let (ring, exponent) = (ConstDivisor::new(&y + 2u8), &x % UBig::from(1000u16));
                let (base, modulus) = (ring.reduce(x), IBig::from(y + 2u8));
                assert_eq!(inverse(cx, base.residue().into(), &modulus)?, base.inv().map(|it| it.residue().into()));
                let power = mod_pow(cx, &base.residue().into(), &exponent, &modulus)?;
                assert_eq!(power, base.pow(&exponent).residue().into());
            }
            Ok(())
        });
    }

    #[test]
    fn each_can_be_interrupted() {
        in_test_scope(|cx| {
            let (a, b) = (IBig::ONE << 9000, IBig::ONE << 4000);
            cx.scope().interrupter().interrupt();
            let errors = [
                mul(cx, &a, &b).err(),
                div_rem(cx, &a, &b).err(),
                to_string(cx, &a, 10).err(),
                parse(cx, &a.to_string(), 10).err(),
                sqrt(cx, &UBig::ones(9000)).err(),
                gcd(cx, UBig::ones(9000), UBig::ones(8999)).err(),
                inverse(cx, b.clone(), &a).err(),
                mod_pow(cx, &b, &UBig::ONE, &a).err(),
            ];
            assert!(errors.iter().all(|error| matches!(error, Some(Error::Stop(Stop::Interrupted)))));
            Ok(())
        });
    }
}
