//! Integer's own methods.

use dlr_core::library::integer::{self, UBig};
use dlr_core::protocol::{BinaryOp, UnaryOp};
use dlr_core::rules;

use super::operators::{inline, nonzero};
use crate::prelude::*;
use crate::support::convert::to_int;

fn bitwise(
    cx: &mut Context,
    name: &str,
    a: Value,
    b: Value,
    apply: fn(&Context, Value, Value) -> Value,
) -> Result<Value> {
    if b.is_integer(cx) { Ok(apply(cx, a, b)) } else { send(cx, a, "__coerce_bits", &[symbol(cx, name), b]) }
}

/// The most bits that an Integer may be asked to grow to.
pub const MAX_BITS: i64 = 1 << 32;

fn shift(cx: &mut Context, number: Value, left: Value) -> Result<Value> {
    match left.as_int() {
        _ if integer::is_negative(cx, left) => integer::shift_right(cx, number, integer::negate(cx, left)),
        _ if number == Value::int(0) => Ok(number),
        Some(..MAX_BITS) => integer::shift_left(cx, number, left),
        bits => {
            // What the scope has no room for is refused as any other such request is.
            cx.reserve(bits.map_or(0, |bits| bits as usize / 8))?;
            Err(Builtin::RangeError.error(cx, "shift width too big"))
        }
    }
}

fn only_integer(cx: &Context, value: Value) -> Result<Value> {
    if value.is_integer(cx) { Ok(value) } else { Err(type_error(cx, "not an integer")) }
}

pub fn magnitude(cx: &Context, number: Value) -> UBig {
    integer::abs(cx, number).as_ibig(cx).and_then(|number| number.into_owned().try_into().ok()).unwrap_or_default()
}

pub fn checked_radix(cx: &Context, radix: i64) -> Result<u32> {
    if (2..=36).contains(&radix) { Ok(radix as u32) } else { Err(argument_error(cx, format!("invalid radix {radix}"))) }
}

#[natives]
pub mod methods {
    #[native(name = "&", inline = |_, rule, args| inline(rule, BinaryOp::And, args))]
    fn and(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        bitwise(cx, "&", this, other, integer::and)
    }

    #[native(name = "|", inline = |_, rule, args| inline(rule, BinaryOp::Or, args))]
    fn or(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        bitwise(cx, "|", this, other, integer::or)
    }

    #[native(name = "^", inline = |_, rule, args| inline(rule, BinaryOp::Xor, args))]
    fn xor(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        bitwise(cx, "^", this, other, integer::xor)
    }

    #[native(name = "~", inline = |_, rule, args| Ok(rules::unary(rule, UnaryOp::Invert, &args[0])))]
    fn invert(cx: &Context, this: Value) -> Value {
        integer::not(cx, this)
    }

    #[native(name = "<<", inline = |_, rule, args| inline(rule, BinaryOp::ShiftLeft, args))]
    fn shift_left(cx: &mut Context, this: Value, count: Value) -> Result<Value> {
        to_int(cx, count).and_then(|count| shift(cx, this, count))
    }

    #[native(name = ">>", inline = |_, rule, args| inline(rule, BinaryOp::ShiftRight, args))]
    fn shift_right(cx: &mut Context, this: Value, count: Value) -> Result<Value> {
        to_int(cx, count).and_then(|count| shift(cx, this, integer::negate(cx, count)))
    }

    #[native(name = "to_i", alias = "to_int", alias = "ord", alias = "numerator", inline = |_, _, args| Ok(Some(args[0].expr.clone())))]
    fn itself(this: Value) -> Value {
        this
    }

    #[native(name = "to_s", alias = "inspect")]
    fn digits(cx: &mut Context, this: Value, #[default(10)] radix: i64) -> Result<Str> {
        if let (Some(small), 10) = (this.as_int(), radix) {
            return Ok(ascii(cx, itoa::Buffer::new().format(small)));
        }
        let digits = integer::to_string(cx, this, checked_radix(cx, radix)?)?;
        Ok(ascii(cx, digits))
    }

    #[native]
    fn bit_length(cx: &Context, this: Value) -> usize {
        integer::bit_length(cx, if integer::is_negative(cx, this) { integer::not(cx, this) } else { this })
    }

    #[native]
    fn gcd(cx: &Context, this: Value, other: Value) -> Result<Value> {
        integer::gcd(cx, this, only_integer(cx, other)?)
    }

    #[native]
    fn __mod_pow(cx: &Context, this: Value, exponent: Value, modulus: Value) -> Result<Value> {
        if integer::is_negative(cx, only_integer(cx, exponent)?) {
            return Err(Builtin::RangeError
                .error(cx, "Integer#pow() 1st argument cannot be negative when 2nd argument specified"));
        }
        integer::mod_pow(cx, this, exponent, nonzero(cx, only_integer(cx, modulus)?)?)
    }

    #[native(singleton)]
    fn sqrt(cx: &mut Context, _this: Value, number: Value) -> Result<Value> {
        let number = to_int(cx, number)?;
        integer::sqrt(cx, number)?
            .ok_or_else(|| Builtin::DomainError.error(cx, "Numerical argument is out of domain - \"isqrt\""))
    }
}
