//! The escapes in `repr` and `ascii`.

use super::{points, unicode};
use crate::prelude::*;

/// `\xe9`, `\u20ac` or `\U0001f600`.
pub fn escaped(point: u32) -> String {
    match point {
        ..0x100 => format!("\\x{point:02x}"),
        0x100..0x10000 => format!("\\u{point:04x}"),
        _ => format!("\\U{point:08x}"),
    }
}

/// The bytes of a string, with every character beyond ASCII escaped.
pub fn escape_non_ascii(cx: &Context, bytes: &[u8]) -> Result<String> {
    let mut text = String::with_capacity(bytes.len());
    cx.until_stop(points::of(bytes))
        .for_each(|point| if point < 0x80 { text.push(char::from(point as u8)) } else { text += &escaped(point) });
    cx.check_stop().map(|()| text)
}

/// A literal for `points`.
pub fn quote(cx: &Context, points: impl Iterator<Item = u32> + Clone, is_ascii_only: bool) -> Result<String> {
    let points = cx.until_stop(points);
    let has = |wanted: char| points.clone().any(|point| point == u32::from(wanted));
    let mark = if has('\'') && !has('"') { '"' } else { '\'' };
    let mut literal = String::from(mark);
    for point in points {
        match char::from_u32(point) {
            Some('\n') => literal += "\\n",
            Some('\r') => literal += "\\r",
            Some('\t') => literal += "\\t",
            Some(character) if character == mark || character == '\\' => literal.extend(['\\', character]),
            Some(character) if unicode::is_printable(point) && (character.is_ascii() || !is_ascii_only) => {
                literal.push(character)
            }
            _ => literal += &escaped(point),
        }
    }
    literal.push(mark);
    cx.check_stop().map(|()| literal)
}
