//! Integers from text.

use dlr_core::library::integer;

use super::{max_digits, too_many_digits};
use crate::objects::number::without_underscores;
use crate::prelude::*;

/// The sign, the digits and their radix. A `base` of zero takes the radix from the prefix.
fn split(text: &str, base: u32) -> Option<(&str, String, u32)> {
    let (sign, unsigned) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    let prefixed = match unsigned.get(..2).map(str::to_ascii_lowercase).as_deref() {
        Some("0x") => Some(16),
        Some("0o") => Some(8),
        Some("0b") => Some(2),
        _ => None,
    };
    let (digits, radix) = match prefixed.filter(|&radix| base == 0 || base == radix) {
        Some(radix) => (unsigned[2..].strip_prefix('_').unwrap_or(&unsigned[2..]), radix),
        None if base == 0 && unsigned.starts_with('0') && unsigned.contains(|digit| digit != '0' && digit != '_') => {
            return None;
        }
        None => (unsigned, if base == 0 { 10 } else { base }),
    };
    without_underscores(digits, radix)
        .filter(|digits| !digits.starts_with(['+', '-']))
        .map(|digits| (sign, digits, radix))
}

/// `None` if `value` is not a string or a buffer.
pub(super) fn parse(cx: &mut Context, value: Value, base: u32) -> Result<Option<Value>> {
    let Some(text) = crate::objects::number::as_text(cx, value)? else { return Ok(None) };
    if let Some((sign, digits, radix)) = split(text.trim(), base) {
        if digits.len() > max_digits(cx) && !radix.is_power_of_two() {
            return Err(too_many_digits(cx, &format!(": value has {} digits", digits.len())));
        }
        if let Some(int) = integer::parse(cx, &format!("{sign}{digits}"), radix)? {
            return Ok(Some(int));
        }
    }
    let shown: String = ops::repr(cx, value)?.get(cx).chars().take(200).collect();
    Err(value_error(format!("invalid literal for int() with base {base}: {shown}")))
}

pub(crate) fn from_literal(cx: &Context, literal: &str) -> Result<Value> {
    split(literal, 0)
        .map_or(Ok(None), |(_, digits, radix)| integer::parse(cx, &digits, radix))?
        .ok_or_else(|| value_error("invalid integer literal"))
}
