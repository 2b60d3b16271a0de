//! Padding a String to a width.

use super::builder::Bytes;
use super::characters::Characters;
use crate::builtins::encoding::{Described, common_encoding};
use crate::prelude::*;

/// `before` says how much of the padding goes on the left.
fn justify(cx: &mut Context, text: Str, width: i64, fill: Option<Str>, before: fn(usize) -> usize) -> Result<Str> {
    let fill = match fill {
        Some(fill) => fill,
        None if text.encoding(cx).extends_ascii() => text.derived(cx, b" "),
        None => text.derived(cx, &text.encoding(cx).scheme().ascii(" ")),
    };
    if fill.bytes(cx).is_empty() {
        return Err(argument_error(cx, "zero width padding"));
    }
    let missing = (width.max(0) as usize).saturating_sub(Characters::of(cx, text.0).count());
    cx.reserve(missing.saturating_mul(fill.bytes(cx).len().min(4)))?;
    let (characters, mut bytes) = (Characters::of(cx, fill.0), Bytes::new());
    let pad = |bytes: &mut Bytes, count| match *characters.bytes {
        [byte] => bytes.extend_from_slice(&Bytes::from_elem(byte, count)),
        ref whole => {
            bytes.extend_from_slice(&whole.repeat(count / characters.count()));
            bytes.extend_from_slice(&whole[characters.span(0, count % characters.count())]);
        }
    };
    pad(&mut bytes, before(missing));
    bytes.extend_from_slice(text.bytes(cx));
    pad(&mut bytes, missing - before(missing));
    Ok(Str::new(cx, common_encoding(cx, text, fill)?, &bytes))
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
