//! `format`.

use dlr_core::library::layout::{Align, pad};
use dlr_core::library::{float, integer};

use crate::builtins::string::characters::Characters;
use crate::prelude::*;

#[derive(Default)]
struct Directive {
    flags: Vec<u8>,
    width: usize,
    precision: Option<usize>,
    value: Option<Value>,
}

impl Directive {
    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        [(is_negative, "-"), (self.has(b'+'), "+"), (self.has(b' '), " ")]
            .iter()
            .find(|(applies, _)| *applies)
            .map_or("", |sign| sign.1)
    }

    fn number(&self, prefix: &str, digits: &str, zero: Option<char>) -> Vec<u8> {
        let (fill, align) = match zero.filter(|_| self.has(b'0')) {
            _ if self.has(b'-') => (' ', Align::Left),
            Some(zero) => (zero, Align::AfterPrefix),
            None => (' ', Align::Right),
        };
        pad(prefix, digits, self.width, fill, align).into()
    }

    fn text(&self, cx: &Context, text: Str) -> Vec<u8> {
        let characters = Characters::of(cx, text.0);
        let shown = characters.span(0, self.precision.unwrap_or(usize::MAX));
        let padding = vec![b' '; self.width.saturating_sub(characters.index_of(shown.end))];
        let shown = &characters.bytes[shown];
        if self.has(b'-') { [shown, &padding] } else { [&padding, shown] }.concat()
    }

    fn integer(&self, cx: &mut Context, value: Value, letter: u8) -> Result<Vec<u8>> {
        let mut number = send(cx, Builtin::Kernel.module(cx).into(), "Integer", &[value])?;
        let (radix, marker): (u32, _) = match letter | 0x20 {
            b'x' => (16, "0x"),
            b'o' => (8, "0"),
            b'b' => (2, "0b"),
            _ => (10, ""),
        };
        let is_negative = integer::is_negative(cx, number);
        let marker = if self.has(b'#') && number != Value::int(0) { marker } else { "" };
        let is_complement = is_negative && radix != 10 && !self.has(b'+') && !self.has(b' ');
        let fill = if is_complement { char::from_digit(radix - 1, radix).unwrap_or('0') } else { '0' };
        if is_complement {
            let places = Value::int(((integer::bit_length(cx, number) + 1) * radix.ilog2() as usize) as i64);
            let modulus = integer::shift_left(cx, Value::int(1), places)?;
            number = integer::add(cx, number, modulus);
        }
        let mut digits = integer::to_string(cx, integer::abs(cx, number), radix)?;
        let mut prefix = format!("{}{marker}", self.sign(is_negative && !is_complement));
        if is_complement {
            (prefix, digits) = (prefix + "..", format!("{fill}{}", digits.trim_start_matches(fill)));
        }
        let least = self.precision.unwrap_or(0).saturating_sub(if is_complement { 2 } else { 0 });
        let text = self.number(
            &prefix,
            &pad("", &digits, least, fill, Align::Right),
            self.precision.is_none().then_some(fill),
        );
        Ok(if letter.is_ascii_uppercase() { text.to_ascii_uppercase() } else { text })
    }

    fn float(&self, cx: &mut Context, value: Value, letter: u8) -> Result<Vec<u8>> {
        let number = send(cx, Builtin::Kernel.module(cx).into(), "Float", &[value])?.as_float().unwrap_or_default();
        let sign = self.sign(number.is_sign_negative() && !number.is_nan());
        if !number.is_finite() {
            return Ok(self.number(sign, if number.is_nan() { "NaN" } else { "Inf" }, None));
        }
        let number = if letter == b'f' { break_decimal_tie(number.abs(), self.precision.unwrap_or(6)) } else { number };
        let write = match letter | 0x20 {
            b'f' => float::fixed,
            b'e' => float::exponential,
            _ => float::general,
        };
        let text = self.number(sign, &write(number, self.precision.unwrap_or(6), self.has(b'#')), Some('0'));
        Ok(if letter.is_ascii_uppercase() { text.to_ascii_uppercase() } else { text })
    }
}

/// CRuby rounds a short decimal that ends in 5 to even, whichever side of the tie its double falls on.
fn break_decimal_tie(number: f64, places: usize) -> f64 {
    let float::Digits { digits, point } = float::Digits::shortest(number);
    match digits.as_bytes() {
        [.., kept, b'5'] if digits.len() < 16 && digits.len() as i64 - i64::from(point) == places as i64 + 1 => {
            if kept % 2 == 0 { number.next_down() } else { number.next_up() }
        }
        _ => number,
    }
}

struct Formatter<'t> {
    rest: &'t [u8],
    arguments: Gc<List>,
    used: usize,
}

impl Formatter<'_> {
    fn argument(&self, cx: &Context, index: usize) -> Result<Value> {
        self.arguments.item(cx, index).ok_or_else(|| argument_error(cx, "too few arguments"))
    }

    fn next_argument(&mut self, cx: &Context) -> Result<Value> {
        self.used += 1;
        self.argument(cx, self.used - 1)
    }

    fn take(&mut self, byte: u8) -> bool {
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }

    /// Digits, or `*` for the next argument.
    fn count(&mut self, cx: &mut Context) -> Result<i64> {
        let count = if self.take(b'*') {
            self.next_argument(cx).and_then(|count| crate::support::convert::to_index(cx, count))?
        } else {
            let digits;
            (digits, self.rest) = self.rest.split_at(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
            digits.iter().fold(0i64, |count, digit| count.saturating_mul(10).saturating_add((digit - b'0').into()))
        };
        let size = i32::try_from(count).map_err(|_| argument_error(cx, "width too big"))?;
        cx.reserve(size.unsigned_abs() as usize).map(|()| count)
    }

    fn named(&mut self, cx: &mut Context, open: char, close: char) -> Result<Value> {
        let end = self.rest.iter().position(|&byte| char::from(byte) == close);
        let end = end.ok_or_else(|| argument_error(cx, "malformed name - unmatched parenthesis"))?;
        let name = String::from_utf8_lossy(&self.rest[..end]);
        self.rest = &self.rest[end + 1..];
        let table = self.arguments.item(cx, 0).and_then(|table| Hash::of(cx, table));
        let (table, key) = (table.ok_or_else(|| argument_error(cx, "one hash required"))?, symbol(cx, &name));
        match (table.search(cx, key)?.entry, send(cx, table.into(), "[]", &[key])?) {
            (None, Value::NIL) => Err(Builtin::KeyError.error(cx, format!("key{open}{name}{close} not found"))),
            (_, value) => Ok(value),
        }
    }

    /// The text for what follows a `%`.
    fn directive(&mut self, cx: &mut Context) -> Result<Vec<u8>> {
        let mut directive = Directive::default();
        let letter = loop {
            let [next, rest @ ..] = self.rest else {
                return Err(argument_error(cx, "incomplete format specifier; use %% (double %) instead"));
            };
            if matches!(next, b'1'..=b'9' | b'*') {
                let count = self.count(cx)?;
                if self.take(b'$') {
                    directive.value = Some(self.argument(cx, (count as usize).wrapping_sub(1))?);
                } else {
                    directive.flags.extend((count < 0).then_some(b'-'));
                    directive.width = count.unsigned_abs() as usize;
                }
                continue;
            }
            self.rest = rest;
            match next {
                b' ' | b'#' | b'+' | b'-' | b'0' => directive.flags.push(*next),
                b'.' => directive.precision = self.count(cx)?.try_into().ok(),
                b'<' => directive.value = Some(self.named(cx, '<', '>')?),
                b'{' => {
                    directive.value = Some(self.named(cx, '{', '}')?);
                    break b's';
                }
                b'%' => return Ok(vec![b'%']),
                letter if b"diuxXobBfeEgGspc".contains(letter) => break *letter,
                other => return Err(argument_error(cx, format!("malformed format string - %{}", char::from(*other)))),
            }
        };
        let value = directive.value.map_or_else(|| self.next_argument(cx), Ok)?;
        let text = match letter {
            b's' => value,
            b'p' => send(cx, value, "inspect", &[])?,
            b'c' if value.is_int() => send(cx, string(cx, "").into(), "<<", &[value])?,
            b'c' => send(cx, value, "chr", &[])?,
            b'f' | b'e' | b'E' | b'g' | b'G' => return directive.float(cx, value, letter),
            _ => return directive.integer(cx, value, letter),
        };
        to_s(cx, text).map(|text| directive.text(cx, text))
    }
}

#[natives]
pub mod methods {
    #[native(function, alias = "sprintf")]
    fn format(cx: &mut Context, _this: Value, template: Str, arguments: Rest) -> Result<Str> {
        let (source, result) = (template.bytes(cx).to_vec(), template.derived(cx, b""));
        let mut formatter = Formatter { rest: &source, arguments: arguments.0, used: 0 };
        while let Some(percent) = memchr::memchr(b'%', formatter.rest) {
            result.append(cx, &formatter.rest[..percent]);
            formatter.rest = &formatter.rest[percent + 1..];
            let text = formatter.directive(cx)?;
            result.append(cx, &text);
        }
        result.append(cx, formatter.rest);
        Ok(result)
    }
}
