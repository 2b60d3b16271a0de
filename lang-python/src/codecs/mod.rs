//! Between `str` and `bytes`. UTF-8, ASCII and Latin-1 are here; other encodings are found through `_codecs`.

mod handlers;

pub use handlers::{Failure, apply_handler};

use crate::import::call_library;
use crate::objects::bytes::Bytes;
use crate::objects::str::points;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Codec {
    Utf8,
    Ascii,
    Latin1,
}

impl Codec {
    /// The codec that `name` stands for, if it is one of these.
    pub fn named(name: &str) -> Option<Self> {
        const NAMES: [(&str, Codec); 8] = [
            ("utf-8", Codec::Utf8),
            ("utf8", Codec::Utf8),
            ("ascii", Codec::Ascii),
            ("us-ascii", Codec::Ascii),
            ("latin-1", Codec::Latin1),
            ("latin1", Codec::Latin1),
            ("iso-8859-1", Codec::Latin1),
            ("iso8859-1", Codec::Latin1),
        ];
        let plain = name.bytes().map(|byte| if matches!(byte, b'_' | b' ') { b'-' } else { byte.to_ascii_lowercase() });
        NAMES.into_iter().find(|(known, _)| known.bytes().eq(plain.clone())).map(|(_, codec)| codec)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Ascii => "ascii",
            Self::Latin1 => "latin-1",
        }
    }

    pub fn encode(self, cx: &mut Context, text: Str, errors: Option<Str>) -> Result<Vec<u8>> {
        if text.0.is_ascii(cx) || self == Self::Utf8 && text.0.as_str(cx).is_some() {
            return Ok(text.bytes(cx).into());
        }
        let (limit, reason) = match self {
            Self::Utf8 => (points::MAX + 1, "surrogates not allowed"),
            Self::Ascii => (0x80, "ordinal not in range(128)"),
            Self::Latin1 => (0x100, "ordinal not in range(256)"),
        };
        encode_with(cx, (self.name(), reason), text, errors, &mut |_, point, bytes| {
            let fits = point < limit && !points::is_surrogate(point);
            match self {
                Self::Utf8 if fits => points::push(bytes, point),
                _ if fits => bytes.push(point as u8),
                _ => {}
            }
            Ok(fits)
        })
    }

    /// The text, and how many bytes it took. Unless this `is_final`, an unfinished character is left over.
    pub fn decode(self, cx: &mut Context, input: Bytes, errors: Option<Str>, is_final: bool) -> Result<(Str, usize)> {
        let bytes = input.get(cx);
        if input.0.is_ascii(cx) || self == Self::Utf8 && input.0.as_str(cx).is_some() {
            return Ok((Str::from_bytes(cx, bytes), bytes.len()));
        }
        if self == Self::Latin1 {
            let text = points::encode(cx.until_stop(bytes.iter()).map(|&byte| byte.into()));
            return cx.check_stop().map(|()| (Str::from_bytes(cx, &text), bytes.len()));
        }
        decode_with(cx, self.name(), input, errors, &mut |_, rest, text| {
            if self == Self::Ascii {
                let valid = rest.iter().take_while(|byte| byte.is_ascii()).count();
                text.extend_from_slice(&rest[..valid]);
                return Ok(if valid > 0 { Step::Took(valid) } else { Step::Invalid(1, "ordinal not in range(128)") });
            }
            let chunk = rest.utf8_chunks().next().expect("some bytes are left");
            text.extend_from_slice(chunk.valid().as_bytes());
            let might_be_surrogate = !is_final && matches!(rest, [0xed, 0xa0..0xc0]);
            Ok(match chunk.invalid() {
                _ if !chunk.valid().is_empty() => Step::Took(chunk.valid().len()),
                [..0xc2 | 0xf5.., ..] => Step::Invalid(1, "invalid start byte"),
                bad if bad.len() < rest.len() && !might_be_surrogate => {
                    Step::Invalid(bad.len(), "invalid continuation byte")
                }
                bad if is_final => Step::Invalid(bad.len(), "unexpected end of data"),
                _ => Step::Unfinished,
            })
        })
    }
}

/// Appends the bytes for a code point, or returns false if it has none.
pub type Encoder<'a> = &'a mut dyn FnMut(&mut Context, u32, &mut Vec<u8>) -> Result<bool>;

/// Encodes `text` with `write`, and asks the handler `errors` about each run of characters that it refuses.
pub fn encode_with(
    cx: &mut Context,
    (encoding, reason): (&str, &str),
    text: Str,
    errors: Option<Str>,
    write: Encoder,
) -> Result<Vec<u8>> {
    let (source, mut bytes, mut start) = (cx.collect_checked(text.points(cx))?, Vec::new(), 0);
    while let Some(&point) = source.get(start) {
        cx.check_limits(bytes.len())?;
        if write(cx, point, &mut bytes)? {
            start += 1;
            continue;
        }
        let mut end = start + 1;
        while end < source.len() && !write(cx, source[end], &mut Vec::new())? {
            end += 1;
        }
        let failure = Failure { encoding, object: text.0, range: start..end, reason };
        let (replacement, resume) = failure.recover(cx, errors)?;
        match Str::of(cx, replacement.into()) {
            None => bytes.extend_from_slice(replacement.bytes(cx)),
            Some(replacement) => {
                for point in replacement.points(cx).collect::<Vec<_>>() {
                    if !write(cx, point, &mut bytes)? {
                        return Err(failure.error(cx));
                    }
                }
            }
        }
        cx.reserve(bytes.len())?;
        start = resume;
    }
    Ok(bytes)
}

/// What a decoder made of the bytes that are left.
pub enum Step {
    Took(usize),
    /// So many bytes are wrong, for this reason.
    Invalid(usize, &'static str),
    Unfinished,
}

/// Appends the text for the start of some bytes.
pub type Decoder<'a> = &'a mut dyn FnMut(&mut Context, &[u8], &mut Vec<u8>) -> Result<Step>;

/// Decodes `input` with `read`, and asks the handler `errors` about what is invalid.
pub fn decode_with(
    cx: &mut Context,
    encoding: &str,
    input: Bytes,
    errors: Option<Str>,
    read: Decoder,
) -> Result<(Str, usize)> {
    let (source, mut text, mut at) = (input.get(cx).to_vec(), Vec::new(), 0);
    let object = Bytes::new(cx, &source).0;
    while at < source.len() {
        cx.check_limits(text.len())?;
        match read(cx, &source[at..], &mut text)? {
            Step::Took(count) => at += count,
            Step::Unfinished => break,
            Step::Invalid(count, reason) => {
                let (replacement, resume) =
                    Failure { encoding, object, range: at..at + count, reason }.recover(cx, errors)?;
                text.extend_from_slice(replacement.bytes(cx));
                cx.reserve(text.len())?;
                at = resume;
            }
        }
    }
    Ok((Str::from_bytes(cx, &text), at))
}

fn chosen(cx: &Context, encoding: Option<Str>) -> Option<Codec> {
    encoding.map_or(Some(Codec::Utf8), |name| Codec::named(name.get(cx)))
}

fn through_registry(cx: &mut Context, function: &str, subject: Value, options: [Option<Str>; 2]) -> Result<Value> {
    let [encoding, errors] = options.map(|option| option.map_or_else(|| new_str(cx, "strict"), Value::from));
    call_library(cx, "_codecs", function, &[subject, encoding, errors])
}

/// `text.encode(encoding, errors)`.
pub fn encode(cx: &mut Context, text: Str, encoding: Option<Str>, errors: Option<Str>) -> Result<Bytes> {
    match chosen(cx, encoding) {
        Some(codec) => codec.encode(cx, text, errors).map(|bytes| Bytes::new(cx, &bytes)),
        None => through_registry(cx, "_encode_text", text.into(), [encoding, errors])
            .and_then(|bytes| Bytes::from_value(cx, bytes)),
    }
}

/// Raises `UnicodeEncodeError` if `text` has a surrogate.
pub(crate) fn check_encodable(cx: &mut Context, text: Str) -> Result<()> {
    if text.0.as_str(cx).is_some() { Ok(()) } else { encode(cx, text, None, None).map(drop) }
}

/// `bytes.decode(encoding, errors)`.
pub fn decode(cx: &mut Context, bytes: Bytes, encoding: Option<Str>, errors: Option<Str>) -> Result<Str> {
    match chosen(cx, encoding) {
        Some(codec) => Ok(codec.decode(cx, bytes, errors, true)?.0),
        None => through_registry(cx, "_decode_text", bytes.into(), [encoding, errors])
            .and_then(|text| Str::from_value(cx, text)),
    }
}

/// A file name or the like as a string, in which a surrogate stands for each byte that is not UTF-8.
pub fn from_os(cx: &Context, name: &std::ffi::OsStr) -> Value {
    let mut text = Vec::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        text.extend_from_slice(chunk.valid().as_bytes());
        chunk.invalid().iter().for_each(|&byte| points::push(&mut text, 0xdc00 + u32::from(byte)));
    }
    Str::from_bytes(cx, &text).into()
}
