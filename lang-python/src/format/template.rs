//! `str.format`, and the parsing that `string.Formatter` shares with it.

use super::append;
use super::scanner::Scanner;
use super::spec::TOO_MANY_DIGITS;
use crate::objects::str::from_utf8;
use crate::objects::text::Scratch;
use crate::prelude::*;
use crate::runtime::displays::format_field;

/// `{name!conversion:spec}`.
pub struct Field<'a> {
    pub name: &'a [u8],
    pub conversion: Option<char>,
    pub spec: &'a [u8],
}

/// Removes plain text from the front of `text`, and the field that follows it, if one does.
pub fn take_piece<'a>(text: &mut &'a [u8]) -> Result<(&'a [u8], Option<Field<'a>>)> {
    let all = std::mem::take(text);
    let Some(at) = memchr::memchr2(b'{', b'}', all) else { return Ok((all, None)) };
    let (brace, rest) = (all[at], &all[at + 1..]);
    if rest.first() == Some(&brace) {
        *text = &rest[1..];
        return Ok((&all[..=at], None));
    }
    if brace == b'}' || rest.is_empty() {
        return Err(value_error(format!("Single '{}' encountered in format string", char::from(brace))));
    }
    let mut rest = Scanner(rest);
    let field = take_field(&mut rest)?;
    *text = rest.0;
    Ok((&all[..at], Some(field)))
}

fn take_field<'a>(text: &mut Scanner<'a>) -> Result<Field<'a>> {
    let mut is_in_brackets = false;
    let end = text.0.iter().position(|&byte| {
        is_in_brackets = byte == b'[' || is_in_brackets && byte != b']';
        !is_in_brackets && b"!:{}".contains(&byte)
    });
    let (name, rest) = text.0.split_at(end.ok_or_else(|| value_error("expected '}' before end of string"))?);
    text.0 = rest;
    if text.take("{").is_some() {
        return Err(value_error("unexpected '{' in field name"));
    }
    let mut conversion = None;
    if text.take("!").is_some() {
        let point =
            text.take_point().ok_or_else(|| value_error("end of string while looking for conversion specifier"))?;
        conversion = char::from_u32(point).or(Some(char::REPLACEMENT_CHARACTER));
        if text.0.first().is_some_and(|next| !b":}".contains(next)) {
            return Err(value_error("expected ':' after conversion specifier"));
        }
    }
    text.take(":");
    let mut open = 1;
    let end = text.0.iter().position(|&byte| {
        open += i32::from(byte == b'{') - i32::from(byte == b'}');
        open == 0
    });
    let (spec, rest) = text.0.split_at(end.ok_or_else(|| value_error("unmatched '{' in format spec"))?);
    text.0 = &rest[1..];
    Ok(Field { name, conversion, spec })
}

fn as_index(name: &[u8]) -> Result<Option<usize>> {
    if name.iter().all(u8::is_ascii_digit) { Scanner(name).take_number(TOO_MANY_DIGITS) } else { Ok(None) }
}

/// An integer if `name` is all digits, and otherwise a string.
pub fn key(cx: &Context, name: &[u8]) -> Result<Value> {
    Ok(as_index(name)?.map_or_else(|| from_utf8(cx, name), |index| cx.integer(index as i64)))
}

/// A field's name up to its first `.` or `[`, and the rest.
pub fn split_name(name: &[u8]) -> (&[u8], &[u8]) {
    name.split_at(memchr::memchr2(b'.', b'[', name).unwrap_or(name.len()))
}

/// Removes `.name` or `[key]` from the front of `path`. The flag says that it is an attribute.
pub fn take_step(cx: &Context, path: &mut &[u8]) -> Result<(bool, Value)> {
    let (is_attribute, (name, rest)) = match *path {
        [b'.', rest @ ..] => (true, split_name(rest)),
        [b'[', rest @ ..] => {
            let end = memchr::memchr(b']', rest).ok_or_else(|| value_error("Missing ']' in format string"))?;
            (false, (&rest[..end], &rest[end + 1..]))
        }
        _ => return Err(value_error("Only '.' or '[' may follow ']' in format field specifier")),
    };
    if name.is_empty() {
        return Err(value_error("Empty attribute in format string"));
    }
    *path = rest;
    Ok((is_attribute, if is_attribute { from_utf8(cx, name) } else { key(cx, name)? }))
}

struct Filler {
    /// `None` for `format_map`.
    positional: Option<Gc<List>>,
    named: Value,
    /// How many fields have had no name, and whether any has had a number.
    automatic: usize,
    has_numbers: bool,
}

pub fn fill_template(cx: &mut Context, template: Str, positional: Option<Gc<List>>, named: Value) -> Result<Value> {
    let (template, mut filled) = (Scratch::from_slice(template.bytes(cx)), Scratch::new());
    Filler { positional, named, automatic: 0, has_numbers: false }.fill(cx, &mut filled, &template, 2)?;
    Ok(from_utf8(cx, &filled))
}

impl Filler {
    fn fill(&mut self, cx: &mut Context, filled: &mut Scratch, mut text: &[u8], depth: usize) -> Result<()> {
        while !text.is_empty() {
            let (plain, field) = take_piece(&mut text)?;
            append(filled, plain);
            let Some(Field { name, conversion, spec }) = field else { continue };
            let depth = depth.checked_sub(1).ok_or_else(|| value_error("Max string recursion exceeded"))?;
            let value = self.value(cx, name)?;
            if let Some(unknown) = conversion.filter(|&conversion| !"rsa".contains(conversion)) {
                return Err(value_error(format!("Unknown conversion specifier {unknown}")));
            }
            let start = filled.len();
            self.fill(cx, filled, spec, depth)?;
            let shown = match &filled[start..] {
                [] => format_field(cx, &[value], conversion)?,
                spec => format_field(cx, &[value, from_utf8(cx, spec)], conversion)?,
            };
            filled.truncate(start);
            append(filled, Str::from_value(cx, shown)?.bytes(cx));
            cx.reserve(filled.len())?;
        }
        Ok(())
    }

    fn value(&mut self, cx: &mut Context, name: &[u8]) -> Result<Value> {
        let (first, mut path) = split_name(name);
        let mut value = self.argument(cx, first)?;
        while !path.is_empty() {
            value = match take_step(cx, &mut path)? {
                (true, name) => ops::get_attr(cx, value, &Name::from_value(cx, name)?)?,
                (false, key) => ops::get_item(cx, value, key)?,
            };
        }
        Ok(value)
    }

    fn argument(&mut self, cx: &mut Context, name: &[u8]) -> Result<Value> {
        let (automatic, manual) = ("automatic field numbering", "manual field specification");
        let index = match as_index(name)? {
            Some(_) if self.automatic > 0 => {
                return Err(value_error(format!("cannot switch from {automatic} to {manual}")));
            }
            None if !name.is_empty() => return ops::get_item(cx, self.named, from_utf8(cx, name)),
            None if self.has_numbers => return Err(value_error(format!("cannot switch from {manual} to {automatic}"))),
            Some(index) => index,
            None => self.automatic,
        };
        if name.is_empty() {
            self.automatic += 1
        } else {
            self.has_numbers = true
        }
        let positional = self.positional.ok_or_else(|| value_error("Format string contains positional fields"))?;
        positional
            .item(cx, index)
            .ok_or_else(|| index_error(format!("Replacement index {index} out of range for positional args tuple")))
    }
}
