//! Converting between encodings, as far as the first problem. `core/encoding/converter.rb` decides what to do about it.

use dlr_core::Encoding;
use dlr_library::charset::Charset;

use super::scheme::{Scan, Scheme};
use super::table::LATIN_1;
use super::{Described, EncodingObject};
use crate::prelude::*;

/// How an encoding's characters relate to Unicode's.
enum Repertoire {
    /// Its codes are Unicode's, up to this one.
    UpTo(u32),
    Table(Charset),
}

impl Repertoire {
    fn of(encoding: Encoding) -> Option<Self> {
        match encoding.scheme() {
            scheme if scheme.is_unicode() => Some(Self::UpTo(char::MAX.into())),
            Scheme::Ascii => Some(Self::UpTo(0x7f)),
            _ if encoding == Encoding::BINARY => Some(Self::UpTo(0x7f)),
            _ if encoding == LATIN_1 => Some(Self::UpTo(0xff)),
            _ => Charset::named(encoding.name()).filter(|_| !encoding.is_dummy()).map(Self::Table),
        }
    }

    fn decode(&self, scheme: Scheme, character: &[u8]) -> Option<char> {
        match self {
            Self::UpTo(last) => char::from_u32(scheme.code(character).filter(|code| code <= last)?),
            Self::Table(table) => table.decode(character).ok().map(|(decoded, _)| decoded),
        }
    }

    fn encode(&self, scheme: Scheme, character: char, output: &mut Vec<u8>) -> bool {
        match self {
            Self::UpTo(last) => u32::from(character) <= *last && scheme.push(output, character.into()),
            Self::Table(table) => table.encode(character, &mut [0; 4]).map(|bytes| output.extend(bytes)).is_some(),
        }
    }
}

/// Why a conversion stopped short.
struct Problem {
    kind: &'static str,
    /// How many bytes of the input are to blame.
    length: usize,
    /// The character, if it was read but could not be written.
    character: Option<char>,
}

/// Converts from the start of `input`, which is left at the problem if there is one.
fn convert(
    input: &mut &[u8],
    output: &mut Vec<u8>,
    from: Encoding,
    to: Encoding,
    may_go_on: impl Fn() -> bool,
) -> Option<Problem> {
    let (source, target) = (Repertoire::of(from)?, Repertoire::of(to)?);
    let problem = |kind, length, character| Some(Problem { kind, length, character });
    while !input.is_empty() && may_go_on() {
        let length = match from.scheme().scan(input) {
            Scan::Valid(length) => length,
            Scan::Invalid(0) => return problem("invalid_start", 1, None),
            Scan::Invalid(length) => return problem("invalid_byte_sequence", length, None),
            Scan::Incomplete => return problem("incomplete_input", input.len(), None),
        };
        match source.decode(from.scheme(), &input[..length]) {
            Some(character) if target.encode(to.scheme(), character, output) => *input = &input[length..],
            character => return problem("undefined_conversion", length, character),
        }
    }
    None
}

/// `bytes` as UTF-8, if all of them can be converted.
pub fn to_utf8(mut bytes: &[u8], from: Encoding) -> Option<String> {
    let mut output = Vec::new();
    convert(&mut bytes, &mut output, from, Encoding::UTF8, || true);
    String::from_utf8(output).ok().filter(|_| bytes.is_empty())
}

#[natives]
pub mod methods {
    #[native(name = "__convertible?")]
    fn is_convertible(this: EncodingObject) -> bool {
        Repertoire::of(this.0).is_some()
    }

    /// Converts `text` from its byte `start` on. Returns the output and the offset reached, then for a problem its
    /// kind, its length, and the Unicode code point if there is one.
    #[native]
    fn __convert(cx: &mut Context, this: EncodingObject, text: Str, start: usize, to: EncodingObject) -> Result<Array> {
        cx.reserve(text.bytes(cx).len().saturating_sub(start) * to.0.scheme().unit())?;
        let (mut input, mut output) = (text.bytes(cx).get(start..).unwrap_or_default(), Vec::new());
        let problem = convert(&mut input, &mut output, this.0, to.0, || cx.check_stop().is_ok());
        cx.check_stop()?;
        let mut parts = vec![Str::new(cx, to.0, &output).into(), cx.integer(text.bytes(cx).len() - input.len())];
        if let Some(Problem { kind, length, character }) = problem {
            parts.extend([symbol(cx, kind), cx.integer(length)]);
            parts.extend(character.map(|character| Value::int(character as i64)));
        }
        Ok(Array::new(cx, &parts))
    }
}
