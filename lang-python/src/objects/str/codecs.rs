//! UTF-8, ASCII and Latin-1.

use super::escape_non_ascii;
use crate::objects::bytes::Bytes;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Codec {
    Utf8,
    /// With a byte order mark.
    Utf8Marked,
    /// One byte for each character below this.
    Narrow(&'static str, u32),
}

const MARK: &[u8] = b"\xef\xbb\xbf";

fn codec(cx: &Context, name: Option<Str>) -> Result<Codec> {
    let name = name.map_or("utf8", |name| name.get(cx));
    match name.to_ascii_lowercase().replace(['-', '_', ' '], "").as_str() {
        "utf8" | "u8" => Ok(Codec::Utf8),
        "utf8sig" => Ok(Codec::Utf8Marked),
        "ascii" | "usascii" => Ok(Codec::Narrow("ascii", 128)),
        "latin1" | "iso88591" | "l1" => Ok(Codec::Narrow("latin-1", 256)),
        _ => {
            Err(errors::LOOKUP_ERROR.error(cx, format!("unknown encoding: {name} (dlr has utf-8, ascii and latin-1)")))
        }
    }
}

/// What stands for something that cannot be converted, or the error for it.
fn substitute(
    cx: &Context,
    handler: Option<Str>,
    replacement: &str,
    escaped: String,
    strict: impl FnOnce() -> Error,
) -> Result<String> {
    match handler.map_or("strict", |handler| handler.get(cx)) {
        "strict" => Err(strict()),
        "ignore" => Ok(String::new()),
        "replace" => Ok(replacement.into()),
        "backslashreplace" => Ok(escaped),
        other => Err(unsupported(&format!("the error handler '{other}'"))),
    }
}

pub fn encode(cx: &Context, text: Str, encoding: Option<Str>, handler: Option<Str>) -> Result<Vec<u8>> {
    let (name, limit) = match codec(cx, encoding)? {
        Codec::Utf8 => return Ok(text.0.bytes(cx).into()),
        Codec::Utf8Marked => return Ok([MARK, text.0.bytes(cx)].concat()),
        Codec::Narrow(name, limit) => (name, limit),
    };
    let mut bytes = Vec::new();
    for (position, character) in text.get(cx).chars().enumerate() {
        if u32::from(character) < limit {
            bytes.push(character as u8);
            continue;
        }
        let shown = escape_non_ascii(&character.to_string());
        let message = format!(
            "'{name}' codec can't encode character '{shown}' in position {position}: ordinal not in range({limit})"
        );
        bytes.extend(substitute(cx, handler, "?", shown, || errors::UNICODE_ENCODE_ERROR.error(cx, message))?.bytes());
    }
    Ok(bytes)
}

pub fn decode(cx: &Context, bytes: Bytes, encoding: Option<Str>, handler: Option<Str>) -> Result<Str> {
    let (codec, bytes) = (codec(cx, encoding)?, bytes.0.bytes(cx));
    let invalid = |name: &str, bad: &[u8], position: usize, reason: &str| {
        let what = match bad {
            [byte] => format!("byte {byte:#04x} in position {position}"),
            _ => format!("bytes in position {position}-{}", position + bad.len() - 1),
        };
        let error = || errors::UNICODE_DECODE_ERROR.error(cx, format!("'{name}' codec can't decode {what}: {reason}"));
        substitute(cx, handler, "\u{fffd}", bad.iter().map(|byte| format!("\\x{byte:02x}")).collect(), error)
    };
    let mut text = String::new();
    if let Codec::Narrow(name, limit) = codec {
        for (position, &byte) in bytes.iter().enumerate() {
            if u32::from(byte) < limit {
                text.push(byte.into())
            } else {
                text += &invalid(name, &[byte], position, "ordinal not in range(128)")?
            }
        }
        return Ok(Str::new(cx, &text));
    }
    let mut position = if codec == Codec::Utf8Marked && bytes.starts_with(MARK) { MARK.len() } else { 0 };
    for chunk in bytes[position..].utf8_chunks() {
        text += chunk.valid();
        position += chunk.valid().len();
        let reason = match chunk.invalid() {
            [] => continue,
            [..0xc2 | 0xf5.., ..] => "invalid start byte",
            bad if position + bad.len() == bytes.len() => "unexpected end of data",
            _ => "invalid continuation byte",
        };
        text += &invalid("utf-8", chunk.invalid(), position, reason)?;
        position += chunk.invalid().len();
    }
    Ok(Str::new(cx, &text))
}
