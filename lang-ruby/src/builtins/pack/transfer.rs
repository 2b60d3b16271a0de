//! The directives that spell bytes as text: Base64, uuencoding and quoted-printable.

use dlr_library::transfer::{self, Base64, Padding};

use crate::prelude::*;

/// How many bytes go on a line, for a directive's count.
fn bytes_per_line(count: usize) -> usize {
    if count < 3 { 45 } else { count / 3 * 3 }
}

/// A count of 0 makes no lines.
pub fn encode_base64(cx: &Context, bytes: &[u8], count: usize) -> Result<Vec<u8>> {
    let text = transfer::encode_base64(cx, bytes)?.into_bytes();
    if count == 0 {
        return Ok(text);
    }
    Ok(text.chunks(bytes_per_line(count) / 3 * 4).flat_map(|line| [line, b"\n"]).collect::<Vec<_>>().concat())
}

/// Unless it `is_strict`, it skips whatever is not Base64.
pub fn decode_base64(cx: &Context, text: &[u8], is_strict: bool) -> Result<Vec<u8>> {
    let Base64 { bytes, .. } = transfer::decode_base64(cx, text, Padding::Ends)?;
    if is_strict && transfer::encode_base64(cx, &bytes)?.as_bytes() != text {
        return Err(argument_error(cx, "invalid base64"));
    }
    Ok(bytes)
}

pub fn encode_uu(bytes: &[u8], count: usize) -> Vec<u8> {
    let mut text = Vec::new();
    bytes.chunks(bytes_per_line(count).min(63)).for_each(|line| transfer::encode_uu_line(&mut text, line, b'`'));
    text
}

pub fn decode_uu(text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let lines = text.split(|&byte| byte == b'\n').take_while(|line| matches!(line, [b'!'..=b'`', ..]));
    lines.for_each(|line| transfer::decode_uu_line(&mut bytes, line));
    bytes
}

pub fn encode_quoted_printable(cx: &Context, bytes: &[u8], count: usize) -> Result<Vec<u8>> {
    let (mut text, mut column, width) = (Vec::new(), 0, if count < 2 { 72 } else { count });
    for &byte in bytes {
        cx.check_stop()?;
        match byte {
            b'\n' => {
                let follows_space = column > 0 && matches!(text.last(), Some(b' ' | b'\t'));
                text.extend(if follows_space { &b"=\n\n"[..] } else { b"\n" });
                column = 0;
            }
            b'\t' | b' '..=b'<' | b'>'..=b'~' => {
                text.push(byte);
                column += 1;
            }
            _ => {
                text.extend(format!("={byte:02X}").bytes());
                column += 3;
            }
        }
        if column > width {
            text.extend(b"=\n");
            column = 0;
        }
    }
    text.extend(if column > 0 { &b"=\n"[..] } else { b"" });
    Ok(text)
}

/// Whatever follows a malformed escape is kept as it is.
pub fn decode_quoted_printable(cx: &Context, text: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let rest = transfer::decode_quoted_printable(cx, &mut bytes, text)?;
    Ok([&bytes, rest].concat())
}
