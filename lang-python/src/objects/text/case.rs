//! Letter case, and classes of characters.

use super::{is_space, is_str, like, plain_shape, units};
use crate::objects::str::unicode::{self, is_cased, is_lower, is_title, is_upper};
use crate::prelude::*;

#[derive(Clone, Copy)]
enum Case {
    Lower,
    Upper,
    Title,
}

/// Puts each cased unit in the case that `choose` gives for the unit before it and for itself.
fn recased(cx: &Context, this: Gc<Text>, choose: impl Fn(Option<u32>, u32) -> Case) -> Result<Value> {
    const SIGMA: char = 'Σ';
    let (source, mut bytes, mut previous) = (this.bytes(cx), Vec::new(), None);
    for (range, unit) in units(cx, this) {
        cx.check_stop()?;
        match (char::from_u32(unit).filter(|_| is_cased(unit)), choose(previous.replace(unit), unit)) {
            (None, _) => bytes.extend_from_slice(&source[range]),
            (Some(letter), Case::Lower) if letter.is_ascii() => bytes.push(letter.to_ascii_lowercase() as u8),
            (Some(letter), _) if letter.is_ascii() => bytes.push(letter.to_ascii_uppercase() as u8),
            (Some(SIGMA), Case::Lower) => bytes.extend(lower_sigma(source, range.start).to_string().bytes()),
            (Some(letter), Case::Lower) => bytes.extend(letter.to_lowercase().to_string().bytes()),
            (Some(letter), Case::Upper) => bytes.extend(letter.to_uppercase().to_string().bytes()),
            (Some(letter), Case::Title) => bytes.extend(unicode::title_case(letter).bytes()),
        }
    }
    Ok(like(cx, this, &bytes))
}

fn changed(cx: &Context, this: Gc<Text>, change: impl Fn(u8) -> u8) -> Value {
    match *this.bytes(cx) {
        [byte] => like(cx, this, &[change(byte)]),
        _ => this.converted(cx, plain_shape(cx, this), change).into(),
    }
}

/// A sigma has a form of its own at the end of a word, which Rust's `to_lowercase` chooses from its neighbours.
fn lower_sigma(source: &[u8], at: usize) -> char {
    const REACH: usize = 64;
    let before = String::from_utf8_lossy(&source[at.saturating_sub(REACH)..at]);
    let word = format!("{before}{}", String::from_utf8_lossy(&source[at..source.len().min(at + REACH)]));
    word.to_lowercase().chars().nth(before.to_lowercase().chars().count()).unwrap_or('σ')
}

/// Converts each run of characters between surrogates.
pub(crate) fn converted(cx: &Context, this: Str, convert: fn(&str) -> String) -> Result<Value> {
    const PIECE_BYTES: usize = 1 << 16;
    if let Some(text) = this.0.as_str(cx).filter(|text| text.len() <= PIECE_BYTES) {
        return Ok(new_str(cx, &convert(text)));
    }
    let mut bytes = Vec::new();
    for chunk in this.bytes(cx).utf8_chunks() {
        let mut rest = chunk.valid();
        while !rest.is_empty() {
            cx.check_limits(bytes.len())?;
            // A letter's case may depend on the rest of its word, so a piece ends at a space if there is one.
            let piece = &rest[..rest.floor_char_boundary(PIECE_BYTES)];
            let end = piece.rfind([' ', '\n']).filter(|_| piece.len() < rest.len()).map_or(piece.len(), |at| at + 1);
            bytes.extend_from_slice(convert(&rest[..end]).as_bytes());
            rest = &rest[end..];
        }
        bytes.extend_from_slice(chunk.invalid());
    }
    Ok(like(cx, this.0, &bytes))
}

pub(crate) fn all(cx: &Context, this: Gc<Text>, test: impl Fn(u32) -> bool) -> bool {
    match this.bytes(cx) {
        [] => false,
        bytes if this.is_ascii(cx) => bytes.iter().all(|&byte| test(byte.into())),
        _ => units(cx, this).all(|(_, unit)| test(unit)),
    }
}

fn is_only(cx: &Context, this: Gc<Text>, is_wanted: fn(u32) -> bool) -> bool {
    units(cx, this).any(|(_, unit)| is_wanted(unit)) && all(cx, this, |unit| is_wanted(unit) || !is_cased(unit))
}

#[natives]
pub(crate) mod methods {
    #[native]
    fn lower(cx: &Context, this: Gc<Text>) -> Result<Value> {
        if is_str(cx, this) && !this.is_ascii(cx) {
            converted(cx, Str(this), str::to_lowercase)
        } else {
            Ok(changed(cx, this, |byte| byte.to_ascii_lowercase()))
        }
    }

    #[native]
    fn upper(cx: &Context, this: Gc<Text>) -> Result<Value> {
        if is_str(cx, this) && !this.is_ascii(cx) {
            converted(cx, Str(this), str::to_uppercase)
        } else {
            Ok(changed(cx, this, |byte| byte.to_ascii_uppercase()))
        }
    }

    #[native]
    fn swapcase(cx: &Context, this: Gc<Text>) -> Result<Value> {
        recased(cx, this, |_, unit| {
            if is_upper(unit) {
                Case::Lower
            } else if is_lower(unit) {
                Case::Upper
            } else {
                Case::Title
            }
        })
    }

    #[native]
    fn capitalize(cx: &Context, this: Gc<Text>) -> Result<Value> {
        recased(cx, this, |previous, _| if previous.is_none() { Case::Title } else { Case::Lower })
    }

    #[native]
    fn title(cx: &Context, this: Gc<Text>) -> Result<Value> {
        recased(cx, this, |previous, _| if previous.is_some_and(is_cased) { Case::Lower } else { Case::Title })
    }

    #[native]
    fn islower(cx: &Context, this: Gc<Text>) -> bool {
        is_only(cx, this, is_lower)
    }

    #[native]
    fn isupper(cx: &Context, this: Gc<Text>) -> bool {
        is_only(cx, this, is_upper)
    }

    #[native]
    fn istitle(cx: &Context, this: Gc<Text>) -> bool {
        let mut follows_cased = false;
        let fits = |(_, unit): (_, u32)| {
            let is_in_word = std::mem::replace(&mut follows_cased, is_cased(unit));
            !is_cased(unit) || (is_upper(unit) || is_title(unit)) != is_in_word
        };
        units(cx, this).all(fits) && units(cx, this).any(|(_, unit)| is_cased(unit))
    }

    #[native]
    fn isalpha(cx: &Context, this: Gc<Text>) -> bool {
        all(cx, this, unicode::is_alpha)
    }

    #[native]
    fn isalnum(cx: &Context, this: Gc<Text>) -> bool {
        all(cx, this, unicode::is_alphanumeric)
    }

    #[native]
    fn isdigit(cx: &Context, this: Gc<Text>) -> bool {
        all(cx, this, unicode::is_digit)
    }

    #[native]
    fn isspace(cx: &Context, this: Gc<Text>) -> bool {
        all(cx, this, |unit| is_space(cx, this, unit))
    }

    #[native]
    fn isascii(cx: &Context, this: Gc<Text>) -> bool {
        this.is_ascii(cx)
    }
}
