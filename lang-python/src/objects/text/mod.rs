//! The methods that `str`, `bytes` and `bytearray` share. They work on bytes, and a *unit* is a character or a byte.

pub(crate) mod case;
pub(super) mod justify;
pub(super) mod search;
pub(super) mod split;

use dlr_core::Encoding;

use super::buffer;
use super::bytes::Bytes;
use super::str::{self, STR, points, unicode};
use super::{comparisons, sequence};
use crate::prelude::*;

/// Stands for a byte beyond ASCII: it has no case, and is not a letter, a digit or a space.
const OPAQUE: u32 = 0xfffd;

/// For building a text, which is usually short.
pub type Scratch = smallvec::SmallVec<[u8; 128]>;
/// Places in a text, of which there are usually not many.
type Few<T> = smallvec::SmallVec<[T; 16]>;

/// Collects `places`, within the scope's limits however many there are.
#[inline]
fn gathered<T>(cx: &Context, mut places: impl Iterator<Item = T>) -> Result<Few<T>> {
    let mut all = Few::new();
    places.try_for_each(|place| {
        all.push(place);
        if all.spilled() { cx.check_limits(2 * size_of_val(&all[..])) } else { Ok(()) }
    })?;
    Ok(all)
}

#[inline]
fn is_str(cx: &Context, text: Gc<Text>) -> bool {
    text.encoding(cx) == Encoding::UTF8
}

#[inline]
fn plain_shape(cx: &Context, text: Gc<Text>) -> Shape {
    match text.shape() {
        _ if is_str(cx, text) => STR.shape(cx),
        shape if shape == super::bytes::BYTES.shape(cx) => shape,
        _ => class_of(cx, text.into()).get(cx).layout.shape(cx),
    }
}

/// Whether it can serve as a copy of itself.
fn is_plain_and_immutable(cx: &Context, text: Gc<Text>) -> bool {
    text.shape() == STR.shape(cx) || text.shape() == super::bytes::BYTES.shape(cx)
}
/// A new text of the same built-in type as `model`.
#[inline]
pub fn like(cx: &Context, model: Gc<Text>, bytes: &[u8]) -> Value {
    if is_str(cx, model) { str::from_utf8(cx, bytes) } else { joined(cx, model, &[bytes]) }
}

#[inline]
fn joined(cx: &Context, model: Gc<Text>, parts: &[&[u8]]) -> Value {
    Text::concat(cx, plain_shape(cx, model), model.encoding(cx), parts).into()
}

/// As [`joined`], for any number of parts with at most `length` bytes in all.
#[inline]
fn assembled<'a>(cx: &Context, model: Gc<Text>, length: usize, parts: impl Iterator<Item = &'a [u8]>) -> Value {
    Text::from_parts(cx, plain_shape(cx, model), model.encoding(cx), length, parts).into()
}

/// `other`, if it is a text of the same kind as `this`. For bytes, any built-in buffer will do.
#[inline]
fn sibling(cx: &Context, this: Gc<Text>, other: Value) -> Option<Gc<Text>> {
    match other.downcast::<Text>(cx) {
        Some(other) => (other.encoding(cx) == this.encoding(cx)).then_some(other),
        None if is_str(cx, this) => None,
        None => buffer::builtin_contents(cx, other).map(|Bytes(text)| text),
    }
}

/// The bytes of an argument that must be of the same kind as `this`.
#[inline]
pub(super) fn argument(cx: &Context, this: Gc<Text>, other: Value) -> Result<&[u8]> {
    checked_sibling(cx, this, other).map(|other| other.bytes(cx))
}

#[inline]
fn checked_sibling(cx: &Context, this: Gc<Text>, other: Value) -> Result<Gc<Text>> {
    sibling(cx, this, other).ok_or_else(|| match (is_str(cx, this), type_name(cx, other)) {
        (true, actual) => type_error(format!("must be str, not {actual}")),
        (false, actual) => type_error(format!("a bytes-like object is required, not '{actual}'")),
    })
}

/// Each unit, with its bytes' range.
fn units(cx: &Context, text: Gc<Text>) -> impl DoubleEndedIterator<Item = (std::ops::Range<usize>, u32)> {
    let (wide, narrow) =
        if is_str(cx, text) && !text.is_ascii(cx) { (text.bytes(cx), &[][..]) } else { (&[][..], text.bytes(cx)) };
    let unit = |(at, &byte): (usize, &u8)| (at..at + 1, if byte.is_ascii() { byte.into() } else { OPAQUE });
    points::spans(wide).chain(narrow.iter().enumerate().map(unit))
}

pub fn unit_count(cx: &Context, text: Gc<Text>) -> usize {
    if is_str(cx, text) { Str(text).count(cx) } else { text.bytes(cx).len() }
}

#[inline]
fn is_space(cx: &Context, text: Gc<Text>, unit: u32) -> bool {
    matches!(unit, 0x09..=0x0d | 0x20) || is_str(cx, text) && unicode::is_space(unit)
}

fn compare(cx: &mut Context, this: Gc<Text>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let other = other.downcast::<Text>(cx).filter(|other| other.encoding(cx) == this.encoding(cx));
    Ok(other.map(|other| comparison.holds(this.bytes(cx), other.bytes(cx))))
}
comparisons!(Gc<Text>);

#[natives]
pub(super) mod operators {
    #[native]
    fn __hash__(cx: &Context, this: Gc<Text>) -> u32 {
        this.hash_code(cx)
    }

    #[native]
    fn __add__(cx: &mut Context, this: Gc<Text>, other: Value) -> Result<Value> {
        let Some(other) = sibling(cx, this, other) else { return Ok(not_implemented(cx)) };
        cx.reserve(this.bytes(cx).len() + other.bytes(cx).len())?;
        match plain_shape(cx, this) {
            shape if !is_str(cx, this) && shape != super::super::bytes::BYTES.shape(cx) => {
                Ok(joined(cx, this, &[this.bytes(cx), other.bytes(cx)]))
            }
            shape => Ok(this.followed_by(cx, shape, other).into()),
        }
    }

    #[native(alias = "__rmul__")]
    fn __mul__(cx: &mut Context, this: Gc<Text>, count: Value) -> Result<Value> {
        let count = sequence::repetitions(cx, count, this.bytes(cx).len())?;
        if count == Some(1) && is_plain_and_immutable(cx, this) {
            return Ok(this.into());
        }
        Ok(count.map_or_else(
            || not_implemented(cx),
            |count| match count * this.bytes(cx).len() {
                0 | 1 => like(cx, this, &this.bytes(cx).repeat(count)),
                _ => Text::repeated(cx, plain_shape(cx, this), this.encoding(cx), this.bytes(cx), count).into(),
            },
        ))
    }

    #[native]
    fn join(cx: &mut Context, this: Gc<Text>, iterable: Value) -> Result<Value> {
        if !iterable.is::<List>(cx) && !ops::is_iterable(cx, iterable) {
            return Err(type_error("can only join an iterable"));
        }
        let items = ops::items_of(cx, iterable)?;
        if let &[only] = items.items(cx)
            && only
                .downcast::<Text>(cx)
                .is_some_and(|only| only.shape() == this.shape() && is_plain_and_immutable(cx, only))
        {
            return Ok(only);
        }
        let expected = if is_str(cx, this) { "str instance" } else { "a bytes-like object" };
        let wrong = |index, item| {
            type_error(format!("sequence item {index}: expected {expected}, {} found", type_name(cx, item)))
        };
        let length = |(index, &item)| {
            Ok(sibling(cx, this, item).ok_or_else(|| wrong(index, item))?.bytes(cx).len() + this.bytes(cx).len())
        };
        let length = items.items(cx).iter().enumerate().map(length).sum::<Result<usize>>()?;
        cx.reserve(length)?;
        let parts = items.items(cx).iter().filter_map(|&item| sibling(cx, this, item));
        let (parts, separator) = (parts.map(|part| part.bytes(cx)), this.bytes(cx));
        Ok(match separator {
            [] => assembled(cx, this, length, parts),
            _ => assembled(
                cx,
                this,
                length.saturating_sub(separator.len()),
                parts.flat_map(|part| [separator, part]).skip(1),
            ),
        })
    }
}
