//! Removing the ends of a String.

use std::ops::Range;

use super::characters::{Characters, invalid_bytes};
use super::translation::Selection;
use crate::builtins::encoding::{Described, common_encoding};
use crate::prelude::*;
use crate::support::convert::to_str;

pub fn is_space(code: u32) -> bool {
    matches!(code, 0 | 9..=13 | 32)
}

/// What `strip` and its like remove: the characters that are in every one of `sets`, or else white space.
fn unwanted(cx: &mut Context, text: Str, sets: Rest) -> Result<impl Fn(u32) -> bool + use<>> {
    let selection = if sets.0.is_empty(cx) { None } else { Some(Selection::of(cx, text, sets)?) };
    Ok(move |code| selection.as_ref().map_or_else(|| is_space(code), |selection| selection.has(code)))
}

fn first_kept(cx: &Context, text: Str, is_unwanted: &impl Fn(u32) -> bool) -> Result<usize> {
    let (characters, mut start) = (Characters::of(cx, text.0), 0);
    for character in characters.iter() {
        match characters.code(character) {
            Some(code) if is_unwanted(code) => start += character.len(),
            None if !characters.scheme.is_single_byte() => return Err(invalid_bytes(cx, text)),
            _ => break,
        }
    }
    Ok(start)
}

fn last_kept(cx: &Context, text: Str, is_unwanted: &impl Fn(u32) -> bool) -> Result<usize> {
    let characters = Characters::of(cx, text.0);
    if !text.is_ascii(cx) && !characters.are_valid() {
        let message = format!("invalid byte sequence in {}", text.encoding(cx).name());
        return Err(Builtin::CompatibilityError.error(cx, message));
    }
    let mut end = characters.bytes.len();
    while let Some(last) = characters.before(end).filter(|last| characters.code(last).is_some_and(is_unwanted)) {
        end -= last.len();
    }
    Ok(end)
}

/// The offset before the character `wanted`, if that is what ends at `end`.
fn back_over(characters: Characters, end: usize, wanted: char) -> Option<usize> {
    characters.before(end).filter(|last| characters.code(last) == Some(wanted.into())).map(|last| end - last.len())
}

/// The offset before the `\n` or `\r\n` that ends at `end`.
pub fn back_over_newline(characters: Characters, end: usize) -> Option<usize> {
    back_over(characters, end, '\n').map(|end| back_over(characters, end, '\r').unwrap_or(end))
}

/// The argument, or else `$/`.
pub fn record_separator(cx: &mut Context, given: Option<Value>) -> Result<Option<Str>> {
    match given.or_else(|| state(cx).existing_globals()?.value_of(cx, "$/")) {
        None => Ok(Some(ascii(cx, "\n"))),
        Some(Value::NIL) => Ok(None),
        Some(separator) => to_str(cx, separator).map(Some),
    }
}

/// The bytes that are left when `sets`, or else white space, are taken from the start, the end or both.
fn stripped(cx: &mut Context, text: Str, sets: Rest, [from_start, from_end]: [bool; 2]) -> Result<Range<usize>> {
    if text.is_ascii(cx) && sets.0.is_empty(cx) {
        let (bytes, is_blank) = (text.bytes(cx), |byte: &&u8| is_space((**byte).into()));
        let start = if from_start { bytes.iter().take_while(is_blank).count() } else { 0 };
        let trailing = if from_end { bytes[start..].iter().rev().take_while(is_blank).count() } else { 0 };
        return Ok(start..bytes.len() - trailing);
    }
    let is_unwanted = unwanted(cx, text, sets)?;
    let start = if from_start { first_kept(cx, text, &is_unwanted)? } else { 0 };
    Ok(start..if from_end { last_kept(cx, text, &is_unwanted)?.max(start) } else { text.bytes(cx).len() })
}

fn chomped(cx: &mut Context, text: Str, ending: Option<Value>) -> Result<Range<usize>> {
    let ending = record_separator(cx, ending)?;
    let (characters, length) = (Characters::of(cx, text.0), text.bytes(cx).len());
    let end = match ending.map(|ending| (ending, ending.0.bytes(cx))) {
        None => None,
        Some((_, b"\n")) => back_over_newline(characters, length).or_else(|| back_over(characters, length, '\r')),
        Some((_, b"")) => std::iter::successors(Some(length), |&end| back_over_newline(characters, end)).last(),
        Some((ending, _)) => return without_suffix(cx, text, ending),
    };
    Ok(0..end.unwrap_or(length))
}

fn chopped(cx: &Context, text: Str) -> Range<usize> {
    let (characters, length) = (Characters::of(cx, text.0), text.bytes(cx).len());
    let before_last = || length - characters.before(length).map_or(0, <[u8]>::len);
    0..back_over_newline(characters, length).unwrap_or_else(before_last)
}

fn without_prefix(cx: &Context, text: Str, unwanted: Str) -> Result<Range<usize>> {
    common_encoding(cx, text, unwanted)?;
    let is_there = Characters::of(cx, text.0).starts_with(unwanted.bytes(cx));
    Ok(if is_there { unwanted.bytes(cx).len() } else { 0 }..text.bytes(cx).len())
}

fn without_suffix(cx: &Context, text: Str, unwanted: Str) -> Result<Range<usize>> {
    common_encoding(cx, text, unwanted)?;
    let is_there = Characters::of(cx, text.0).ends_with(unwanted.bytes(cx));
    Ok(0..text.bytes(cx).len() - if is_there { unwanted.bytes(cx).len() } else { 0 })
}

/// Cuts `text` down to `kept`, and returns it unless that changes nothing.
fn keep(cx: &mut Context, text: Str, kept: Range<usize>) -> Result<Option<Str>> {
    check_frozen(cx, text.into())?;
    let length = text.bytes(cx).len();
    if kept.len() == length {
        return Ok(None);
    }
    text.splice(cx, kept.end..length, b"");
    text.splice(cx, 0..kept.start, b"");
    Ok(Some(text))
}

#[natives]
pub mod methods {
    #[native]
    fn strip(cx: &mut Context, this: Str, sets: Rest) -> Result<Str> {
        stripped(cx, this, sets, [true, true]).map(|kept| this.part(cx, kept))
    }

    #[native(name = "strip!")]
    fn strip_in_place(cx: &mut Context, this: Str, sets: Rest) -> Result<Option<Str>> {
        stripped(cx, this, sets, [true, true]).and_then(|kept| keep(cx, this, kept))
    }

    #[native]
    fn lstrip(cx: &mut Context, this: Str, sets: Rest) -> Result<Str> {
        stripped(cx, this, sets, [true, false]).map(|kept| this.part(cx, kept))
    }

    #[native(name = "lstrip!")]
    fn lstrip_in_place(cx: &mut Context, this: Str, sets: Rest) -> Result<Option<Str>> {
        stripped(cx, this, sets, [true, false]).and_then(|kept| keep(cx, this, kept))
    }

    #[native]
    fn rstrip(cx: &mut Context, this: Str, sets: Rest) -> Result<Str> {
        stripped(cx, this, sets, [false, true]).map(|kept| this.part(cx, kept))
    }

    #[native(name = "rstrip!")]
    fn rstrip_in_place(cx: &mut Context, this: Str, sets: Rest) -> Result<Option<Str>> {
        stripped(cx, this, sets, [false, true]).and_then(|kept| keep(cx, this, kept))
    }

    #[native]
    fn chomp(cx: &mut Context, this: Str, ending: Option<Value>) -> Result<Str> {
        chomped(cx, this, ending).map(|kept| this.part(cx, kept))
    }

    #[native(name = "chomp!")]
    fn chomp_in_place(cx: &mut Context, this: Str, ending: Option<Value>) -> Result<Option<Str>> {
        chomped(cx, this, ending).and_then(|kept| keep(cx, this, kept))
    }

    #[native]
    fn delete_prefix(cx: &Context, this: Str, unwanted: Str) -> Result<Str> {
        without_prefix(cx, this, unwanted).map(|kept| this.part(cx, kept))
    }

    #[native(name = "delete_prefix!")]
    fn delete_prefix_in_place(cx: &mut Context, this: Str, unwanted: Str) -> Result<Option<Str>> {
        without_prefix(cx, this, unwanted).and_then(|kept| keep(cx, this, kept))
    }

    #[native]
    fn delete_suffix(cx: &Context, this: Str, unwanted: Str) -> Result<Str> {
        without_suffix(cx, this, unwanted).map(|kept| this.part(cx, kept))
    }

    #[native(name = "delete_suffix!")]
    fn delete_suffix_in_place(cx: &mut Context, this: Str, unwanted: Str) -> Result<Option<Str>> {
        without_suffix(cx, this, unwanted).and_then(|kept| keep(cx, this, kept))
    }

    #[native]
    fn chop(cx: &Context, this: Str) -> Str {
        this.part(cx, chopped(cx, this))
    }

    #[native(name = "chop!")]
    fn chop_in_place(cx: &mut Context, this: Str) -> Result<Option<Str>> {
        keep(cx, this, chopped(cx, this))
    }
}
