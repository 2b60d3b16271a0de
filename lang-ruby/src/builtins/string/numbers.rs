//! Reading numbers from text.

use dlr_core::library::integer;

use crate::builtins::numeric::integer::checked_radix;
use crate::prelude::*;

/// Moves the leading digits of `text`, which single underscores may separate, to `digits`. Returns the rest.
fn take_digits<'t>(mut text: &'t [u8], radix: u32, digits: &mut String) -> &'t [u8] {
    let (is_digit, start) = (|byte: &u8| char::from(*byte).is_digit(radix), digits.len());
    loop {
        match text {
            [digit, rest @ ..] if is_digit(digit) => {
                digits.push((*digit).into());
                text = rest;
            }
            [b'_', next, ..] if is_digit(next) && digits.len() > start => text = &text[1..],
            _ => return text,
        }
    }
}

fn take_sign<'t>(text: &'t [u8], digits: &mut String) -> &'t [u8] {
    let [sign @ (b'+' | b'-'), rest @ ..] = text else { return text };
    digits.push((*sign).into());
    rest
}

/// The integer that `text` starts with, and whether nothing but space follows it. Without a `radix`, its prefix decides.
pub fn leading_integer(cx: &Context, text: &[u8], radix: Option<u32>, fallback: u32) -> Option<(Value, bool)> {
    let mut digits = String::new();
    let mut text = take_sign(text.trim_ascii_start(), &mut digits);
    let marked = match text {
        [b'0', letter, ..] => {
            [(b'x', 16), (b'b', 2), (b'o', 8), (b'd', 10)].into_iter().find(|(known, _)| *known == letter | 0x20)
        }
        _ => None,
    };
    let marked = marked.map(|(_, marked)| marked).filter(|&marked| radix.is_none_or(|radix| radix == marked));
    if marked.is_some() {
        text = &text[2..];
    }
    let radix = marked.or(radix).unwrap_or(if matches!(text, [b'0', _, ..]) { 8 } else { fallback });
    let rest = take_digits(text, radix, &mut digits);
    Some((integer::parse(cx, &digits, radix)?, rest.trim_ascii().is_empty()))
}

/// The float that `text` starts with, and whether nothing but space follows it.
pub fn leading_float(text: &[u8]) -> Option<(f64, bool)> {
    let mut digits = String::new();
    let mut rest = take_digits(take_sign(text.trim_ascii_start(), &mut digits), 10, &mut digits);
    if let [b'.', after @ ..] = rest {
        digits.push('.');
        rest = take_digits(after, 10, &mut digits);
    }
    if let [b'e' | b'E', after @ ..] = rest {
        let mut exponent = String::from("e");
        let after = take_digits(take_sign(after, &mut exponent), 10, &mut exponent);
        if exponent.ends_with(|c: char| c.is_ascii_digit()) {
            (digits, rest) = (digits + &exponent, after);
        }
    }
    Some((digits.parse().ok()?, rest.trim_ascii().is_empty()))
}

#[natives]
pub mod methods {
    fn leading_or_zero(cx: &Context, text: Str, radix: Option<u32>, fallback: u32) -> Value {
        leading_integer(cx, text.bytes(cx), radix, fallback).map_or(Value::int(0), |(number, _)| number)
    }

    #[native]
    fn to_i(cx: &Context, this: Str, #[default(10)] radix: i64) -> Result<Value> {
        Ok(leading_or_zero(cx, this, (radix != 0).then(|| checked_radix(cx, radix)).transpose()?, 10))
    }

    #[native]
    fn oct(cx: &Context, this: Str) -> Value {
        leading_or_zero(cx, this, None, 8)
    }

    #[native]
    fn to_f(cx: &Context, this: Str) -> f64 {
        leading_float(this.bytes(cx)).map_or(0.0, |(number, _)| number)
    }

    /// The integer that the whole text spells.
    #[native]
    fn __strict_integer(cx: &Context, this: Str, radix: OrNil<i64>) -> Result<Option<Value>> {
        let radix = radix.0.filter(|&radix| radix != 0).map(|radix| checked_radix(cx, radix)).transpose()?;
        Ok(leading_integer(cx, this.bytes(cx), radix, 10).and_then(|(number, is_whole)| is_whole.then_some(number)))
    }

    /// The float that the whole text spells.
    #[native]
    fn __strict_float(cx: &Context, this: Str) -> Option<f64> {
        leading_float(this.bytes(cx)).and_then(|(number, is_whole)| is_whole.then_some(number))
    }
}
