//! The directives of `format` that write numbers.

use dlr_core::library::layout::{Align, pad};
use dlr_core::library::{float, integer};

use super::Directive;
use crate::prelude::*;
use crate::support::convert::to_int;

const DEFAULT_PLACES: usize = 6;

impl Directive {
    pub(super) fn number(&self, cx: &mut Context, value: Value, letter: u8) -> Result<String> {
        let is_exact = |cx: &mut Context| value.is_integer(cx) || is_a(cx, value, Builtin::Rational.module(cx));
        let text = match letter.to_ascii_lowercase() {
            b'f' if value.as_float().is_none() && is_exact(cx) => self.exact(cx, value)?,
            style @ (b'f' | b'e' | b'g' | b'a') => {
                let number = converted(cx, value, "Float", value.as_float().is_some())?.as_float().unwrap_or_default();
                if !number.is_finite() {
                    let sign = self.sign(number < 0.0);
                    return Ok(self.padded(sign, if number.is_nan() { "NaN" } else { "Inf" }, None));
                }
                self.float(number, style)
            }
            style => {
                let number = converted(cx, value, "Integer", value.is_integer(cx))?;
                self.integer(cx, number, style)?
            }
        };
        Ok(if letter.is_ascii_uppercase() { text.to_ascii_uppercase() } else { text })
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        let signs = [(is_negative, "-"), (self.has(b'+'), "+"), (self.has(b' '), " ")];
        signs.iter().find(|(applies, _)| *applies).map_or("", |sign| sign.1)
    }

    /// `zero` is what the `0` flag pads with, if it has any effect.
    fn padded(&self, prefix: &str, digits: &str, zero: Option<char>) -> String {
        let (fill, align) = match zero.filter(|_| self.has(b'0')) {
            _ if self.has(b'-') => (' ', Align::Left),
            Some(zero) => (zero, Align::AfterPrefix),
            None => (' ', Align::Right),
        };
        pad(prefix, digits, self.width.unwrap_or(0), fill, align)
    }

    fn integer(&self, cx: &mut Context, mut number: Value, style: u8) -> Result<String> {
        let (radix, marker): (u32, _) = match style {
            b'x' => (16, "0x"),
            b'o' => (8, "0"),
            b'b' => (2, "0b"),
            _ => (10, ""),
        };
        if let (Some(small @ 0..), 10, None, false) = (number.as_int(), radix, self.precision, self.has(b'#')) {
            return Ok(self.padded(self.sign(false), itoa::Buffer::new().format(small), Some('0')));
        }
        let (is_negative, is_zero) = (integer::is_negative(cx, number), number == Value::int(0));
        let is_complement = is_negative && radix != 10 && !self.has(b'+') && !self.has(b' ');
        let fill = if is_complement { char::from_digit(radix - 1, radix).unwrap_or('0') } else { '0' };
        if is_complement {
            let places = Value::int(((integer::bit_length(cx, number) + 1) * radix.ilog2() as usize) as i64);
            let modulus = integer::shift_left(cx, Value::int(1), places)?;
            number = integer::add(cx, number, modulus);
        }
        let (mut digits, precision) =
            (integer::to_string(cx, integer::abs(cx, number), radix)?, self.precision.flatten());
        if is_complement {
            digits = format!("{fill}{}", digits.trim_start_matches(fill));
        } else if is_zero && precision == Some(0) && !(radix == 8 && self.has(b'#')) {
            digits.clear();
        }
        let dots = if is_complement { ".." } else { "" };
        let digits = pad("", &digits, precision.unwrap_or(0).saturating_sub(dots.len()), fill, Align::Right);
        let is_marked = self.has(b'#') && !is_zero && !(radix == 8 && (is_complement || digits.starts_with('0')));
        let prefix = [self.sign(is_negative && !is_complement), if is_marked { marker } else { "" }, dots].concat();
        Ok(self.padded(&prefix, &digits, precision.is_none().then_some(fill)))
    }

    /// `%f` of an Integer or a Rational, which loses nothing to a double.
    fn exact(&self, cx: &mut Context, number: Value) -> Result<String> {
        let places = self.precision.flatten().unwrap_or(DEFAULT_PLACES);
        let scale = integer::pow(cx, Value::int(10), Value::int(places as i64))?;
        let scaled = send(cx, number, "*", &[scale]).and_then(|scaled| send(cx, scaled, "round", &[]))?;
        let scaled = to_int(cx, scaled)?;
        let mut digits = pad("", &integer::to_string(cx, integer::abs(cx, scaled), 10)?, places + 1, '0', Align::Right);
        if places > 0 {
            digits.insert(digits.len() - places, '.');
        }
        let is_negative = send(cx, number, "negative?", &[])?.is_truthy();
        Ok(self.padded(self.sign(is_negative), &digits, Some('0')))
    }

    fn float(&self, number: f64, style: u8) -> String {
        let (sign, keeps_point) = (self.sign(number.is_sign_negative()), self.has(b'#'));
        let places = self.precision.flatten().unwrap_or(DEFAULT_PLACES);
        let digits = match style {
            b'f' => float::fixed(break_decimal_tie(number.abs(), places), places, keeps_point),
            b'e' => float::exponential(number, places, keeps_point),
            b'g' => float::general(number, places, keeps_point),
            _ => {
                let digits = hexadecimal(number.abs(), self.precision.flatten(), keeps_point);
                return self.padded(&format!("{sign}0x"), &digits, Some('0'));
            }
        };
        self.padded(sign, &digits, Some('0'))
    }
}

/// `value` through the Kernel function `name`, unless it `is_already` of that class.
fn converted(cx: &mut Context, value: Value, name: &str, is_already: bool) -> Result<Value> {
    if is_already { Ok(value) } else { send(cx, Builtin::Kernel.module(cx).into(), name, &[value]) }
}

/// CRuby rounds a short decimal that ends in 5 to even, whichever side of the tie its double falls on.
fn break_decimal_tie(number: f64, places: usize) -> f64 {
    let scaled = number * 10f64.powi(places.min(400) as i32);
    if scaled < 1e9 && (scaled.fract() - 0.5).abs() > 1e-3 {
        return number;
    }
    let float::Digits { digits, point } = float::Digits::shortest(number);
    match digits.as_bytes() {
        [.., kept, b'5'] if digits.len() < 16 && digits.len() as i64 - i64::from(point) == places as i64 + 1 => {
            if kept % 2 == 0 { number.next_down() } else { number.next_up() }
        }
        _ => number,
    }
}

/// What `%a` writes after `0x`.
fn hexadecimal(number: f64, places: Option<usize>, keeps_point: bool) -> String {
    const ALL_PLACES: usize = 13;
    let (fraction, exponent) = libm::frexp(number);
    let kept = places.unwrap_or(ALL_PLACES).min(ALL_PLACES);
    let digits = float::scale(fraction, 1 + 4 * kept as i64).round_ties_even() as u64;
    let carry = u32::from(digits >> (4 * kept) == 2);
    let digits = format!("{:0width$x}", digits >> carry, width = kept + 1);
    let (whole, tail) = digits.split_at(1);
    let tail = pad("", tail.trim_end_matches('0'), places.unwrap_or(0), '0', Align::Left);
    let point = if tail.is_empty() && !keeps_point { "" } else { "." };
    format!("{whole}{point}{tail}p{:+}", if number == 0.0 { 0 } else { exponent - 1 + carry as i32 })
}
