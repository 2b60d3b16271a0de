//! Square roots, common divisors and modular powers.

use super::super::ops::{Gcd, SquareRoot, UnsignedAbs};
use super::{BitTest, IBig, PIECE_BITS, UBig, div_rem, divide, mul, product};
use crate::{Context, Result};

/// The most bits in one piece of work that takes quadratic time.
const QUADRATIC_BITS: usize = if cfg!(test) { 128 } else { 1 << 16 };

/// The root of the leading half is so close that one step of Newton's method nearly finishes it.
pub fn sqrt(cx: &Context, number: &UBig) -> Result<UBig> {
    if number.bit_len() <= PIECE_BITS {
        return Ok(number.sqrt());
    }
    let quarter = number.bit_len() / 4;
    let estimate = sqrt(cx, &(number >> (2 * quarter)))? << quarter;
    let mut root = (divide(cx, number.clone(), &estimate)?.0 + estimate) >> 1;
    while product(cx, root.clone(), root.clone())? > *number {
        root -= UBig::ONE;
    }
    Ok(root)
}

/// Lehmer's method: Euclid's steps are found from the leading bits, and applied to the whole numbers many at a time.
pub fn gcd(cx: &Context, mut a: UBig, mut b: UBig) -> Result<UBig> {
    loop {
        if a < b {
            std::mem::swap(&mut a, &mut b);
        }
        if b.is_zero() {
            return Ok(a);
        }
        if a.bit_len() <= QUADRATIC_BITS {
            return Ok(a.gcd(b));
        }
        cx.check_stop()?;
        let [mut x, mut y] = [&a, &b].map(|whole| i128::try_from(whole >> (a.bit_len() - 126)).expect("126 bits fit"));
        // Every step can be undone, so a quotient that is a little wrong costs time but never changes the result.
        let (identity, mut rows) = ([[1, 0], [0, 1]], [[1i128, 0], [0, 1]]);
        while y >> 66 != 0 {
            let (quotient, [upper, lower]) = (x / y, rows);
            (x, y, rows) = (y, x % y, [lower, [0, 1].map(|column| upper[column] - quotient * lower[column])]);
        }
        [a, b] = if rows == identity {
            [divide(cx, a, &b)?.1, b]
        } else {
            rows.map(|[of_a, of_b]| (&a * IBig::from(of_a) + &b * IBig::from(of_b)).unsigned_abs())
        };
    }
}

/// The number below `modulus` whose product with `number`, which is not negative, leaves one.
pub fn inverse(cx: &Context, number: IBig, modulus: &IBig) -> Result<Option<IBig>> {
    let (mut earlier, mut latest) = ((modulus.clone(), IBig::ZERO), (number, IBig::ONE));
    while !latest.0.is_zero() {
        cx.check_stop()?;
        let (quotient, remainder) = div_rem(cx, &earlier.0, &latest.0)?;
        let next = (remainder, earlier.1 - mul(cx, &quotient, &latest.1)?);
        (earlier, latest) = (latest, next);
    }
    Ok(earlier.0.is_one().then(|| if earlier.1 < IBig::ZERO { earlier.1 + modulus } else { earlier.1 }))
}

/// `base`, which is not negative, to the power of `exponent`, modulo `modulus`.
pub fn mod_pow(cx: &Context, base: &IBig, exponent: &UBig, modulus: &IBig) -> Result<IBig> {
    let times = |a: &IBig, b: &IBig| div_rem(cx, &mul(cx, a, b)?, modulus).map(|(_, remainder)| remainder);
    (0..exponent.bit_len()).rev().try_fold(IBig::ONE, |power, bit| {
        cx.check_stop()?;
        let square = times(&power, &power)?;
        if exponent.bit(bit) { times(&square, base) } else { Ok(square) }
    })
}
