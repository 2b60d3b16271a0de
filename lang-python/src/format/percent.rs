//! `template % values`, for strings and for bytes.

use dlr_core::library::layout::Align;
use dlr_core::library::utf8;

use super::append;
use super::numbers::character;
use super::scanner::Scanner;
use super::spec::Spec;
use crate::objects::bytes::Bytes;
use crate::objects::class::is_foreign;
use crate::objects::text::{Scratch, like, unit_count};
use crate::objects::{Tuple, float};
use crate::prelude::*;

struct Formatter {
    template: Gc<Text>,
    is_bytes: bool,
    values: Gc<List>,
    used: usize,
}

pub fn percent(cx: &mut Context, template: Gc<Text>, given: Value) -> Result<Value> {
    let (tuple, is_bytes) = (Tuple::of(cx, given), Bytes::of(cx, template.into()).is_some());
    let values = tuple.map_or_else(|| List::new(cx, Shape::LIST, &[given]), |tuple| tuple.0);
    let mut formatter = Formatter { template, is_bytes, values, used: 0 };
    let is_mapping = |cx: &mut Context| {
        let is_text = Str::of(cx, given).is_some() || is_bytes && given.is::<Text>(cx);
        tuple.is_none() && !is_text && class_of(cx, given).find(cx, "__getitem__").is_some()
    };
    let source = Scratch::from_slice(template.bytes(cx));
    let (mut filled, mut text) = (Scratch::new(), Scanner(&source));
    while let Some(at) = text.0.iter().position(|&byte| byte == b'%') {
        append(&mut filled, &text.0[..at]);
        text.0 = &text.0[at + 1..];
        if text.take("%").is_some() {
            filled.push(b'%');
            continue;
        }
        if text.take("(").is_some() {
            if !is_mapping(cx) && !is_foreign(cx, given) {
                return Err(type_error("format requires a mapping"));
            }
            let key = formatter.key(cx, &mut text)?;
            let value = ops::get_item(cx, given, key)?;
            (formatter.values, formatter.used) = (List::new(cx, Shape::LIST, &[value]), 0);
        }
        let spec = formatter.parse(cx, &mut text)?;
        let value = formatter.next_value(cx)?;
        if !formatter.convert(cx, &mut filled, spec, value)? {
            return Err(formatter.unknown(spec.kind.unwrap_or_default(), &source[..source.len() - text.0.len()]));
        }
        cx.reserve(filled.len())?;
    }
    if formatter.used < formatter.values.len(cx) && !is_mapping(cx) {
        return Err(type_error(format!(
            "not all arguments converted during {} formatting",
            if is_bytes { "bytes" } else { "string" }
        )));
    }
    append(&mut filled, text.0);
    Ok(like(cx, template, &filled))
}

impl Formatter {
    fn next_value(&mut self, cx: &Context) -> Result<Value> {
        self.used += 1;
        self.values.item(cx, self.used - 1).ok_or_else(|| type_error("not enough arguments for format string"))
    }

    fn key(&self, cx: &Context, text: &mut Scanner) -> Result<Value> {
        let mut open = 1;
        let end = text.0.iter().position(|&byte| {
            open += i32::from(byte == b'(') - i32::from(byte == b')');
            open == 0
        });
        let (key, rest) = text.0.split_at(end.ok_or_else(|| value_error("incomplete format key"))?);
        text.0 = &rest[1..];
        Ok(if self.is_bytes { new_bytes(cx, key) } else { like(cx, self.template, key) })
    }

    /// A width or a precision, which `*` takes from the values.
    fn number(&mut self, cx: &mut Context, text: &mut Scanner, complaint: &str) -> Result<i64> {
        if text.take("*").is_none() {
            return Ok(text.take_number(complaint)?.unwrap_or(0) as i64);
        }
        let number = Int::of(cx, self.next_value(cx)?).ok_or_else(|| type_error("* wants int"))?;
        number
            .0
            .as_integer::<i32>(cx)
            .map(i64::from)
            .ok_or_else(|| overflow_error("Python int too large to convert to C int"))
    }

    fn parse(&mut self, cx: &mut Context, text: &mut Scanner) -> Result<Spec> {
        let bit = |flag: char| 1_u64 << u32::from(flag);
        let flags = std::iter::from_fn(|| text.take("#0- +")).fold(0, |flags, flag| flags | bit(flag));
        let has = |flag| flags & bit(flag) != 0;
        let width = self.number(cx, text, "width too big")?;
        let precision = text.take(".").map(|_| self.number(cx, text, "precision too big")).transpose()?;
        text.take("hlL");
        let kind = match text.0.split_first() {
            Some((&byte, rest)) if self.is_bytes => {
                text.0 = rest;
                byte.into()
            }
            _ => char::from_u32(text.take_point().ok_or_else(|| value_error("incomplete format"))?).unwrap_or_default(),
        };
        let is_left = has('-') || width < 0;
        let spec = Spec {
            align: is_left.then_some(Align::Left),
            sign: ['+', ' '].into_iter().find(|&sign| has(sign)),
            is_alternate: has('#'),
            pads_with_zeros: has('0') && !is_left && !matches!(kind, 's' | 'r' | 'a' | 'b' | 'c'),
            width: width.unsigned_abs() as usize,
            precision: precision.map(|precision| precision.max(0) as usize).filter(|_| kind != 'c'),
            kind: Some(kind),
            ..Spec::default()
        };
        spec.reserve(cx).map(|()| spec)
    }

    fn unknown(&self, kind: char, so_far: &[u8]) -> Error {
        let index = if self.is_bytes { so_far.len() } else { utf8::count(so_far) } - 1;
        let shown = if (' '..='~').contains(&kind) { kind } else { '?' };
        value_error(format!("unsupported format character '{shown}' ({:#x}) at index {index}", u32::from(kind)))
    }

    /// Appends `value`. Returns false if the format character is unknown.
    fn convert(&self, cx: &mut Context, out: &mut Scratch, spec: Spec, value: Value) -> Result<bool> {
        let text = match spec.kind.unwrap_or_default() {
            's' | 'b' if self.is_bytes => bytes_of(cx, value)?.0,
            's' => ops::to_str(cx, value)?.0,
            'r' if !self.is_bytes => ops::repr(cx, value)?.0,
            'r' | 'a' => ops::ascii(cx, value)?.0,
            'c' => self.unit(cx, value).map(|unit| Bytes::new(cx, &unit))?.0,
            'e' | 'E' | 'f' | 'F' | 'g' | 'G' => {
                return self.real(cx, value).map(|real| spec.float(out, real, ".0")).map(|()| true);
            }
            kind @ ('d' | 'i' | 'u' | 'o' | 'x' | 'X') => {
                return integer(cx, value, kind).and_then(|int| spec.integer(cx, out, int)).map(|()| true);
            }
            _ => return Ok(false),
        };
        let (text, align) = (text.bytes(cx), spec.align.unwrap_or(Align::Right));
        let kept = &text[..spec.precision.unwrap_or(usize::MAX).min(text.len())];
        if self.is_bytes {
            spec.pad(out, b"", kept, kept.len(), align)
        } else {
            spec.text(out, text, align)
        }
        Ok(true)
    }

    fn real(&self, cx: &mut Context, value: Value) -> Result<f64> {
        match ops::to_float(cx, value) {
            Err(Error::Fault(_)) if self.is_bytes => {
                Err(type_error(format!("float argument required, not {}", type_name(cx, value))))
            }
            result => result,
        }
    }

    fn unit(&self, cx: &mut Context, value: Value) -> Result<Vec<u8>> {
        let text = value.downcast::<Text>(cx).filter(|text| text.encoding(cx) == self.template.encoding(cx));
        let actual = match text.map(|text| (text, unit_count(cx, text))) {
            Some((text, 1)) => return Ok(text.bytes(cx).into()),
            Some((_, count)) if self.is_bytes => format!("a {} object of length {count}", type_name(cx, value)),
            Some((_, count)) => format!("a string of length {count}"),
            None if !ops::is_index(cx, value) => class_of(cx, value).full_name(cx),
            None if !self.is_bytes => return character(Int(ops::index(cx, value)?)),
            None => {
                return Ok(vec![
                    ops::index(cx, value)?.as_integer(cx).ok_or_else(|| overflow_error("%c arg not in range(256)"))?,
                ]);
            }
        };
        let wanted =
            if self.is_bytes { "an integer in range(256) or a single byte" } else { "an int or a unicode character" };
        Err(type_error(format!("%c requires {wanted}, not {actual}")))
    }
}

fn bytes_of(cx: &mut Context, value: Value) -> Result<Bytes> {
    let source =
        if value.is::<Text>(cx) { value } else { ops::call_special(cx, "__bytes__", &[value])?.unwrap_or(value) };
    Bytes::from_buffer(cx, source)?.ok_or_else(|| {
        type_error(format!(
            "%b requires a bytes-like object, or an object that implements __bytes__, not '{}'",
            type_name(cx, value)
        ))
    })
}

fn integer(cx: &mut Context, value: Value, kind: char) -> Result<Int> {
    let is_decimal = matches!(kind, 'd' | 'i' | 'u');
    let converted = match (Int::of(cx, value), float::of(cx, value)) {
        (Some(int), _) => return Ok(int),
        (_, Some(number)) if is_decimal => Some(float::to_int(cx, number)?),
        _ if is_decimal && let Some(int) = ops::call_special(cx, "__int__", &[value])? => Some(int),
        _ => ops::call_special(cx, "__index__", &[value])?,
    };
    let wanted = if is_decimal { "a real number" } else { "an integer" };
    converted
        .and_then(|int| Int::of(cx, int))
        .ok_or_else(|| type_error(format!("%{kind} format: {wanted} is required, not {}", type_name(cx, value))))
}
