//! A String's encoding, and its characters as numbers.

use dlr_core::Encoding;
use dlr_library::normalize::Form;

use super::basics::append_text;
use super::characters::{Characters, character_bytes, check_valid, codes, invalid_bytes};
use crate::builtins::encoding::scheme::Scan;
use crate::builtins::encoding::{Described, EncodingObject};
use crate::prelude::*;
use crate::support::convert::to_str;

fn default_replacement(cx: &Context, text: Str) -> Str {
    let (mut bytes, scheme) = (Vec::new(), text.encoding(cx).scheme());
    scheme.push(&mut bytes, if scheme.is_unicode() { char::REPLACEMENT_CHARACTER } else { '?' }.into());
    text.derived(cx, &bytes)
}

fn checked_replacement(cx: &Context, replacement: Str) -> Result<Str> {
    let problem = || format!("replacement must be valid byte sequence '{}'", replacement.to_string_lossy(cx));
    check_valid(cx, replacement).map(|()| replacement).map_err(|_| argument_error(cx, problem()))
}

#[natives]
pub mod methods {
    #[native]
    fn encoding(cx: &Context, this: Str) -> EncodingObject {
        EncodingObject(this.encoding(cx))
    }

    #[native]
    fn force_encoding(cx: &mut Context, this: Str, encoding: EncodingObject) -> Result<Str> {
        check_frozen(cx, this.into())?;
        this.set_encoding(cx, encoding.0);
        Ok(this)
    }

    #[native(name = "ascii_only?")]
    fn is_ascii(cx: &Context, this: Str) -> bool {
        this.is_ascii(cx)
    }

    #[native(name = "valid_encoding?")]
    fn is_valid(cx: &Context, this: Str) -> bool {
        check_valid(cx, this).is_ok()
    }

    #[native]
    fn b(cx: &mut Context, this: Str) -> Str {
        let copy = this.copy(cx);
        copy.set_encoding(cx, Encoding::BINARY);
        copy
    }

    #[native]
    fn scrub(cx: &mut Context, this: Str, replacement: OrNil<Str>, block: Block) -> Result<Str> {
        if is_valid(cx, this) {
            return Ok(this.derived(cx, this.bytes(cx)));
        }
        let (bytes, scheme, result) = (this.bytes(cx).to_vec(), this.encoding(cx).scheme(), this.derived(cx, b""));
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            cx.check_limits(0)?;
            let (length, is_valid) = match scheme.scan(rest) {
                Scan::Valid(length) => (length, true),
                Scan::Invalid(length) => (length.max(1), false),
                Scan::Incomplete => (rest.len(), false),
            };
            let (part, after) = rest.split_at(length);
            rest = after;
            let patch = match (replacement.0, block.0) {
                _ if is_valid => {
                    result.append(cx, part);
                    continue;
                }
                (Some(replacement), _) => replacement,
                (_, Some(block)) => {
                    let patch = yield_values(cx, block, &[this.derived(cx, part).into()])?;
                    to_str(cx, patch)?
                }
                _ => default_replacement(cx, this),
            };
            append_text(cx, result, checked_replacement(cx, patch)?)?;
        }
        Ok(result)
    }

    #[native]
    fn ord(cx: &Context, this: Str) -> Result<u32> {
        let characters = Characters::of(cx, this.0);
        let first = characters.iter().next().ok_or_else(|| argument_error(cx, "empty string"))?;
        characters.code(first).ok_or_else(|| invalid_bytes(cx, this))
    }

    #[native]
    fn __codepoints(cx: &mut Context, this: Str) -> Result<Array> {
        cx.reserve(this.bytes(cx).len() * 8)?;
        Ok(Array::collect(cx, codes(cx, this)?.into_iter().map(|code| Value::int(code.into()))))
    }

    /// The String of the character `code`.
    #[native(singleton)]
    fn __character(cx: &Context, _this: Value, code: Value, encoding: EncodingObject) -> Result<Str> {
        Ok(Str::new(cx, encoding.0, &character_bytes(cx, encoding.0, code)?))
    }

    /// It takes UTF-8.
    #[native]
    fn __normalized(cx: &Context, this: Str, form: Name) -> Result<Str> {
        let known = Form::named(&form.to_uppercase()).filter(|_| form.starts_with("nf"));
        let known = known.ok_or_else(|| argument_error(cx, format!("Invalid normalization form {form}.")))?;
        check_valid(cx, this).and_then(|()| known.apply(cx, this.bytes(cx))).map(|text| string(cx, text))
    }
}
