//! Format specifications, such as `>10,.2f`.

use dlr_core::library::float::{self as doubles, Digits};
use dlr_core::library::layout::{self, Align};

use crate::objects::{float, str};
use crate::prelude::*;

#[derive(Clone, Copy, Default)]
pub(super) struct Spec {
    pub fill: Option<char>,
    pub align: Option<Align>,
    pub sign: Option<char>,
    pub hides_negative_zero: bool,
    pub is_alternate: bool,
    pub pads_with_zeros: bool,
    pub width: usize,
    pub grouping: Option<char>,
    pub precision: Option<usize>,
    pub kind: Option<char>,
}

fn alignment(character: char) -> Option<Align> {
    Some(match character {
        '<' => Align::Left,
        '>' => Align::Right,
        '^' => Align::Center,
        '=' => Align::AfterPrefix,
        _ => return None,
    })
}

/// Removes the first character of `text`, if it is among `wanted`.
pub(super) fn take(text: &mut &str, wanted: &str) -> Option<char> {
    let first = text.chars().next().filter(|&first| wanted.contains(first))?;
    *text = &text[first.len_utf8()..];
    Some(first)
}

/// Removes the number that `text` starts with, if any.
pub(super) fn take_number(text: &mut &str) -> Result<Option<usize>> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    *text = rest;
    (!digits.is_empty())
        .then(|| digits.parse().map_err(|_| value_error("Too many decimal digits in format string")))
        .transpose()
}

impl Spec {
    fn parse(cx: &mut Context, written: Str, value: Value) -> Result<Self> {
        let (mut spec, mut text) = (Self::default(), written.get(cx));
        let mut characters = text.chars();
        if let Some((fill, align)) = characters.next().zip(characters.next().and_then(alignment)) {
            (spec.fill, spec.align, text) = (Some(fill), Some(align), characters.as_str());
        } else {
            spec.align = take(&mut text, "<>^=").and_then(alignment);
        }
        spec.sign = take(&mut text, "+- ");
        [spec.hides_negative_zero, spec.is_alternate, spec.pads_with_zeros] =
            ["z", "#", "0"].map(|flag| take(&mut text, flag).is_some());
        spec.width = take_number(&mut text)?.unwrap_or(0);
        spec.grouping = take(&mut text, ",_");
        if take(&mut text, ".").is_some() {
            spec.precision =
                Some(take_number(&mut text)?.ok_or_else(|| value_error("Format specifier missing precision"))?);
        }
        if text.chars().count() > 1 {
            return Err(value_error(format!(
                "Invalid format specifier '{}' for object of type '{}'",
                written.get(cx),
                type_name(cx, value)
            )));
        }
        spec.kind = text.chars().next();
        spec.reserve(cx).map(|()| spec)
    }

    pub fn reserve(&self, cx: &mut Context) -> Result<()> {
        cx.reserve(self.width.saturating_add(self.precision.unwrap_or(0)).saturating_mul(4))
    }

    fn unknown(&self, cx: &Context, value: Value) -> Error {
        value_error(format!(
            "Unknown format code '{}' for object of type '{}'",
            self.kind.unwrap_or(' '),
            type_name(cx, value)
        ))
    }

    fn fill(&self) -> char {
        self.fill.unwrap_or(if self.pads_with_zeros { '0' } else { ' ' })
    }

    pub fn text(&self, text: &str, default: Align) -> String {
        let kept =
            self.precision.and_then(|count| text.char_indices().nth(count)).map_or(text, |(end, _)| &text[..end]);
        layout::pad("", kept, self.width, self.fill(), self.align.unwrap_or(default))
    }

    /// `body` starts with `whole` digits, which are grouped by `group`.
    fn number(&self, is_negative: bool, radix_prefix: &str, body: &str, whole: usize, group: usize) -> String {
        let sign = if is_negative { Some('-') } else { self.sign.filter(|&sign| sign != '-') };
        let prefix: String = sign.into_iter().chain(radix_prefix.chars()).collect();
        let align = self.align.unwrap_or(if self.pads_with_zeros { Align::AfterPrefix } else { Align::Right });
        let (digits, rest) = body.split_at(whole);
        let grouped = self.grouping.filter(|_| whole > 0).map(|separator| {
            let groups_padding = matches!(align, Align::AfterPrefix) && self.fill() == '0';
            let width = if groups_padding { self.width.saturating_sub(prefix.len() + rest.len()) } else { 0 };
            layout::group_digits(digits, separator, group, width) + rest
        });
        layout::pad(&prefix, grouped.as_deref().unwrap_or(body), self.width, self.fill(), align)
    }

    /// The precision is the least number of digits.
    pub fn integer(&self, cx: &mut Context, int: Int) -> Result<String> {
        let (radix, prefix) = match self.kind {
            Some('b') => (2, "0b"),
            Some('o') => (8, "0o"),
            Some('x') => (16, "0x"),
            Some('X') => (16, "0X"),
            _ => (10, ""),
        };
        let signed = int.digits(cx, radix)?;
        let digits = layout::pad("", signed.trim_start_matches('-'), self.precision.unwrap_or(0), '0', Align::Right);
        let digits = if self.kind == Some('X') { digits.to_ascii_uppercase() } else { digits };
        Ok(self.number(
            signed.starts_with('-'),
            if self.is_alternate { prefix } else { "" },
            &digits,
            digits.len(),
            if radix == 10 { 3 } else { 4 },
        ))
    }

    pub fn float(&self, number: f64) -> String {
        let (precision, keeps) = (self.precision.unwrap_or(6), self.is_alternate);
        let size = if self.kind == Some('%') { number.abs() * 100.0 } else { number.abs() };
        let mut body = match (self.kind.map(|kind| kind.to_ascii_lowercase()), self.precision) {
            (Some('f' | '%'), _) if size.is_finite() => doubles::fixed(size, precision, keeps),
            (Some('e'), _) if size.is_finite() => doubles::exponential(size, precision, keeps),
            (Some(_), _) if size.is_finite() => doubles::general(size, precision, keeps),
            (None, Some(precision)) if size.is_finite() => match Digits::rounded(size, precision).trimmed() {
                digits if size == 0.0 || (-3..precision.max(1) as i32).contains(&digits.point) => {
                    digits.positional(".0")
                }
                digits => digits.scientific(""),
            },
            _ => float::show(size, ".0"),
        };
        if self.kind.is_some_and(|kind| kind.is_ascii_uppercase()) {
            body.make_ascii_uppercase();
        }
        let is_hidden_zero = self.hides_negative_zero && body.parse() == Ok(0.0);
        body.extend(self.kind.filter(|&kind| kind == '%'));
        let whole = body.bytes().take_while(u8::is_ascii_digit).count();
        self.number(number.is_sign_negative() && !number.is_nan() && !is_hidden_zero, "", &body, whole, 3)
    }
}

pub fn format_str(cx: &mut Context, text: Str, spec: Str) -> Result<Str> {
    if spec.get(cx).is_empty() {
        return ops::to_str(cx, text.into());
    }
    match Spec::parse(cx, spec, text.into())? {
        spec if spec.kind.is_some_and(|kind| kind != 's') => Err(spec.unknown(cx, text.into())),
        Spec { sign: Some(_), .. } => Err(value_error("Sign not allowed in string format specifier")),
        Spec { align: Some(Align::AfterPrefix), .. } => {
            Err(value_error("'=' alignment not allowed in string format specifier"))
        }
        spec => Ok(Str::new(cx, &spec.text(text.get(cx), Align::Left))),
    }
}

pub fn format_int(cx: &mut Context, value: Value, spec: Str) -> Result<Str> {
    if spec.get(cx).is_empty() {
        return ops::to_str(cx, value);
    }
    let (int, spec) = (Int::from_value(cx, value)?, Spec::parse(cx, spec, value)?);
    let text = match spec.kind.unwrap_or('d') {
        'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%' => spec.float(int.to_float(cx)?),
        kind if !"bcdoxXn".contains(kind) => return Err(spec.unknown(cx, value)),
        _ if spec.precision.is_some() => return Err(value_error("Precision not allowed in integer format specifier")),
        'c' => spec.text(&str::character(int.0.as_int().unwrap_or(-1))?.to_string(), Align::Right),
        _ => spec.integer(cx, int)?,
    };
    Ok(Str::new(cx, &text))
}

pub fn format_float(cx: &mut Context, value: Value, spec: Str) -> Result<Str> {
    if spec.get(cx).is_empty() {
        return ops::to_str(cx, value);
    }
    match (Spec::parse(cx, spec, value)?, ops::to_float(cx, value)?) {
        (spec, _) if spec.kind.is_some_and(|kind| !"eEfFgGn%".contains(kind)) => Err(spec.unknown(cx, value)),
        (spec, number) => Ok(Str::new(cx, &spec.float(number))),
    }
}
