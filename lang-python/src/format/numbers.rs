//! Numbers, laid out as a specification says.

use dlr_core::library::float::{self as doubles, Digits};
use dlr_core::library::layout::{self, Align};

use super::spec::Spec;
use crate::objects::complex::Complex;
use crate::objects::float;
use crate::objects::str::{code_point, points};
use crate::objects::text::Scratch;
use crate::prelude::*;

impl Spec {
    /// `body` starts with `whole` digits, which are grouped by `group`.
    fn number(&self, out: &mut Scratch, is_negative: bool, radix_prefix: &str, body: &str, whole: usize, group: usize) {
        let sign = if is_negative { Some('-') } else { self.sign.filter(|&sign| sign != '-') };
        let (mut bytes, marks) = ([0; 3], sign.map(|sign| sign as u8).into_iter().chain(radix_prefix.bytes()));
        let length = marks.zip(&mut bytes).map(|(mark, place)| *place = mark).count();
        let prefix = &bytes[..length];
        let align = self.align.unwrap_or(if self.pads_with_zeros { Align::AfterPrefix } else { Align::Right });
        let (digits, rest) = body.split_at(whole);
        let grouped = self.grouping.filter(|_| whole > 0).map(|separator| {
            let groups_padding = matches!(align, Align::AfterPrefix) && self.fill() == u32::from(b'0');
            let width = if groups_padding { self.width.saturating_sub(prefix.len() + rest.len()) } else { 0 };
            layout::group_digits(digits, separator, group, width) + rest
        });
        let body = grouped.as_deref().unwrap_or(body);
        self.pad(out, prefix, body.as_bytes(), prefix.len() + body.len(), align);
    }

    /// The precision is the least number of digits.
    pub fn integer(&self, cx: &mut Context, out: &mut Scratch, int: Int) -> Result<()> {
        let (radix, prefix) = match self.kind {
            Some('b') => (2, "0b"),
            Some('o') => (8, "0o"),
            Some('x') => (16, "0x"),
            Some('X') => (16, "0X"),
            _ => (10, ""),
        };
        let mut buffer = itoa::Buffer::new();
        let signed = match int.0.as_int().filter(|_| radix == 10) {
            Some(small) => buffer.format(small),
            None => &int.digits(cx, radix)?,
        };
        let mut digits = std::borrow::Cow::from(signed.trim_start_matches('-'));
        if let Some(least) = self.precision {
            digits = layout::pad("", &digits, least, '0', Align::Right).into();
        }
        if self.kind == Some('X') {
            digits.to_mut().make_ascii_uppercase();
        }
        let prefix = if self.is_alternate { prefix } else { "" };
        self.number(out, signed.starts_with('-'), prefix, &digits, digits.len(), if radix == 10 { 3 } else { 4 });
        Ok(())
    }

    /// `whole_suffix` follows a whole number when there is no format code.
    fn magnitude(&self, size: f64, whole_suffix: &str) -> String {
        let (precision, keeps) = (self.precision.unwrap_or(6), self.is_alternate);
        match (self.kind.map(|kind| kind.to_ascii_lowercase()), self.precision) {
            _ if !size.is_finite() => float::show(size, ""),
            (Some('f' | '%'), _) => doubles::fixed(size, precision, keeps),
            (Some('e'), _) => doubles::exponential(size, precision, keeps),
            (Some(_), _) => doubles::general(size, precision, keeps),
            (None, Some(_)) if whole_suffix.is_empty() => doubles::general(size, precision, keeps),
            (None, Some(precision)) => match Some(Digits::rounded(size, precision))
                .map(|digits| if keeps { digits } else { digits.trimmed() })
            {
                Some(digits) if size == 0.0 || (-3..precision.max(1) as i32).contains(&digits.point) => {
                    digits.positional(".0")
                }
                digits => digits.map(|digits| digits.scientific(if keeps { "." } else { "" })).unwrap_or_default(),
            },
            (None, None) => match float::show(size, whole_suffix) {
                shown if keeps && !shown.contains('.') => {
                    if shown.contains('e') {
                        shown.replace('e', ".e")
                    } else {
                        shown + "."
                    }
                }
                shown => shown,
            },
        }
    }

    pub fn float(&self, out: &mut Scratch, number: f64, whole_suffix: &str) {
        let mut body =
            self.magnitude(if self.kind == Some('%') { number.abs() * 100.0 } else { number.abs() }, whole_suffix);
        if self.kind.is_some_and(|kind| kind.is_ascii_uppercase()) {
            body.make_ascii_uppercase();
        }
        let is_hidden_zero = self.hides_negative_zero && body.parse() == Ok(0.0);
        body.extend(self.kind.filter(|&kind| kind == '%'));
        let count_digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let whole = count_digits(&body);
        if let Some((separator, fraction)) = self.fraction_grouping.zip(body[whole..].strip_prefix('.')) {
            (3..count_digits(fraction)).step_by(3).rev().for_each(|at| body.insert(whole + 1 + at, separator));
        }
        self.number(out, number.is_sign_negative() && !number.is_nan() && !is_hidden_zero, "", &body, whole, 3);
    }
}

pub fn format_int(cx: &mut Context, value: Value, spec: Str) -> Result<Str> {
    if spec.bytes(cx).is_empty() {
        return ops::to_str(cx, value);
    }
    let (int, spec) = (Int::from_value(cx, value)?, Spec::parse(cx, spec, value, Some('d'))?);
    spec.reserve(cx)?;
    let refuse = |what| Err(value_error(format!("{what} not allowed in integer format specifier")));
    let refuse_with_c = |what| Err(value_error(format!("{what} not allowed with integer format specifier 'c'")));
    let mut text = Scratch::new();
    match spec.kind.unwrap_or('d') {
        'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%' => spec.float(&mut text, int.to_float(cx)?, ".0"),
        kind if !"bcdoxXn".contains(kind) => return Err(spec.unknown(cx, value)),
        _ if spec.precision.is_some() => return refuse("Precision"),
        _ if spec.hides_negative_zero => return refuse("Negative zero coercion (z)"),
        'c' if spec.sign.is_some() => return refuse_with_c("Sign"),
        'c' if spec.is_alternate => return refuse_with_c("Alternate form (#)"),
        'c' => spec.text(&mut text, &character(int)?, Align::Right),
        _ => spec.integer(cx, &mut text, int)?,
    }
    Ok(Str::from_bytes(cx, &text))
}

pub(super) fn character(code: Int) -> Result<Vec<u8>> {
    let point =
        code_point(code.0.as_int().unwrap_or(-1)).map_err(|_| overflow_error("%c arg not in range(0x110000)"))?;
    Ok(points::encode([point]))
}

fn real_spec(cx: &mut Context, value: Value, spec: Str, kinds: &str) -> Result<Spec> {
    match Spec::parse(cx, spec, value, None)? {
        spec if spec.kind.is_some_and(|kind| !kinds.contains(kind)) => Err(spec.unknown(cx, value)),
        spec => spec.reserve(cx).map(|()| spec),
    }
}

pub fn format_float(cx: &mut Context, value: Value, spec: Str) -> Result<Str> {
    if spec.bytes(cx).is_empty() {
        return ops::to_str(cx, value);
    }
    let mut text = Scratch::new();
    real_spec(cx, value, spec, "eEfFgGn%")?.float(&mut text, ops::to_float(cx, value)?, ".0");
    Ok(Str::from_bytes(cx, &text))
}

pub fn format_complex(cx: &mut Context, value: Gc<Complex>, spec: Str) -> Result<Str> {
    if spec.bytes(cx).is_empty() {
        return ops::to_str(cx, value.into());
    }
    let (spec, Complex(real, imaginary)) = (real_spec(cx, value.into(), spec, "eEfFgGn")?, *value.get(cx));
    if spec.fill() == u32::from(b'0') {
        return Err(value_error("Zero padding is not allowed in complex format specifier"));
    }
    if matches!(spec.align, Some(Align::AfterPrefix)) {
        return Err(value_error("'=' alignment flag is not allowed in complex format specifier"));
    }
    let part = |number, sign| {
        let mut part = Scratch::new();
        Spec { width: 0, sign, ..spec }.float(&mut part, number, "");
        part
    };
    let text = match spec.kind {
        None if real.to_bits() == 0 => [&part(imaginary, spec.sign)[..], b"j"].concat(),
        None => [b"(", &part(real, spec.sign)[..], &part(imaginary, Some('+')), b"j)"].concat(),
        Some(_) => [&part(real, spec.sign)[..], &part(imaginary, Some('+')), b"j"].concat(),
    };
    let mut padded = Scratch::new();
    Spec { precision: None, ..spec }.text(&mut padded, &text, Align::Right);
    Ok(Str::from_bytes(cx, &padded))
}
