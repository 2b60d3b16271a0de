//! Removing the ends of a String.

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

fn prefix(cx: &Context, text: Str, end: usize) -> Str {
    text.derived(cx, &text.bytes(cx)[..end])
}

#[natives]
pub mod methods {
    #[native]
    fn strip(cx: &mut Context, this: Str, sets: Rest) -> Result<Str> {
        let is_unwanted = unwanted(cx, this, sets)?;
        let start = first_kept(cx, this, &is_unwanted)?;
        Ok(this.derived(cx, &this.bytes(cx)[start..last_kept(cx, this, &is_unwanted)?.max(start)]))
    }

    #[native]
    fn lstrip(cx: &mut Context, this: Str, sets: Rest) -> Result<Str> {
        let is_unwanted = unwanted(cx, this, sets)?;
        Ok(this.derived(cx, &this.bytes(cx)[first_kept(cx, this, &is_unwanted)?..]))
    }

    #[native]
    fn rstrip(cx: &mut Context, this: Str, sets: Rest) -> Result<Str> {
        let is_unwanted = unwanted(cx, this, sets)?;
        Ok(prefix(cx, this, last_kept(cx, this, &is_unwanted)?))
    }

    #[native]
    fn chomp(cx: &mut Context, this: Str, ending: Option<Value>) -> Result<Str> {
        let ending = record_separator(cx, ending)?;
        let (characters, length) = (Characters::of(cx, this.0), this.bytes(cx).len());
        let end = match ending.map(|ending| (ending, ending.0.bytes(cx))) {
            None => None,
            Some((_, b"\n")) => back_over_newline(characters, length).or_else(|| back_over(characters, length, '\r')),
            Some((_, b"")) => std::iter::successors(Some(length), |&end| back_over_newline(characters, end)).last(),
            Some((ending, _)) => return delete_suffix(cx, this, ending),
        };
        Ok(prefix(cx, this, end.unwrap_or(length)))
    }

    #[native]
    fn chop(cx: &Context, this: Str) -> Str {
        let (characters, length) = (Characters::of(cx, this.0), this.bytes(cx).len());
        let before_last = || length - characters.before(length).map_or(0, <[u8]>::len);
        prefix(cx, this, back_over_newline(characters, length).unwrap_or_else(before_last))
    }

    #[native]
    fn delete_prefix(cx: &Context, this: Str, unwanted: Str) -> Result<Str> {
        common_encoding(cx, this, unwanted)?;
        let is_there = Characters::of(cx, this.0).starts_with(unwanted.bytes(cx));
        Ok(this.derived(cx, &this.bytes(cx)[if is_there { unwanted.bytes(cx).len() } else { 0 }..]))
    }

    #[native]
    fn delete_suffix(cx: &Context, this: Str, unwanted: Str) -> Result<Str> {
        common_encoding(cx, this, unwanted)?;
        let is_there = Characters::of(cx, this.0).ends_with(unwanted.bytes(cx));
        Ok(prefix(cx, this, this.bytes(cx).len() - if is_there { unwanted.bytes(cx).len() } else { 0 }))
    }
}
