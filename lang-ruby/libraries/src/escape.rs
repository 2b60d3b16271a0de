//! Escaping for HTML and URLs, under CGI, ERB and URI.

use dlr_library::transfer::hex_byte;
use lang_ruby::prelude::*;

const DIGITS: &[u8; 16] = b"0123456789ABCDEF";

#[natives]
pub mod functions {
    #[native]
    fn __escape_html(cx: &mut Context, _this: Value, text: Str) -> Result<Str> {
        cx.reserve(text.bytes(cx).len())?;
        let mut escaped = Vec::with_capacity(text.bytes(cx).len());
        for &byte in text.bytes(cx) {
            match byte {
                b'&' => escaped.extend(b"&amp;"),
                b'<' => escaped.extend(b"&lt;"),
                b'>' => escaped.extend(b"&gt;"),
                b'"' => escaped.extend(b"&quot;"),
                b'\'' => escaped.extend(b"&#39;"),
                _ => escaped.push(byte),
            }
        }
        Ok(text.derived(cx, &escaped))
    }

    /// Writes each byte as `%XX`, except letters, digits and those that are `kept`.
    #[native]
    fn __percent_encode(cx: &mut Context, _this: Value, text: Str, kept: Str, space_is_plus: bool) -> Result<Str> {
        cx.reserve(text.bytes(cx).len())?;
        let mut encoded = Vec::with_capacity(text.bytes(cx).len());
        for &byte in text.bytes(cx) {
            match byte {
                b' ' if space_is_plus => encoded.push(b'+'),
                _ if byte.is_ascii_alphanumeric() || kept.bytes(cx).contains(&byte) => encoded.push(byte),
                _ => encoded.extend([b'%', DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]]),
            }
        }
        Ok(text.derived(cx, &encoded))
    }

    /// A `%` that starts no escape stays as it is.
    #[native]
    fn __percent_decode(cx: &Context, _this: Value, text: Str, plus_is_space: bool) -> Str {
        let (mut rest, mut decoded) = (text.bytes(cx), Vec::with_capacity(text.bytes(cx).len()));
        while let [first, after @ ..] = rest {
            let (byte, length) = match (first, after) {
                (b'%', &[high, low, ..]) if let Some(byte) = hex_byte(high, low) => (byte, 3),
                (b'+', _) if plus_is_space => (b' ', 1),
                _ => (*first, 1),
            };
            decoded.push(byte);
            rest = &rest[length..];
        }
        text.derived(cx, &decoded)
    }
}
