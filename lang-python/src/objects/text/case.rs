//! Letter case, and classes of characters.

use super::{is_space, is_str, like, units};
use crate::prelude::*;

fn is_cased(unit: char) -> bool {
    unit.is_lowercase() || unit.is_uppercase()
}

/// Puts each cased unit in upper case if `is_upper` says so, given the one before it, and otherwise in lower case.
fn recased(cx: &Context, this: Gc<Text>, is_upper: impl Fn(Option<char>, char) -> bool) -> Value {
    let (mut bytes, mut previous) = (Vec::new(), None);
    for (range, unit) in units(cx, this) {
        match is_upper(previous.replace(unit), unit) {
            _ if !is_cased(unit) => bytes.extend_from_slice(&this.bytes(cx)[range]),
            true => bytes.extend(unit.to_uppercase().to_string().bytes()),
            false => bytes.extend(unit.to_lowercase().to_string().bytes()),
        }
    }
    like(cx, this, &bytes)
}

fn all(cx: &Context, this: Gc<Text>, test: impl Fn(char) -> bool) -> bool {
    !this.bytes(cx).is_empty() && units(cx, this).all(|(_, unit)| test(unit))
}

fn is_decimal(unit: char) -> bool {
    // Of the numeric characters, identifiers may contain the decimal digits and may start with the letter-like ones.
    unit.is_numeric() && unicode_ident::is_xid_continue(unit) && !unicode_ident::is_xid_start(unit)
}

#[natives]
pub(crate) mod methods {
    #[native]
    fn lower(cx: &Context, this: Gc<Text>) -> Value {
        if is_str(cx, this) {
            new_str(cx, &Str(this).get(cx).to_lowercase())
        } else {
            like(cx, this, &this.bytes(cx).to_ascii_lowercase())
        }
    }

    #[native]
    fn upper(cx: &Context, this: Gc<Text>) -> Value {
        if is_str(cx, this) {
            new_str(cx, &Str(this).get(cx).to_uppercase())
        } else {
            like(cx, this, &this.bytes(cx).to_ascii_uppercase())
        }
    }

    #[native]
    fn casefold(cx: &Context, this: Str) -> Value {
        new_str(cx, &this.get(cx).to_uppercase().chars().flat_map(char::to_lowercase).collect::<String>())
    }

    #[native]
    fn swapcase(cx: &Context, this: Gc<Text>) -> Value {
        recased(cx, this, |_, unit| unit.is_lowercase())
    }

    #[native]
    fn capitalize(cx: &Context, this: Gc<Text>) -> Value {
        recased(cx, this, |previous, _| previous.is_none())
    }

    #[native]
    fn title(cx: &Context, this: Gc<Text>) -> Value {
        recased(cx, this, |previous, _| !previous.is_some_and(is_cased))
    }

    #[native]
    fn islower(cx: &Context, this: Gc<Text>) -> bool {
        units(cx, this).any(|(_, unit)| is_cased(unit)) && all(cx, this, |unit| !unit.is_uppercase())
    }

    #[native]
    fn isupper(cx: &Context, this: Gc<Text>) -> bool {
        units(cx, this).any(|(_, unit)| is_cased(unit)) && all(cx, this, |unit| !unit.is_lowercase())
    }

    #[native]
    fn istitle(cx: &Context, this: Gc<Text>) -> bool {
        let is_unchanged =
            title(cx, this).downcast::<Text>(cx).is_some_and(|titled| titled.bytes(cx) == this.bytes(cx));
        is_unchanged && units(cx, this).any(|(_, unit)| is_cased(unit))
    }

    #[native]
    fn isalpha(cx: &Context, this: Gc<Text>) -> bool {
        all(cx, this, char::is_alphabetic)
    }

    #[native]
    fn isalnum(cx: &Context, this: Gc<Text>) -> bool {
        all(cx, this, char::is_alphanumeric)
    }

    #[native]
    fn isdecimal(cx: &Context, this: Gc<Text>) -> bool {
        all(cx, this, is_decimal)
    }

    #[native]
    fn isdigit(cx: &Context, this: Gc<Text>) -> bool {
        all(cx, this, |unit| {
            is_decimal(unit) || matches!(unit, '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' | '₀'..='₉' | '①'..='⑨')
        })
    }

    #[native]
    fn isnumeric(cx: &Context, this: Gc<Text>) -> bool {
        all(cx, this, char::is_numeric)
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
