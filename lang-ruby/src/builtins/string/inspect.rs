//! A String as source code.

use std::fmt::Write;

use dlr_core::Encoding;

use super::characters::Characters;
use crate::prelude::*;

/// `text` in double quotes. `keeps_wide` leaves printable characters beyond ASCII as they are.
pub fn quoted(cx: &Context, text: Gc<Text>, keeps_wide: bool) -> String {
    let (characters, is_unicode) = (Characters::of(cx, text), text.encoding(cx) == Encoding::UTF8);
    let (mut result, mut rest) = (String::from('"'), characters.iter().peekable());
    while let Some(bytes) = rest.next() {
        let character =
            characters.code(bytes).and_then(char::from_u32).filter(|character| is_unicode || character.is_ascii());
        _ = match character {
            Some(c @ ('"' | '\\')) => write!(result, "\\{c}"),
            Some('#') if matches!(rest.peek(), Some([b'{' | b'$' | b'@'])) => write!(result, "\\#"),
            Some(c @ '\x07'..='\r') => write!(result, "\\{}", char::from(b"abtnvfr"[c as usize - 7])),
            Some('\x1b') => write!(result, "\\e"),
            Some(c @ ' '..='~') => result.write_char(c),
            Some(c) if keeps_wide && !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}') => result.write_char(c),
            Some(c) if c > '\u{ffff}' => write!(result, "\\u{{{:X}}}", u32::from(c)),
            Some(c) if is_unicode && (keeps_wide || !c.is_ascii()) => {
                write!(result, "\\u{:04X}", u32::from(c))
            }
            _ => write!(result, "\\x{:02X}", bytes[0]),
        };
    }
    result + "\""
}

#[natives]
pub mod methods {
    #[native(name = "inspect")]
    fn show(cx: &Context, this: Str) -> Str {
        string(cx, quoted(cx, this.0, true))
    }

    #[native]
    fn dump(cx: &Context, this: Str) -> Str {
        string(cx, quoted(cx, this.0, false))
    }
}
