//! Finding, counting and replacing.

use dlr_core::library::{index, utf8};

use super::{Few, argument, assembled, checked_sibling, gathered, is_str, like, unit_count, units};
use crate::objects::Tuple;
use crate::objects::slice::bound;
use crate::prelude::*;

/// The bytes between two optional positions in units, unless the first is past the second.
#[inline]
fn window(
    cx: &mut Context,
    this: Gc<Text>,
    start: Option<Value>,
    end: Option<Value>,
) -> Result<Option<std::ops::Range<usize>>> {
    if start.is_none() {
        return Ok(Some(0..this.bytes(cx).len()));
    }
    let (start, end) = (
        bound(cx, start.unwrap_or_default())?.unwrap_or(0),
        bound(cx, end.unwrap_or_default())?.unwrap_or(Value::MAX_INT),
    );
    let length = unit_count(cx, this);
    let offset = |at| if is_str(cx, this) { Str(this).offset(cx, at) } else { at };
    let range = index::clamp(start, length)..index::clamp(end, length);
    Ok((start <= length as i64 && range.start <= range.end).then(|| offset(range.start)..offset(range.end)))
}

/// In bytes, an integer stands for one byte.
pub(crate) fn needle(cx: &mut Context, this: Gc<Text>, part: Value) -> Result<Gc<Text>> {
    if part.is::<Text>(cx) || is_str(cx, this) || !ops::is_index(cx, part) {
        return checked_sibling(cx, this, part);
    }
    let byte = crate::objects::bytes::byte(cx, part, "byte")?;
    Ok(crate::objects::bytes::Bytes::new(cx, &[byte]).0)
}

fn locate(
    cx: &mut Context,
    this: Gc<Text>,
    part: Value,
    bounds: [Option<Value>; 2],
    is_last: bool,
) -> Result<Option<usize>> {
    let (part, range) = (needle(cx, this, part)?, window(cx, this, bounds[0], bounds[1])?);
    let part = part.bytes(cx);
    let offset = range.and_then(|range| {
        let bytes = &this.bytes(cx)[range.clone()];
        Some(range.start + if is_last { utf8::rfind(bytes, part) } else { utf8::find(bytes, part, 0) }?)
    });
    Ok(offset.map(|offset| if is_str(cx, this) { Str(this).index_at(cx, offset) } else { offset }))
}

fn not_found(cx: &Context, this: Gc<Text>) -> Error {
    value_error(if is_str(cx, this) { "substring not found" } else { "subsection not found" })
}

#[inline]
fn has_affix(
    cx: &mut Context,
    this: Gc<Text>,
    affix: Value,
    bounds: [Option<Value>; 2],
    name: &str,
    test: impl Fn(&[u8], &[u8]) -> bool,
) -> Result<bool> {
    let range = window(cx, this, bounds[0], bounds[1])?;
    let kind = if is_str(cx, this) { "str" } else { "bytes" };
    for &affix in Tuple::of(cx, affix).map_or(&[affix][..], |tuple| tuple.0.items(cx)) {
        let wrong = |_| {
            type_error(format!("{name} first arg must be {kind} or a tuple of {kind}, not {}", type_name(cx, affix)))
        };
        let affix = argument(cx, this, affix).map_err(wrong)?;
        cx.check_stop()?;
        if range.clone().is_some_and(|range| test(&this.bytes(cx)[range], affix)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Where `part` is, up to `most` times and without overlaps. An empty part is around every unit.
fn occurrences(cx: &Context, this: Gc<Text>, part: &[u8], most: usize) -> Result<Few<usize>> {
    if part.is_empty() {
        let starts = units(cx, this).map(|(unit, _)| unit.start);
        return gathered(cx, starts.chain([this.bytes(cx).len()]).take(most));
    }
    gathered(cx, utf8::find_all(this.bytes(cx), part).take(most))
}

#[natives]
pub(crate) mod methods {
    #[native]
    fn find(cx: &mut Context, this: Gc<Text>, part: Value, start: Option<Value>, end: Option<Value>) -> Result<isize> {
        Ok(locate(cx, this, part, [start, end], false)?.map_or(-1, |at| at as isize))
    }

    #[native]
    fn rfind(cx: &mut Context, this: Gc<Text>, part: Value, start: Option<Value>, end: Option<Value>) -> Result<isize> {
        Ok(locate(cx, this, part, [start, end], true)?.map_or(-1, |at| at as isize))
    }

    #[native]
    fn index(cx: &mut Context, this: Gc<Text>, part: Value, start: Option<Value>, end: Option<Value>) -> Result<usize> {
        locate(cx, this, part, [start, end], false)?.ok_or_else(|| not_found(cx, this))
    }

    #[native]
    fn rindex(
        cx: &mut Context,
        this: Gc<Text>,
        part: Value,
        start: Option<Value>,
        end: Option<Value>,
    ) -> Result<usize> {
        locate(cx, this, part, [start, end], true)?.ok_or_else(|| not_found(cx, this))
    }

    #[native]
    fn count(cx: &mut Context, this: Gc<Text>, part: Value, start: Option<Value>, end: Option<Value>) -> Result<usize> {
        let (part, range) = (needle(cx, this, part)?, window(cx, this, start, end)?);
        let bytes = range.map(|range| &this.bytes(cx)[range]);
        Ok(bytes.map_or(0, |bytes| match part.bytes(cx) {
            [] => 1 + if is_str(cx, this) { utf8::count(bytes) } else { bytes.len() },
            &[byte] => memchr::memchr_iter(byte, bytes).count(),
            part => utf8::find_all(bytes, part).count(),
        }))
    }

    #[native]
    fn startswith(
        cx: &mut Context,
        this: Gc<Text>,
        prefix: Value,
        start: Option<Value>,
        end: Option<Value>,
    ) -> Result<bool> {
        has_affix(cx, this, prefix, [start, end], "startswith", <[u8]>::starts_with)
    }

    #[native]
    fn endswith(
        cx: &mut Context,
        this: Gc<Text>,
        suffix: Value,
        start: Option<Value>,
        end: Option<Value>,
    ) -> Result<bool> {
        has_affix(cx, this, suffix, [start, end], "endswith", <[u8]>::ends_with)
    }

    #[native]
    fn removeprefix(cx: &Context, this: Gc<Text>, prefix: Value) -> Result<Value> {
        Ok(like(cx, this, this.bytes(cx).strip_prefix(argument(cx, this, prefix)?).unwrap_or(this.bytes(cx))))
    }

    #[native]
    fn removesuffix(cx: &Context, this: Gc<Text>, suffix: Value) -> Result<Value> {
        Ok(like(cx, this, this.bytes(cx).strip_suffix(argument(cx, this, suffix)?).unwrap_or(this.bytes(cx))))
    }

    #[native]
    fn replace(
        cx: &mut Context,
        this: Gc<Text>,
        old: Value,
        new: Value,
        #[named]
        #[default(-1)]
        count: i64,
    ) -> Result<Value> {
        let places = occurrences(cx, this, argument(cx, this, old)?, count.try_into().unwrap_or(usize::MAX))?;
        cx.reserve(places.len().saturating_mul(argument(cx, this, new)?.len()))?;
        if places.is_empty() && super::super::is_plain_and_immutable(cx, this) {
            return Ok(this.into());
        }
        let (bytes, old, new) = (this.bytes(cx), argument(cx, this, old)?, argument(cx, this, new)?);
        let (length, mut done) = (bytes.len() - places.len() * old.len() + places.len() * new.len(), 0);
        let rest = &bytes[places.last().map_or(0, |at| at + old.len())..];
        let parts = places.iter().flat_map(|&at| [&bytes[std::mem::replace(&mut done, at + old.len())..at], new]);
        Ok(assembled(cx, this, length, parts.chain([rest])))
    }
}
