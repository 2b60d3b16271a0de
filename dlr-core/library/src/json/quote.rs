//! Writing strings.

use dlr_core::library::utf8;
use dlr_core::{Context, Result};

use crate::transfer::HEX_DIGITS;

/// What [`quote`] escapes besides quotes, backslashes and control characters.
#[derive(Clone, Copy, Debug, Default)]
pub struct Escapes {
    /// Every character beyond ASCII.
    pub non_ascii: bool,
    /// The character DEL.
    pub delete: bool,
    /// `/`, U+2028 and U+2029, so that the result can stand in an HTML `<script>`.
    pub script: bool,
}

impl Escapes {
    /// Whether a character that starts with `byte` may need an escape.
    #[inline]
    fn may_apply(self, byte: u8) -> bool {
        match byte {
            ..b' ' | b'"' | b'\\' => true,
            b'/' => self.script,
            0x7f => self.delete,
            0xe2 => self.non_ascii || self.script,
            0x80.. => self.non_ascii,
            _ => false,
        }
    }
}

/// Appends `text` to `out` as a JSON string, quotes included. That is at most six times as long.
pub fn quote(cx: &Context, out: &mut Vec<u8>, mut text: &[u8], escapes: Escapes) -> Result<()> {
    out.reserve(text.len() + 2);
    out.push(b'"');
    while let Some(at) = text.iter().position(|&byte| escapes.may_apply(byte)) {
        cx.check_stop()?;
        let end = if text[at].is_ascii() { at + 1 } else { utf8::next_boundary(text, at) };
        let character = &text[at..end];
        out.extend_from_slice(&text[..at]);
        match code_of(character) {
            0x08 => out.extend(b"\\b"),
            0x09 => out.extend(b"\\t"),
            0x0a => out.extend(b"\\n"),
            0x0c => out.extend(b"\\f"),
            0x0d => out.extend(b"\\r"),
            0x22 | 0x2f | 0x5c => out.extend([b'\\', character[0]]),
            code @ (..0x80 | 0x2028 | 0x2029) => escape_unit(out, code),
            _ if !escapes.non_ascii => out.extend_from_slice(character),
            code @ ..0x10000 => escape_unit(out, code),
            code => {
                escape_unit(out, 0xd800 | (code - 0x10000) >> 10);
                escape_unit(out, 0xdc00 | code & 0x3ff);
            }
        }
        text = &text[end..];
    }
    out.extend_from_slice(text);
    out.push(b'"');
    Ok(())
}

/// The code of one character in UTF-8, which may be a surrogate.
fn code_of(character: &[u8]) -> u32 {
    let first = u32::from(character[0]) & 0x7f >> character[0].leading_ones();
    character[1..].iter().fold(first, |code, &byte| code << 6 | u32::from(byte & 0x3f))
}

fn escape_unit(out: &mut Vec<u8>, unit: u32) {
    out.extend(b"\\u");
    out.extend([12, 8, 4, 0].map(|shift| HEX_DIGITS[(unit >> shift & 0xf) as usize]));
}
