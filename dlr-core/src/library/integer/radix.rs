//! Integers as digits. Prefixes, underscores and white space are the language's business.

use super::{IBig, big, bit_length, huge};
use crate::{Context, Result, Value};

/// The integer written as `text`: an optional sign, then one or more digits in `radix`, which is from 2 to 36.
pub fn parse(cx: &Context, text: &str, radix: u32) -> Result<Option<Value>> {
    if let Ok(small) = i64::from_str_radix(text, radix) {
        return Ok(Some(cx.integer(small)));
    }
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Ok(None);
    }
    Ok(Some(cx.integer(IBig::from_parts(text.starts_with('-').into(), huge::parse(cx, digits, radix)?))))
}

/// The digits of `value` in `radix`, which is from 2 to 36, in lower case and after `-` if it is negative.
pub fn to_string(cx: &mut Context, value: Value, radix: u32) -> Result<String> {
    match (value.as_int(), radix) {
        (Some(small), 10) => return Ok(itoa::Buffer::new().format(small).into()),
        (Some(small @ 0..), 16) => return Ok(format!("{small:x}")),
        (Some(small @ 0..), 2) => return Ok(format!("{small:b}")),
        _ => {}
    }
    cx.reserve(bit_length(cx, value) / radix.ilog2() as usize)?;
    huge::to_string(cx, &big(cx, value), radix)
}
