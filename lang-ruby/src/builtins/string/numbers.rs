//! Reading numbers from text.

use dlr_core::library::{float, integer};

use crate::builtins::encoding::compatibility::check_extends_ascii;
use crate::builtins::numeric::integer::checked_radix;
use crate::prelude::*;

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Copies the parts of a number from a text, without their underscores.
struct Reader<'t> {
    rest: &'t [u8],
    taken: String,
}

impl<'t> Reader<'t> {
    /// One that has taken any leading space and sign.
    fn new(text: &'t [u8]) -> Self {
        let rest = &text[text.iter().take_while(|byte| is_space(byte)).count()..];
        let mut reader = Self { rest, taken: String::new() };
        reader.take_one(b"+-");
        reader
    }

    fn take_one(&mut self, choices: &[u8]) -> bool {
        let Some((&first, rest)) = self.rest.split_first().filter(|(first, _)| choices.contains(first)) else {
            return false;
        };
        self.taken.push(first.into());
        self.rest = rest;
        true
    }

    /// Takes digits, which single underscores may separate, and says how many.
    fn take_digits(&mut self, radix: u32) -> usize {
        let (is_digit, start) = (|byte: &u8| char::from(*byte).is_digit(radix), self.taken.len());
        loop {
            match self.rest {
                [digit, ..] if is_digit(digit) => self.taken.push((*digit).into()),
                [b'_', next, ..] if is_digit(next) && self.taken.len() > start => {}
                _ => return self.taken.len() - start,
            }
            self.rest = &self.rest[1..];
        }
    }

    /// Skips `0x` or its like, if that is `allowed`, and returns its radix.
    fn skip_prefix(&mut self, allowed: Option<u32>) -> Option<u32> {
        let [b'0', letter, rest @ ..] = self.rest else { return None };
        let prefixes = [(b'x', 16), (b'b', 2), (b'o', 8), (b'd', 10)];
        let (_, radix) = prefixes.into_iter().find(|(known, _)| *known == letter | 0x20)?;
        allowed.is_none_or(|allowed| allowed == radix).then(|| self.rest = rest).map(|()| radix)
    }

    /// The exponent that follows one of `letters`, if there is one.
    fn exponent(&mut self, letters: &[u8]) -> Option<i64> {
        let (_, rest) = self.rest.split_first().filter(|(letter, _)| letters.contains(letter))?;
        let mut reader = Self { rest, taken: String::new() };
        reader.take_one(b"+-");
        (reader.take_digits(10) > 0).then(|| self.rest = reader.rest)?;
        Some(reader.taken.parse::<f64>().ok()?.clamp(-1e9, 1e9) as i64)
    }

    fn is_finished(&self) -> bool {
        self.rest.iter().all(is_space)
    }
}

/// The integer that `text` starts with, and whether nothing but space follows it. Without a `radix`, its prefix decides.
fn leading_integer(cx: &Context, text: &[u8], radix: Option<u32>, fallback: u32) -> Result<Option<(Value, bool)>> {
    let mut reader = Reader::new(text);
    let implied = if matches!(reader.rest, [b'0', _, ..]) { 8 } else { fallback };
    let radix = reader.skip_prefix(radix).or(radix).unwrap_or(implied);
    reader.take_digits(radix);
    Ok(integer::parse(cx, &reader.taken, radix)?.map(|number| (number, reader.is_finished())))
}

/// The float that `text` starts with, and whether nothing but space follows it.
fn leading_float(text: &[u8]) -> Option<(f64, bool)> {
    if text.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'))
        && let Some(plain) = str::from_utf8(text).ok().and_then(|digits| digits.parse().ok())
    {
        return Some((plain, true));
    }
    let mut reader = Reader::new(text);
    reader.take_digits(10);
    if reader.take_one(b".") {
        reader.take_digits(10);
    }
    let exponent = reader.exponent(b"eE").unwrap_or(0);
    Some((format!("{}e{exponent}", reader.taken).parse().ok()?, reader.is_finished()))
}

/// The float that the whole of a text such as `0x1.8p3` spells.
fn hexadecimal_float(cx: &Context, text: &[u8]) -> Option<f64> {
    let mut reader = Reader::new(text);
    reader.skip_prefix(Some(16))?;
    let whole_digits = reader.take_digits(16);
    let places = reader.rest.strip_prefix(b".").map_or(0, |rest| {
        reader.rest = rest;
        reader.take_digits(16)
    });
    let exponent = reader.exponent(b"pP").unwrap_or(0) - 4 * places as i64;
    // Hexadecimal digits are read in one pass, which nothing stops.
    let digits = integer::parse(cx, &reader.taken, 16).ok()?.filter(|_| whole_digits > 0 && reader.is_finished())?;
    Some(float::scale(integer::to_float(cx, digits), exponent))
}

/// A negative radix is only a default, which a prefix overrides.
fn read_integer(cx: &Context, text: Str, radix: i64) -> Result<Option<(Value, bool)>> {
    check_extends_ascii(cx, text)?;
    if (radix == 10 || radix == 0 && text.bytes(cx).first().is_some_and(|first| (b'1'..=b'9').contains(first)))
        && let Some(plain) = text.as_str(cx).and_then(|digits| digits.parse::<i64>().ok())
    {
        return Ok(Some((cx.integer(plain), true)));
    }
    let (radix, fallback) = match radix {
        -1 | 0 => (None, 10),
        ..0 => (None, checked_radix(cx, -radix)?),
        _ => (Some(checked_radix(cx, radix)?), 10),
    };
    leading_integer(cx, text.bytes(cx), radix, fallback)
}

#[natives]
pub mod methods {
    #[native]
    fn to_i(cx: &Context, this: Str, #[default(10)] radix: i64) -> Result<Value> {
        if radix < 0 {
            checked_radix(cx, radix)?;
        }
        Ok(read_integer(cx, this, radix)?.map_or(Value::int(0), |(number, _)| number))
    }

    #[native]
    fn oct(cx: &Context, this: Str) -> Result<Value> {
        Ok(read_integer(cx, this, -8)?.map_or(Value::int(0), |(number, _)| number))
    }

    #[native]
    fn to_f(cx: &Context, this: Str) -> Result<f64> {
        check_extends_ascii(cx, this).map(|()| leading_float(this.bytes(cx)).map_or(0.0, |(number, _)| number))
    }

    /// The integer that the whole text spells.
    #[native]
    fn __strict_integer(cx: &Context, this: Str, radix: i64) -> Result<Option<Value>> {
        Ok(read_integer(cx, this, radix)?.and_then(|(number, is_whole)| is_whole.then_some(number)))
    }

    /// The float that the whole text spells.
    #[native]
    fn __strict_float(cx: &Context, this: Str) -> Option<f64> {
        let decimal = leading_float(this.bytes(cx)).and_then(|(number, is_whole)| is_whole.then_some(number));
        decimal.or_else(|| hexadecimal_float(cx, this.bytes(cx)))
    }
}
