//! `Array#pack`.

use dlr_core::Encoding;
use dlr_core::library::integer;
use dlr_library::packing::{write_float, write_integer};

use super::template::{self, Directive, Kind};
use super::transfer;
use crate::builtins::encoding::US_ASCII;
use crate::model::module::class_name;
use crate::prelude::*;
use crate::support::convert::{low_bits, to_float, to_index, to_int, to_str};

struct Packer {
    items: Array,
    used: usize,
    bytes: Vec<u8>,
}

impl Packer {
    fn next_item(&mut self, cx: &Context) -> Result<Value> {
        self.used += 1;
        self.items.item(cx, self.used - 1).ok_or_else(|| argument_error(cx, "too few arguments"))
    }

    fn next_text(&mut self, cx: &mut Context) -> Result<Str> {
        match self.next_item(cx)? {
            Value::NIL => Ok(string(cx, "")),
            item => to_str(cx, item),
        }
    }

    /// Pads with `fill`, or cuts, to `length`.
    fn resize(&mut self, cx: &mut Context, length: usize, fill: u8) -> Result<()> {
        cx.reserve(length).map(|()| self.bytes.resize(length, fill))
    }

    /// Adds `size` bytes for a number to fill.
    fn field(&mut self, size: usize) -> &mut [u8] {
        let start = self.bytes.len();
        self.bytes.resize(start + size, 0);
        &mut self.bytes[start..]
    }

    /// UTF-8 as it first was, with up to 31 bits.
    fn add_code_point(&mut self, cx: &Context, code: i64) -> Result<()> {
        let tails = match code {
            0..0x80 => 0,
            0x80..0x8000_0000 => (code.ilog2() - 1) / 5,
            _ => return Err(Builtin::RangeError.error(cx, "pack(U): value out of range")),
        };
        let marker = if tails == 0 { 0 } else { !(0x7fu8 >> tails) };
        self.bytes.push(marker | (code >> (6 * tails)) as u8);
        self.bytes.extend((0..tails).rev().map(|tail| 0x80 | (code >> (6 * tail)) as u8 & 0x3f));
        Ok(())
    }

    /// Seven bits to a byte, with the high bit set on all but the last.
    fn add_compressed(&mut self, cx: &mut Context, number: Value) -> Result<()> {
        if integer::is_negative(cx, number) {
            return Err(argument_error(cx, "can't compress negative numbers"));
        }
        for group in (0..integer::bit_length(cx, number).div_ceil(7).max(1)).rev() {
            let shifted = integer::shift_right(cx, number, Value::int(7 * group as i64))?;
            self.bytes.push(low_bits(cx, shifted)? as u8 & 0x7f | if group > 0 { 0x80 } else { 0 });
            cx.poll()?;
        }
        Ok(())
    }

    fn add_item(&mut self, cx: &mut Context, directive: Directive) -> Result<()> {
        let item = self.next_item(cx)?;
        match directive.kind {
            Kind::Integer { .. } if item.is_nil() => {
                return Err(type_error(cx, "no implicit conversion of nil into Integer"));
            }
            Kind::Integer { size, endian, .. } => {
                let number = to_int(cx, item)?;
                write_integer(cx, self.field(size), number, endian);
            }
            Kind::Float { size, endian } => _ = write_float(self.field(size), to_float(cx, item)?, endian),
            Kind::Other if directive.letter == b'U' => {
                to_index(cx, item).and_then(|code| self.add_code_point(cx, code))?
            }
            Kind::Other => to_int(cx, item).and_then(|number| self.add_compressed(cx, number))?,
        }
        Ok(())
    }

    fn add_text(&mut self, cx: &mut Context, directive: Directive) -> Result<()> {
        let (text, start) = (self.next_text(cx)?, self.bytes.len());
        let length = directive.count_or(text.bytes(cx).len() + usize::from(directive.letter == b'Z'));
        self.bytes.extend(text.bytes(cx).iter().take(length));
        self.resize(cx, start + length, if directive.letter == b'A' { b' ' } else { 0 })
    }

    /// Bits or nibbles, one for each character of a text.
    fn add_digits(&mut self, cx: &mut Context, directive: Directive) -> Result<()> {
        let text = self.next_text(cx)?;
        let (text, width) = (text.bytes(cx), if directive.letter.eq_ignore_ascii_case(&b'b') { 1 } else { 4 });
        let count = directive.count_or(text.len());
        for group in text[..count.min(text.len())].chunks(8 / width) {
            let place = |(digit, index): (&u8, usize)| {
                let value = if width == 4 && digit.is_ascii_alphabetic() { (digit & 15) + 9 } else { *digit };
                let shift = if directive.letter.is_ascii_lowercase() { index * width } else { 8 - (index + 1) * width };
                (value & ((1 << width) - 1)) << shift
            };
            self.bytes.push(group.iter().zip(0..).map(place).sum());
        }
        let padding = match count.checked_sub(text.len()) {
            Some(missing) if width == 1 => missing.div_ceil(2),
            Some(_) => count.div_ceil(2) - text.len().div_ceil(2),
            None => 0,
        };
        self.resize(cx, self.bytes.len() + padding, 0)
    }

    fn add(&mut self, cx: &mut Context, directive: Directive) -> Result<()> {
        match (directive.kind, directive.letter) {
            (Kind::Integer { .. } | Kind::Float { .. }, _) | (_, b'U' | b'w') => {
                for _ in 0..directive.count_or(self.items.len(cx).saturating_sub(self.used)) {
                    self.add_item(cx, directive)?;
                }
            }
            (_, b'a' | b'A' | b'Z') => self.add_text(cx, directive)?,
            (_, b'b' | b'B' | b'h' | b'H') => self.add_digits(cx, directive)?,
            (_, letter @ (b'm' | b'u')) => {
                let text = self.next_item(cx).and_then(|item| to_str(cx, item))?;
                let (bytes, count) = (text.bytes(cx), directive.count_or(1));
                self.bytes.extend(if letter == b'm' {
                    transfer::encode_base64(cx, bytes, count)?
                } else {
                    transfer::encode_uu(bytes, count)
                });
            }
            (_, b'M') => {
                let text = self.next_item(cx).and_then(|item| to_s(cx, item))?;
                self.bytes.extend(transfer::encode_quoted_printable(cx, text.bytes(cx), directive.count_or(1))?);
            }
            (_, b'x') => self.resize(cx, self.bytes.len() + directive.count_or(0), 0)?,
            (_, b'X') => {
                let length = self.bytes.len().checked_sub(directive.count_or(0));
                self.bytes.truncate(length.ok_or_else(|| argument_error(cx, "X outside of string"))?);
            }
            (_, b'@') => self.resize(cx, directive.count_or(0), 0)?,
            _ => return Err(super::no_pointers(cx)),
        }
        cx.reserve(self.bytes.len())
    }
}

fn result_encoding(directives: &[Directive]) -> Encoding {
    match directives.iter().find(|directive| !b"mMu".contains(&directive.letter)) {
        None => US_ASCII,
        Some(Directive { letter: b'U', .. }) => Encoding::UTF8,
        Some(_) => Encoding::BINARY,
    }
}

#[natives]
pub mod methods {
    #[native]
    fn pack(cx: &mut Context, this: Array, template: Str, #[keyword] buffer: OrNil<Value>) -> Result<Str> {
        let not_text = |other| type_error(cx, format!("buffer must be String, not {}", class_name(cx, other)));
        let buffer = buffer.0.map(|buffer| Str::of(cx, buffer).ok_or_else(|| not_text(buffer))).transpose()?;
        let directives = template::parse(cx, template, "pack")?;
        let mut packer =
            Packer { items: this, used: 0, bytes: buffer.map_or(Vec::new(), |text| text.bytes(cx).to_vec()) };
        directives.iter().try_for_each(|&directive| packer.add(cx, directive))?;
        let Some(buffer) = buffer else { return Ok(Str::new(cx, result_encoding(&directives), &packer.bytes)) };
        check_frozen(cx, buffer.into())?;
        buffer.splice(cx, 0..buffer.bytes(cx).len(), &packer.bytes);
        Ok(buffer)
    }
}
