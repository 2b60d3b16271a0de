//! Padding a String to a width.

use super::characters::Characters;
use crate::builtins::encoding::{Described, common_encoding};
use crate::prelude::*;

/// `before` says how much of the padding goes on the left.
fn justify(cx: &mut Context, text: Str, width: i64, fill: Option<Str>, before: fn(usize) -> usize) -> Result<Str> {
    let fill = fill.unwrap_or_else(|| text.derived(cx, &text.encoding(cx).scheme().ascii(" ")));
    if fill.bytes(cx).is_empty() {
        return Err(argument_error(cx, "zero width padding"));
    }
    let missing = (width.max(0) as usize).saturating_sub(Characters::of(cx, text.0).count());
    cx.reserve(missing.saturating_mul(fill.bytes(cx).len().min(4)))?;
    let characters: Vec<_> = Characters::of(cx, fill.0).iter().collect();
    let padding = |count| characters.iter().cycle().take(count).copied().flatten();
    let bytes = padding(before(missing)).chain(text.bytes(cx)).chain(padding(missing - before(missing)));
    Ok(Str::new(cx, common_encoding(cx, text, fill)?, &bytes.copied().collect::<Vec<_>>()))
}

#[natives]
pub mod methods {
    #[native]
    fn ljust(cx: &mut Context, this: Str, width: i64, fill: Option<Str>) -> Result<Str> {
        justify(cx, this, width, fill, |_| 0)
    }

    #[native]
    fn rjust(cx: &mut Context, this: Str, width: i64, fill: Option<Str>) -> Result<Str> {
        justify(cx, this, width, fill, |missing| missing)
    }

    #[native]
    fn center(cx: &mut Context, this: Str, width: i64, fill: Option<Str>) -> Result<Str> {
        justify(cx, this, width, fill, |missing| missing / 2)
    }
}
