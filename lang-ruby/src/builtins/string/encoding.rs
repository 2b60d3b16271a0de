//! The encodings: UTF-8, BINARY, US-ASCII and ISO-8859-1. `core/string/encoding.rb` numbers them as they are here.

use dlr_core::Encoding;

use super::characters::{Characters, push_code};
use crate::prelude::*;

pub const US_ASCII: Encoding = Encoding(2);
pub const LATIN_1: Encoding = Encoding(3);

pub fn encoding_name(encoding: Encoding) -> &'static str {
    ["UTF-8", "BINARY (ASCII-8BIT)", "US-ASCII", "ISO-8859-1"][usize::from(encoding.0 % 4)]
}

/// The encoding of `texts` joined together.
pub fn common_encoding(cx: &Context, texts: impl Iterator<Item = Gc<Text>>) -> Result<Encoding> {
    let (mut first, mut wide) = (None, None);
    for text in texts {
        let encoding = text.encoding(cx);
        first.get_or_insert(encoding);
        if !text.is_ascii(cx)
            && let Some(other) = wide.replace(encoding).filter(|&other| other != encoding)
        {
            let message =
                format!("incompatible character encodings: {} and {}", encoding_name(other), encoding_name(encoding));
            return Err(Builtin::CompatibilityError.error(cx, message));
        }
    }
    Ok(wide.or(first).unwrap_or(Encoding::UTF8))
}

#[natives]
pub mod methods {
    #[native]
    fn __encoding(cx: &Context, this: Str) -> u8 {
        this.encoding(cx).0
    }

    #[native]
    fn __set_encoding(cx: &mut Context, this: Str, number: u8) -> Result<Str> {
        check_frozen(cx, this.into())?;
        this.set_encoding(cx, Encoding(number));
        Ok(this)
    }

    #[native(name = "ascii_only?")]
    fn is_ascii(cx: &Context, this: Str) -> bool {
        this.is_ascii(cx)
    }

    #[native(name = "valid_encoding?")]
    fn is_valid(cx: &Context, this: Str) -> bool {
        match this.encoding(cx) {
            Encoding::UTF8 => this.as_str(cx).is_some(),
            US_ASCII => this.is_ascii(cx),
            _ => true,
        }
    }

    #[native]
    fn b(cx: &Context, this: Str) -> Str {
        Str::new(cx, Encoding::BINARY, this.bytes(cx))
    }

    #[native]
    fn scrub(cx: &mut Context, this: Str, replacement: OrNil<Str>, block: Block) -> Result<Str> {
        let (bytes, result) = (this.bytes(cx).to_vec(), this.derived(cx, b""));
        if this.encoding(cx) != Encoding::UTF8 {
            return Ok(this.derived(cx, &bytes));
        }
        for chunk in bytes.utf8_chunks() {
            result.append(cx, chunk.valid().as_bytes());
            let patch = match (replacement.0, block.0) {
                _ if chunk.invalid().is_empty() => continue,
                (Some(replacement), _) => replacement,
                (_, Some(block)) => yield_values(cx, block, &[this.derived(cx, chunk.invalid()).into()])
                    .and_then(|patch| to_s(cx, patch))?,
                _ => string(cx, "\u{fffd}"),
            };
            super::super::basics::append_text(cx, result, patch.0)?;
        }
        Ok(result)
    }

    #[native]
    fn ord(cx: &Context, this: Str) -> Result<u32> {
        let characters = Characters::of(cx, this.0);
        let first = characters.iter().next().ok_or_else(|| argument_error(cx, "empty string"))?;
        characters.code(first).ok_or_else(|| super::super::characters::invalid_bytes(cx))
    }

    #[native]
    fn __codepoints(cx: &Context, this: Str) -> Result<Array> {
        Ok(Array::collect(
            cx,
            super::super::characters::codes(cx, this)?.into_iter().map(|code| Value::int(code.into())),
        ))
    }

    /// The character `code` in the encoding `number`.
    #[native(singleton)]
    fn __character(cx: &Context, _this: Value, code: i64, number: u8) -> Result<Str> {
        let (mut bytes, encoding) = (Vec::new(), Encoding(number));
        if u32::try_from(code)
            .is_ok_and(|code| (encoding != US_ASCII || code < 128) && push_code(&mut bytes, encoding, code))
        {
            return Ok(Str::new(cx, encoding, &bytes));
        }
        Err(Builtin::RangeError.error(cx, format!("{code} out of char range")))
    }
}
