//! A String as source code.

use dlr_core::Encoding;

use super::characters::Characters;
use crate::builtins::encoding::compatibility::check_extends_ascii;
use crate::builtins::encoding::{Described, result_encoding, table};
use crate::prelude::*;

const ESCAPES: &[(u8, u8)] =
    &[(7, b'a'), (8, b'b'), (9, b't'), (10, b'n'), (11, b'v'), (12, b'f'), (13, b'r'), (27, b'e')];

fn is_printable(encoding: Encoding, code: u32) -> bool {
    if !encoding.scheme().is_unicode() {
        return code >= 0xa0 && encoding != Encoding::BINARY;
    }
    let is_noncharacter = code & 0xfffe == 0xfffe || (0xfdd0..0xfdf0).contains(&code);
    !is_noncharacter && !matches!(code, 0x7f..0xa0 | 0x2028 | 0x2029)
}

pub fn numeric_escape(code: u32, is_unicode: bool) -> String {
    match (is_unicode, code) {
        (true, 0x10000..) => format!("\\u{{{code:X}}}"),
        (true, _) => format!("\\u{code:04X}"),
        (_, ..0x100) => format!("\\x{code:02X}"),
        _ => format!("\\x{{{code:X}}}"),
    }
}

/// Writes an ASCII character, unless it has no better form than its number. `next` is the one after it.
fn write_ascii(output: &mut Vec<u8>, code: u32, next: Option<u32>) -> bool {
    let Ok(byte) = u8::try_from(code) else { return false };
    let starts_interpolation = byte == b'#' && matches!(next.and_then(char::from_u32), Some('{' | '$' | '@'));
    match byte {
        _ if starts_interpolation || matches!(byte, b'"' | b'\\') => output.extend([b'\\', byte]),
        b' '..=b'~' => output.push(byte),
        _ if let Some(&(_, letter)) = ESCAPES.iter().find(|(known, _)| *known == byte) => {
            output.extend([b'\\', letter]);
        }
        _ => return false,
    }
    true
}

fn write_bytes(output: &mut Vec<u8>, bytes: &[u8]) {
    output.extend(bytes.iter().flat_map(|&byte| numeric_escape(byte.into(), false).into_bytes()));
}

/// What `inspect` says of `text`.
pub fn quoted(cx: &Context, text: Gc<Text>) -> Result<Str> {
    let (characters, encoding, target) = (Characters::of(cx, text), text.encoding(cx), result_encoding(cx));
    let mut output = Vec::with_capacity(characters.bytes.len() + 8);
    output.push(b'"');
    let is_plain = |byte: &&u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'#' | b'\\');
    let is_readable = encoding.extends_ascii() && !encoding.is_dummy();
    let plain = if is_readable { characters.bytes.iter().take_while(is_plain).count() } else { 0 };
    output.extend_from_slice(&characters.bytes[..plain]);
    let mut rest = characters.iter_from(plain).peekable();
    while let Some(bytes) = rest.next() {
        cx.check_limits(output.len())?;
        match characters.code(bytes).filter(|_| !encoding.is_dummy()) {
            None => write_bytes(&mut output, bytes),
            Some(code) if write_ascii(&mut output, code, rest.peek().and_then(|next| characters.code(next))) => {}
            Some(code @ 0x80..) if encoding == target && is_printable(encoding, code) => output.extend(bytes),
            Some(code) => output.extend(numeric_escape(code, characters.scheme.is_unicode()).bytes()),
        }
    }
    output.push(b'"');
    Ok(Str::new(cx, target, &output))
}

/// `text` with whatever is not ASCII as an escape, unless it is in the encoding of results.
pub fn escaped_for_result(cx: &Context, text: Str) -> Str {
    if text.is_ascii(cx) || text.encoding(cx) == result_encoding(cx) {
        return text;
    }
    let (characters, mut output) = (Characters::of(cx, text.0), Vec::new());
    for bytes in characters.iter() {
        match characters.code(bytes) {
            None => write_bytes(&mut output, bytes),
            Some(code @ ..0x80) => output.push(code as u8),
            Some(code) => output.extend(numeric_escape(code, characters.scheme.is_unicode()).bytes()),
        }
    }
    ascii(cx, output)
}

fn hexadecimal(digits: &[u8]) -> Option<u32> {
    digits.iter().all(u8::is_ascii_hexdigit).then(|| u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok())?
}

/// The state of `undump`.
#[derive(Default)]
struct Undumper {
    bytes: Vec<u8>,
    has_unicode: bool,
    has_binary: bool,
}

impl Undumper {
    fn code_point(&mut self, digits: &[u8]) -> Result<(), &'static str> {
        let character = hexadecimal(digits).and_then(char::from_u32).ok_or("invalid Unicode escape")?;
        self.bytes.extend(character.encode_utf8(&mut [0; 4]).bytes());
        self.has_unicode = true;
        Ok(())
    }

    /// Reads what follows a backslash, and returns its length.
    fn escape(&mut self, text: &[u8]) -> Result<usize, &'static str> {
        match text {
            [] => return Err("invalid escape"),
            [b'u', b'{', rest @ ..] => {
                let end = rest.iter().position(|&byte| byte == b'}').ok_or("unterminated Unicode escape")?;
                let mut codes = rest[..end].split(u8::is_ascii_whitespace).filter(|digits| !digits.is_empty());
                return codes.try_for_each(|digits| self.code_point(digits)).map(|()| end + 3);
            }
            [b'u', rest @ ..] => return self.code_point(rest.get(..4).ok_or("invalid Unicode escape")?).map(|()| 5),
            [b'x', rest @ ..] => {
                let byte = rest.get(..2).and_then(hexadecimal).ok_or("invalid hex escape")?;
                self.has_binary |= byte >= 0x80;
                self.bytes.push(byte as u8);
                return Ok(3);
            }
            [literal @ (b'\\' | b'"' | b'#'), ..] => self.bytes.push(*literal),
            [letter, ..] => match ESCAPES.iter().find(|(_, known)| known == letter) {
                Some(&(byte, _)) => self.bytes.push(byte),
                None => self.bytes.extend([b'\\', *letter]),
            },
        }
        Ok(1)
    }

    /// Reads `dumped`, and returns its encoding if it has one of its own.
    fn read(&mut self, dumped: &[u8]) -> Result<Option<Encoding>, &'static str> {
        const MALFORMED: &str =
            "invalid dumped string; not wrapped with '\"' nor '\"...\".force_encoding(\"...\")' form";
        if !dumped.is_ascii() || dumped.contains(&0) {
            return Err(if dumped.is_ascii() { "string contains null byte" } else { "non-ASCII character detected" });
        }
        let mut rest = dumped.strip_prefix(b"\"").filter(|rest| !rest.is_empty()).ok_or(MALFORMED)?;
        let suffix = loop {
            rest = match rest {
                [] => return Err("unterminated dumped string"),
                [b'"', suffix @ ..] => break suffix,
                [b'\\', after @ ..] => &after[self.escape(after)?..],
                [byte, after @ ..] => {
                    self.bytes.push(*byte);
                    after
                }
            };
        };
        if self.has_unicode && self.has_binary {
            return Err("hex escape and Unicode escape are mixed");
        }
        if suffix.is_empty() {
            return Ok(self.has_unicode.then_some(Encoding::UTF8));
        }
        let suffix = str::from_utf8(suffix).unwrap_or_default().trim_start_matches(".dup");
        let name = suffix.strip_prefix(".force_encoding(\"").and_then(|rest| rest.strip_suffix("\")"));
        table::named(name.ok_or(MALFORMED)?).map(Some).ok_or("dumped string has unknown encoding name")
    }
}

#[natives]
pub mod methods {
    #[native(name = "inspect")]
    fn show(cx: &mut Context, this: Str) -> Result<Str> {
        cx.reserve(this.bytes(cx).len()).and_then(|()| quoted(cx, this.0))
    }

    #[native]
    fn dump(cx: &Context, this: Str) -> Result<Str> {
        let (mut output, encoding) = (vec![b'"'], this.encoding(cx));
        let characters = Characters::of(cx, if encoding == Encoding::UTF8 { this } else { this.binary(cx) }.0);
        let mut rest = characters.iter().peekable();
        while let Some(bytes) = rest.next() {
            cx.check_limits(output.len())?;
            match characters.code(bytes) {
                Some(code) if write_ascii(&mut output, code, rest.peek().map(|next| next[0].into())) => {}
                Some(code) if bytes.len() > 1 => output.extend(numeric_escape(code, true).bytes()),
                _ => write_bytes(&mut output, bytes),
            }
        }
        output.push(b'"');
        if encoding.extends_ascii() {
            return Ok(this.derived(cx, &output));
        }
        output.extend(format!(".dup.force_encoding(\"{}\")", encoding.name()).bytes());
        Ok(Str::new(cx, Encoding::BINARY, &output))
    }

    #[native]
    fn undump(cx: &Context, this: Str) -> Result<Str> {
        check_extends_ascii(cx, this)?;
        let mut undumper = Undumper::default();
        let encoding = undumper.read(this.bytes(cx)).map_err(|problem| Builtin::RuntimeError.error(cx, problem))?;
        Ok(Str::new(cx, encoding.unwrap_or(this.encoding(cx)), &undumper.bytes))
    }
}
