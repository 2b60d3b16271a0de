//! `hex` and `fromhex`.

use dlr_library::transfer;

use super::Bytes;
use crate::prelude::*;

/// The character between groups of digits, if one is given.
pub fn separator(cx: &mut Context, given: Option<Value>) -> Result<Option<char>> {
    let Some(given) = given else { return Ok(None) };
    if ops::length(cx, given)? != 1 {
        return Err(value_error("sep must be length 1."));
    }
    match given.downcast::<Text>(cx).ok_or_else(|| type_error("sep must be str or bytes."))?.bytes(cx) {
        &[byte] if byte.is_ascii() => Ok(Some(byte.into())),
        _ => Err(value_error("sep must be ASCII.")),
    }
}

/// Groups are counted from the right, unless `group` is negative.
pub fn show(cx: &Context, bytes: &[u8], separator: Option<char>, group: i32) -> Result<String> {
    let (digits, size) = (transfer::encode_hex(cx, bytes)?, 2 * group.unsigned_abs() as usize);
    let Some(separator) = separator.filter(|_| size > 0) else { return Ok(digits) };
    let (first, rest) = digits.split_at(if group < 0 { 0 } else { digits.len() % size });
    let mut text = String::from(first);
    for start in cx.until_stop((0..rest.len()).step_by(size)) {
        text.extend((!text.is_empty()).then_some(separator));
        text += &rest[start..rest.len().min(start + size)];
    }
    cx.check_stop().map(|()| text)
}

pub(super) fn parse(cx: &mut Context, source: Value) -> Result<Vec<u8>> {
    let text = match Str::of(cx, source) {
        Some(text) => Some(text.0),
        None => Bytes::from_buffer(cx, source)?.map(|bytes| bytes.0),
    };
    let text = text.ok_or_else(|| {
        type_error(format!("fromhex() argument must be str or bytes-like, not {}", type_name(cx, source)))
    })?;
    if let Some(bytes) = transfer::decode_hex(cx, text.bytes(cx))? {
        return Ok(bytes);
    }
    let value = |(position, &digit): (usize, &u8)| {
        char::from(digit)
            .to_digit(16)
            .ok_or_else(|| value_error(format!("non-hexadecimal number found in fromhex() arg at position {position}")))
    };
    let (mut digits, mut bytes) = (text.bytes(cx).iter().enumerate(), Vec::new());
    while let Some(high) = digits.find(|(_, digit)| !matches!(digit, 0x09..=0x0d | b' ')).map(value).transpose()? {
        let low = digits
            .next()
            .ok_or_else(|| value_error("fromhex() arg must contain an even number of hexadecimal digits"))?;
        bytes.push((high * 16 + value(low)?) as u8);
    }
    Ok(bytes)
}
