//! Bit operations, as if on two's complement of unlimited width.

use super::{big, is_negative, negate, reserve_bits, wide, wide_pair};
use crate::{Context, Result, Value};

macro_rules! bitwise {
    ($($name:ident $operator:tt),*) => {$(
        #[doc = concat!("`a ", stringify!($operator), " b`.")]
        #[inline]
        pub fn $name(cx: &Context, a: Value, b: Value) -> Value {
            match wide_pair(cx, a, b) {
                Some((a, b)) => cx.integer(a $operator b),
                None => cx.integer(&*big(cx, a) $operator &*big(cx, b)),
            }
        }
    )*};
}
bitwise!(and &, or |, xor ^);

/// `-a - 1`.
pub fn not(cx: &Context, a: Value) -> Value {
    xor(cx, a, Value::int(-1))
}

/// The number of bits in the magnitude of `a`.
#[inline]
pub fn bit_length(cx: &Context, a: Value) -> usize {
    if let Some(small) = a.as_int() {
        return (u64::BITS - small.unsigned_abs().leading_zeros()) as usize;
    }
    let number = big(cx, a);
    let words = number.as_sign_words().1;
    words.last().map_or(0, |top| size_of_val(words) * 8 - top.leading_zeros() as usize)
}

/// `a << count`, unless it is too large to allocate. A negative count shifts right.
pub fn shift_left(cx: &mut Context, a: Value, count: Value) -> Result<Value> {
    if is_negative(cx, count) {
        return shift_right(cx, a, negate(cx, count));
    }
    let count = count.as_integer(cx).unwrap_or(usize::MAX);
    match wide(cx, a) {
        Some(0) => Ok(a),
        Some(wide) if count < wide.unsigned_abs().leading_zeros() as usize => Ok(cx.integer(wide << count)),
        _ => {
            reserve_bits(cx, bit_length(cx, a).saturating_add(count))?;
            Ok(cx.integer(&*big(cx, a) << count))
        }
    }
}

/// `a >> count`, rounding down. A negative count shifts left.
pub fn shift_right(cx: &mut Context, a: Value, count: Value) -> Result<Value> {
    if is_negative(cx, count) {
        return shift_left(cx, a, negate(cx, count));
    }
    let count = count.as_integer(cx).unwrap_or(usize::MAX);
    Ok(match wide(cx, a) {
        Some(wide) => cx.integer(wide >> count.min(127)),
        None => {
            let number = big(cx, a);
            cx.integer(&*number >> count.min(bit_length(cx, a) + 1))
        }
    })
}
