//! Format specifications, such as `>10,.2f`.

use dlr_core::library::layout::Align;
use dlr_core::library::utf8;

use super::append;
use super::scanner::Scanner;
use crate::objects::str::points;
use crate::objects::text::Scratch;
use crate::prelude::*;

pub(super) const TOO_MANY_DIGITS: &str = "Too many decimal digits in format string";

#[derive(Clone, Copy, Default)]
pub(super) struct Spec {
    pub fill: Option<u32>,
    pub align: Option<Align>,
    pub sign: Option<char>,
    pub hides_negative_zero: bool,
    pub is_alternate: bool,
    pub pads_with_zeros: bool,
    pub width: usize,
    pub grouping: Option<char>,
    pub precision: Option<usize>,
    pub fraction_grouping: Option<char>,
    pub kind: Option<char>,
}

fn take_alignment(text: &mut Scanner) -> Option<Align> {
    text.take("<>^=").map(|mark| match mark {
        '<' => Align::Left,
        '>' => Align::Right,
        '^' => Align::Center,
        _ => Align::AfterPrefix,
    })
}

fn take_grouping(text: &mut Scanner) -> Result<Option<char>> {
    match text.take(",_") {
        Some(first) if text.take(if first == ',' { "_" } else { "," }).is_some() => {
            Err(value_error("Cannot specify both ',' and '_'."))
        }
        grouping => Ok(grouping),
    }
}

/// A format code, as messages show it.
fn quoted(kind: char) -> String {
    if kind.is_ascii_graphic() { format!("'{kind}'") } else { format!("'\\x{:x}'", u32::from(kind)) }
}

impl Spec {
    pub fn parse(cx: &mut Context, written: Str, value: Value, default_kind: Option<char>) -> Result<Self> {
        let (mut spec, mut text) = (Self::default(), Scanner(written.bytes(cx)));
        let mut after_fill = text;
        match after_fill.take_point().zip(take_alignment(&mut after_fill)) {
            Some((fill, align)) => (spec.fill, spec.align, text) = (Some(fill), Some(align), after_fill),
            None => spec.align = take_alignment(&mut text),
        }
        spec.sign = text.take("+- ");
        [spec.hides_negative_zero, spec.is_alternate, spec.pads_with_zeros] =
            ["z", "#", "0"].map(|flag| text.take(flag).is_some());
        spec.width = text.take_number(TOO_MANY_DIGITS)?.unwrap_or(0);
        spec.grouping = take_grouping(&mut text)?;
        if text.take(".").is_some() {
            (spec.precision, spec.fraction_grouping) = (text.take_number(TOO_MANY_DIGITS)?, take_grouping(&mut text)?);
            if spec.precision.is_none() && spec.fraction_grouping.is_none() {
                return Err(value_error("Format specifier missing precision"));
            }
        }
        spec.kind = text.take_point().map(|point| char::from_u32(point).unwrap_or_default()).or(default_kind);
        if !text.0.is_empty() {
            return Err(value_error(format!(
                "Invalid format specifier '{}' for object of type '{}'",
                written.get(cx),
                type_name(cx, value)
            )));
        }
        match (spec.grouping.or(spec.fraction_grouping.filter(|_| spec.kind == Some('n'))), spec.kind) {
            (Some(mark), Some(kind)) if !("deEfFgG%".contains(kind) || mark == '_' && "boxX".contains(kind)) => {
                Err(value_error(format!("Cannot specify '{mark}' with {}.", quoted(kind))))
            }
            _ => Ok(spec),
        }
    }

    /// Makes room for a number.
    pub fn reserve(&self, cx: &mut Context) -> Result<()> {
        if self.precision.is_some_and(|precision| precision > i32::MAX as usize) {
            return Err(value_error("precision too big"));
        }
        cx.reserve(self.width.saturating_add(self.precision.unwrap_or(0)).saturating_mul(4))
    }

    pub fn unknown(&self, cx: &Context, value: Value) -> Error {
        value_error(format!(
            "Unknown format code {} for object of type '{}'",
            quoted(self.kind.unwrap_or(' ')),
            type_name(cx, value)
        ))
    }

    pub fn fill(&self) -> u32 {
        self.fill.unwrap_or(if self.pads_with_zeros { b'0' } else { b' ' }.into())
    }

    /// Appends `prefix` and `body`, which together are `length` units long, filled to the width.
    pub fn pad(&self, out: &mut Scratch, prefix: &[u8], body: &[u8], length: usize, align: Align) {
        let spare = self.width.saturating_sub(length);
        let (before, between) = align.shares_of(spare);
        for (count, part) in [(before, prefix), (between, body), (spare - before - between, &[])] {
            match u8::try_from(self.fill()) {
                _ if count == 0 => {}
                Ok(fill @ ..0x80) => out.resize(out.len() + count, fill),
                _ => out.extend_from_slice(&points::encode([self.fill()]).repeat(count)),
            }
            append(out, part);
        }
    }

    pub fn text(&self, out: &mut Scratch, text: &[u8], default: Align) {
        let kept = &text[..self.precision.and_then(|count| utf8::offset(text, count)).unwrap_or(text.len())];
        self.pad(out, b"", kept, if self.width == 0 { 0 } else { utf8::count(kept) }, self.align.unwrap_or(default));
    }
}

pub fn format_str(cx: &mut Context, text: Str, spec: Str) -> Result<Str> {
    if spec.bytes(cx).is_empty() {
        return ops::to_str(cx, text.into());
    }
    let spec = Spec::parse(cx, spec, text.into(), Some('s'))?;
    let forbidden = match spec {
        _ if spec.kind != Some('s') => return Err(spec.unknown(cx, text.into())),
        Spec { sign: Some(' '), .. } => "Space",
        Spec { sign: Some(_), .. } => "Sign",
        Spec { hides_negative_zero: true, .. } => "Negative zero coercion (z)",
        Spec { is_alternate: true, .. } => "Alternate form (#)",
        Spec { align: Some(Align::AfterPrefix), .. } => "'=' alignment",
        _ => {
            cx.reserve(spec.width.saturating_mul(4))?;
            let mut out = Scratch::new();
            spec.text(&mut out, text.bytes(cx), Align::Left);
            return Ok(Str::from_bytes(cx, &out));
        }
    };
    Err(value_error(format!("{forbidden} not allowed in string format specifier")))
}
