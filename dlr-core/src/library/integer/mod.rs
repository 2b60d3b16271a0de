//! Integers of any size.
//!
//! An integer is a 63-bit [`Value`] whenever it fits, and a [`BigInt`] otherwise; [`Context::integer`] chooses. Both are
//! the same values in every language. The functions here take any mix of the two.
//!
//! # Panics
//! Each function panics if an operand is not an integer: check with [`Value::is_integer`] or by shape.

mod arithmetic;
mod bits;
mod double;
mod huge;
mod radix;

use std::borrow::Cow;
use std::cmp::Ordering;

pub use arithmetic::{abs, add, div_mod, floor_div, floor_mod, gcd, mod_pow, mul, negate, pow, sqrt, sub};
pub use bits::{and, bit_length, not, or, shift_left, shift_right, xor};
/// The traits that hold most of [`IBig`]'s methods.
pub use dashu_int::ops;
pub use dashu_int::{IBig, Sign, UBig};
pub use double::{compare_float, from_float, ratio_to_float, to_float, true_div};
pub use radix::{parse, to_string};

pub use crate::heap::BigInt;
use crate::{Context, Result, Value};

impl Context {
    /// An integer from any of Rust's, an [`IBig`] or a [`UBig`]: a 63-bit value if it fits, and a [`BigInt`] if not.
    #[inline]
    pub fn integer<T: Into<IBig> + ToSmall>(&self, value: T) -> Value {
        value.to_small().and_then(Value::checked_int).unwrap_or_else(|| self.big_integer(&value.into()))
    }
}

/// The integer types that [`Context::integer`] takes.
pub trait ToSmall {
    /// The number, if it fits in 64 bits.
    fn to_small(&self) -> Option<i64>;
}

macro_rules! to_small {
    ($($type:ty),* => |$this:ident| $source:expr) => {$(
        impl ToSmall for $type {
            #[inline(always)]
            fn to_small(&self) -> Option<i64> {
                let $this = self;
                i64::try_from($source).ok()
            }
        }
    )*};
}
to_small!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize => |this| *this);
to_small!(IBig, UBig => |this| this);

impl Value {
    /// Whether this is an integer of either size.
    #[inline]
    pub fn is_integer(self, cx: &Context) -> bool {
        self.is_int() || self.is::<BigInt>(cx)
    }

    /// The integer, if this is one of either size.
    #[inline]
    pub fn as_ibig(self, cx: &Context) -> Option<Cow<'_, IBig>> {
        match self.as_int() {
            Some(small) => Some(Cow::Owned(small.into())),
            None => self.downcast::<BigInt>(cx).map(|big| Cow::Borrowed(big.get(cx).as_ibig())),
        }
    }

    /// The integer as one of Rust's, if this is one and it fits.
    #[inline]
    pub fn as_integer<T: TryFrom<i64> + for<'a> TryFrom<&'a IBig>>(self, cx: &Context) -> Option<T> {
        match self.as_int() {
            Some(small) => T::try_from(small).ok(),
            None => T::try_from(self.downcast::<BigInt>(cx)?.get(cx).as_ibig()).ok(),
        }
    }
}

#[inline]
fn big(cx: &Context, value: Value) -> Cow<'_, IBig> {
    value.as_ibig(cx).expect("the operand is an integer")
}

/// Both integers, if they fit in 128 bits. Hashing and random numbers mostly stay within that.
#[inline(always)]
fn wide_pair(cx: &Context, a: Value, b: Value) -> Option<(i128, i128)> {
    Some((wide(cx, a)?, wide(cx, b)?))
}

/// It is never [`i128::MIN`].
#[inline(always)]
fn wide(cx: &Context, value: Value) -> Option<i128> {
    if let Some(small) = value.as_int() {
        return Some(small.into());
    }
    let (sign, words) = value.downcast::<BigInt>(cx)?.get(cx).as_ibig().as_sign_words();
    let magnitude = match *words {
        [low] => low.into(),
        [low, high] => i128::try_from(u128::from(high) << dashu_int::Word::BITS | u128::from(low)).ok()?,
        _ => return None,
    };
    Some(if sign == Sign::Negative { -magnitude } else { magnitude })
}

/// Refuses a result of `bits` bits that cannot be allocated, along with as much again to work in.
fn reserve_bits(cx: &mut Context, bits: usize) -> Result<()> {
    cx.reserve(bits / 4)
}

/// Orders two integers.
#[inline]
pub fn compare(cx: &Context, a: Value, b: Value) -> Ordering {
    match (a.as_int(), b.as_int()) {
        (Some(a), Some(b)) => a.cmp(&b),
        _ => big(cx, a).cmp(&big(cx, b)),
    }
}

/// Whether `value` is below zero.
#[inline]
pub fn is_negative(cx: &Context, value: Value) -> bool {
    value.as_int().map_or_else(|| big(cx, value).sign() == Sign::Negative, |small| small < 0)
}

/// The prime that [`hash`] reduces by.
pub const HASH_MODULUS: i64 = (1 << 61) - 1;

/// The remainder by [`HASH_MODULUS`], with the sign of `value`.
#[inline]
pub fn hash(cx: &Context, value: Value) -> i64 {
    value.as_int().map_or_else(|| &*big(cx, value) % HASH_MODULUS, |small| small % HASH_MODULUS)
}

#[cfg(test)]
mod tests;
