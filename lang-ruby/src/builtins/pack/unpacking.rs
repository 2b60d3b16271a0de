//! `String#unpack`.

use dlr_core::Encoding;
use dlr_core::library::IBig;
use dlr_library::packing::{read_float, read_integer};

use super::template::{self, Count, Directive, Kind};
use super::transfer;
use crate::prelude::*;

/// Nothing that it does can collect, so its values may wait in a `Vec`.
struct Unpacker<'cx> {
    cx: &'cx Context,
    bytes: &'cx [u8],
    at: usize,
    values: Vec<Value>,
    /// It stops once it has so many values.
    enough: usize,
}

impl<'cx> Unpacker<'cx> {
    fn rest(&self) -> &'cx [u8] {
        &self.bytes[self.at..]
    }

    /// Up to `count` bytes.
    fn take(&mut self, count: usize) -> &'cx [u8] {
        let taken = &self.rest()[..count.min(self.rest().len())];
        self.at += taken.len();
        taken
    }

    fn push_binary(&mut self, bytes: &[u8]) {
        self.values.push(Str::new(self.cx, Encoding::BINARY, bytes).into());
    }

    fn numbers(&mut self, directive: Directive, size: usize, read: impl Fn(&[u8]) -> Value) {
        for _ in 0..directive.count_or(self.rest().len() / size).min(self.enough) {
            let number = if self.rest().len() < size { Value::NIL } else { read(self.take(size)) };
            self.values.push(number);
        }
    }

    fn text(&mut self, directive: Directive) {
        let (start, mut text) = (self.at, self.take(directive.count_or(usize::MAX)));
        match (directive.letter, memchr::memchr(0, text)) {
            (b'A', _) => {
                text = &text[..text.iter().rposition(|byte| !b" \0".contains(byte)).map_or(0, |last| last + 1)]
            }
            (b'Z', Some(end)) => {
                text = &text[..end];
                if directive.count == Count::All {
                    self.at = start + end + 1;
                }
            }
            _ => {}
        }
        self.push_binary(text);
    }

    /// Bits or nibbles, as a text of digits.
    fn digits(&mut self, directive: Directive, width: usize) -> Result<()> {
        let per_byte = 8 / width;
        let count = directive.count_or(usize::MAX).min(self.rest().len() * per_byte);
        let bytes = self.take(count.div_ceil(per_byte));
        let digit = |index: usize| {
            let place = index % per_byte * width;
            let shift = if directive.letter.is_ascii_lowercase() { place } else { 8 - width - place };
            b"0123456789abcdef"[usize::from(bytes[index / per_byte] >> shift) & ((1 << width) - 1)]
        };
        self.values.push(ascii(self.cx, self.cx.collect_checked((0..count).map(digit))?).into());
        Ok(())
    }

    fn code_point(&mut self) -> Result<Value> {
        let malformed = |detail: &str| argument_error(self.cx, format!("malformed UTF-8 character{detail}"));
        let (first, available) = (self.rest()[0], self.rest().len());
        let length = match first.leading_ones() as usize {
            0 => 1,
            1 | 7.. => return Err(malformed("")),
            length if length > available => {
                return Err(malformed(&format!(" (expected {length} bytes, given {available} bytes)")));
            }
            length => length,
        };
        let tails = &self.rest()[1..length];
        if tails.iter().any(|tail| tail & 0xc0 != 0x80) {
            return Err(malformed(""));
        }
        let head = i64::from(first & 0x7f >> first.leading_ones());
        let code = tails.iter().fold(head, |code, tail| code << 6 | i64::from(tail & 0x3f));
        if code < [0, 0x80, 0x800, 0x1_0000, 0x20_0000, 0x400_0000][tails.len()] {
            return Err(argument_error(self.cx, "redundant UTF-8 sequence"));
        }
        self.at += length;
        Ok(Value::int(code))
    }

    fn compressed(&mut self) -> Result<Option<Value>> {
        let groups = self.take(self.rest().iter().position(u8::is_ascii).map_or(usize::MAX, |last| last + 1));
        let mut number = IBig::ZERO;
        for group in groups {
            number = (number << 7) + (group & 0x7f);
            self.cx.check_stop()?;
        }
        Ok(groups.last().is_some_and(u8::is_ascii).then(|| self.cx.integer(number)))
    }

    fn move_to(&mut self, letter: u8, at: Option<usize>) -> Result<()> {
        let outside = || argument_error(self.cx, format!("{} outside of string", char::from(letter)));
        self.at = at.filter(|&at| at <= self.bytes.len()).ok_or_else(outside)?;
        Ok(())
    }

    fn transferred(&mut self, directive: Directive) -> Result<()> {
        let text = self.take(usize::MAX);
        let bytes = match (directive.letter, directive.count) {
            (b'm', count) => transfer::decode_base64(self.cx, text, count == Count::Given(0))?,
            (b'u', _) => transfer::decode_uu(text),
            _ => transfer::decode_quoted_printable(self.cx, text)?,
        };
        if directive.letter == b'M' && bytes.is_ascii() {
            self.values.push(ascii(self.cx, bytes).into());
        } else {
            self.push_binary(&bytes);
        }
        Ok(())
    }

    fn read(&mut self, directive: Directive) -> Result<()> {
        let (cx, left) = (self.cx, self.rest().len());
        match (directive.kind, directive.letter) {
            (Kind::Integer { size, is_signed, endian }, _) => {
                self.numbers(directive, size, |field| read_integer(cx, field, endian, is_signed));
            }
            (Kind::Float { size, endian }, _) => {
                self.numbers(directive, size, |field| cx.float(read_float(field, endian)))
            }
            (_, b'a' | b'A' | b'Z') => self.text(directive),
            (_, b'b' | b'B') => self.digits(directive, 1)?,
            (_, b'h' | b'H') => self.digits(directive, 4)?,
            (_, letter @ (b'U' | b'w')) => {
                let wanted = self.values.len().saturating_add(directive.count_or(left)).min(self.enough);
                while self.values.len() < wanted && !self.rest().is_empty() {
                    let value = if letter == b'U' { Some(self.code_point()?) } else { self.compressed()? };
                    self.values.extend(value);
                }
            }
            (_, b'm' | b'M' | b'u') => self.transferred(directive)?,
            (_, b'x') => self.move_to(b'x', self.at.checked_add(directive.count_or(left)))?,
            (_, b'X') => self.move_to(b'X', self.at.checked_sub(directive.count_or(left)))?,
            (_, b'@') if directive.count == Count::Omitted => self.at = 0,
            (_, b'@') => self.move_to(b'@', Some(directive.count_or(left)))?,
            _ => return Err(super::no_pointers(cx)),
        }
        Ok(())
    }
}

/// Stops once it has `enough` values.
fn unpack_values(cx: &mut Context, text: Str, template: Str, offset: i64, enough: usize) -> Result<Array> {
    let (directives, length) = (template::parse(cx, template, "unpack")?, text.bytes(cx).len());
    let numbers = directives.iter().filter(|directive| !matches!(directive.kind, Kind::Other));
    let count = numbers.map(|directive| directive.count_or(length)).fold(0, usize::saturating_add);
    cx.reserve(count.min(enough).saturating_mul(8))?;
    let at = usize::try_from(offset).map_err(|_| argument_error(cx, "offset can't be negative"))?;
    if at > text.bytes(cx).len() {
        return Err(argument_error(cx, "offset outside of string"));
    }
    let mut unpacker = Unpacker { cx, bytes: text.bytes(cx), at, values: Vec::new(), enough };
    for directive in directives {
        if unpacker.values.len() < enough {
            unpacker.read(directive).and(cx.check_stop())?;
        }
    }
    Ok(Array::new(cx, &unpacker.values))
}

#[natives]
pub mod methods {
    #[native]
    fn unpack(
        cx: &mut Context,
        this: Str,
        template: Str,
        #[keyword] offset: Option<i64>,
        block: Block,
    ) -> Result<Option<Array>> {
        let values = unpack_values(cx, this, template, offset.unwrap_or(0), usize::MAX)?;
        let Some(block) = block.0 else { return Ok(Some(values)) };
        (0..values.len(cx)).try_for_each(|index| yield_values(cx, block, &[values.items(cx)[index]]).map(drop))?;
        Ok(None)
    }

    #[native]
    fn unpack1(cx: &mut Context, this: Str, template: Str, #[keyword] offset: Option<i64>) -> Result<Option<Value>> {
        Ok(unpack_values(cx, this, template, offset.unwrap_or(0), 1)?.item(cx, 0))
    }
}
