//! Upper and lower case.

use dlr_core::Encoding;

use crate::model::values::name_of;
use crate::prelude::*;

/// Changes each character to upper case if `is_upper` says so of it and its position, and otherwise to lower case.
fn convert(cx: &Context, text: Str, options: Rest, is_upper: fn(usize, char) -> bool) -> Result<Str> {
    let is_ascii_only = options.0.items(cx).iter().any(|&option| name_of(cx, option) == "ascii");
    if is_ascii_only || text.is_ascii(cx) || text.encoding(cx) != Encoding::UTF8 {
        let change = |(index, byte): (usize, &u8)| {
            if is_upper(index, (*byte).into()) { byte.to_ascii_uppercase() } else { byte.to_ascii_lowercase() }
        };
        return Ok(text.derived(cx, &text.bytes(cx).iter().enumerate().map(change).collect::<Vec<_>>()));
    }
    let mut result = String::new();
    for (index, character) in
        text.as_str(cx).ok_or_else(|| argument_error(cx, "input string invalid"))?.chars().enumerate()
    {
        if is_upper(index, character) {
            result.extend(character.to_uppercase())
        } else {
            result.extend(character.to_lowercase())
        }
    }
    Ok(string(cx, result))
}

#[natives]
pub mod methods {
    #[native]
    fn upcase(cx: &Context, this: Str, options: Rest) -> Result<Str> {
        convert(cx, this, options, |_, _| true)
    }

    #[native]
    fn downcase(cx: &Context, this: Str, options: Rest) -> Result<Str> {
        convert(cx, this, options, |_, _| false)
    }

    #[native]
    fn capitalize(cx: &Context, this: Str, options: Rest) -> Result<Str> {
        convert(cx, this, options, |index, _| index == 0)
    }

    #[native]
    fn swapcase(cx: &Context, this: Str, options: Rest) -> Result<Str> {
        convert(cx, this, options, |_, character| character.is_lowercase())
    }
}
