//! Finding text in a String.

use std::ops::Range;

use dlr_core::library::index;

use super::characters::Characters;
use crate::builtins::encoding::common_encoding;
use crate::builtins::regexp::engine::Search;
use crate::builtins::regexp::{Regexp, record, search_and_record};
use crate::model::module::class_name;
use crate::prelude::*;
use crate::support::convert::{to_str, try_str};

/// The offset of `needle` in `text`, from the offset `at`.
pub fn find_text(cx: &Context, text: Str, needle: Str, at: usize) -> Result<Option<usize>> {
    common_encoding(cx, text, needle)?;
    Ok(Characters::of(cx, text.0).find(needle.bytes(cx), at))
}

/// Where `pattern`, a Regexp or a String, is found from the offset `at`, which is `None` if it is outside the text.
fn find(cx: &mut Context, text: Str, pattern: Value, at: Option<usize>, how: Search) -> Result<Option<Range<usize>>> {
    if let Some(regexp) = pattern.downcast::<Regexp>(cx) {
        record(cx, None);
        let found = at.map(|at| search_and_record(cx, regexp, text, at, how)).transpose()?;
        return Ok(found.flatten().map(|found| found.get(cx).whole()));
    }
    let (needle, Some(at)) = (to_str(cx, pattern)?, at) else { return Ok(None) };
    common_encoding(cx, text, needle)?;
    let (characters, needle) = (Characters::of(cx, text.0), needle.bytes(cx));
    let start = match how {
        Search::Forward => characters.find(needle, at),
        Search::Backward => characters.rfind(needle, at),
        Search::Anchored => characters.starts_with(needle).then_some(0),
    };
    Ok(start.map(|start| start..start + needle.len()))
}

/// The offset of the character `index`, which may count from the end.
pub fn offset_of(cx: &Context, text: Str, index: i64) -> Option<usize> {
    let characters = Characters::of(cx, text.0);
    Some(if index == 0 { 0 } else { characters.span(index::boundary(index, characters.count())?, 0).start })
}

pub fn check_boundary(cx: &Context, text: Str, at: usize) -> Result<()> {
    if Characters::of(cx, text.0).is_boundary(at) {
        return Ok(());
    }
    Err(Builtin::IndexError.error(cx, format!("offset {at} does not land on character boundary")))
}

fn find_character(cx: &mut Context, text: Str, pattern: Value, start: i64, how: Search) -> Result<Option<usize>> {
    let found = find(cx, text, pattern, offset_of(cx, text, start), how)?;
    Ok(found.map(|found| Characters::of(cx, text.0).index_of(found.start)))
}

fn find_byte(cx: &mut Context, text: Str, pattern: Value, start: i64, how: Search) -> Result<Option<usize>> {
    let at = index::boundary(start, text.bytes(cx).len());
    at.map_or(Ok(()), |at| check_boundary(cx, text, at))?;
    Ok(find(cx, text, pattern, at, how)?.map(|found| found.start))
}

/// The text before `pattern`, the pattern, and the text after it.
fn partition_at(cx: &mut Context, text: Str, pattern: Value, at: usize, how: Search) -> Result<Array> {
    let needle = if pattern.is::<Regexp>(cx) { None } else { try_str(cx, pattern)? };
    if needle.is_none() && !pattern.is::<Regexp>(cx) {
        let class = class_name(cx, pattern);
        return Err(type_error(cx, format!("type mismatch: {class} given")));
    }
    let found = find(cx, text, needle.map_or(pattern, Into::into), Some(at), how)?;
    let (bytes, model) = (text.bytes(cx), needle.filter(|_| found.is_some()).unwrap_or(text));
    let edge = if how == Search::Forward { bytes.len() } else { 0 };
    let Range { start, end } = found.unwrap_or(edge..edge);
    let parts = [(text, 0..start), (model, start..end), (text, end..bytes.len())];
    Ok(Array::collect(
        cx,
        parts.map(|(model, span)| match model == text && bytes.get(span.clone()).is_some() {
            true => text.part(cx, span),
            false => model.derived(cx, bytes.get(span).unwrap_or_default()),
        }),
    ))
}

#[natives]
pub mod methods {
    #[native]
    fn index(cx: &mut Context, this: Str, pattern: Value, #[default(0)] start: i64) -> Result<Option<usize>> {
        find_character(cx, this, pattern, start, Search::Forward)
    }

    #[native]
    fn rindex(cx: &mut Context, this: Str, pattern: Value, #[default(i64::MAX)] start: i64) -> Result<Option<usize>> {
        let length = Characters::of(cx, this.0).count() as i64;
        find_character(cx, this, pattern, start.min(length), Search::Backward)
    }

    #[native]
    fn byteindex(cx: &mut Context, this: Str, pattern: Value, #[default(0)] start: i64) -> Result<Option<usize>> {
        find_byte(cx, this, pattern, start, Search::Forward)
    }

    #[native]
    fn byterindex(
        cx: &mut Context,
        this: Str,
        pattern: Value,
        #[default(i64::MAX)] start: i64,
    ) -> Result<Option<usize>> {
        find_byte(cx, this, pattern, start.min(this.bytes(cx).len() as i64), Search::Backward)
    }

    #[native]
    fn partition(cx: &mut Context, this: Str, pattern: Value) -> Result<Array> {
        partition_at(cx, this, pattern, 0, Search::Forward)
    }

    #[native]
    fn rpartition(cx: &mut Context, this: Str, pattern: Value) -> Result<Array> {
        partition_at(cx, this, pattern, this.bytes(cx).len(), Search::Backward)
    }

    /// For a scanner: the byte at which `needle` is found, at `offset` or else after it.
    #[native]
    fn __scan_text(cx: &Context, this: Str, needle: Str, offset: usize, is_anchored: bool) -> Result<Option<usize>> {
        common_encoding(cx, this, needle)?;
        let (bytes, needle) = (this.bytes(cx), needle.bytes(cx));
        let is_here = bytes.get(offset..).is_some_and(|rest| rest.starts_with(needle));
        Ok(if is_anchored { is_here.then_some(offset) } else { dlr_core::library::utf8::find(bytes, needle, offset) })
    }

    #[native(name = "include?")]
    fn includes(cx: &Context, this: Str, other: Str) -> Result<bool> {
        Ok(find_text(cx, this, other, 0)?.is_some())
    }

    #[native(name = "start_with?")]
    pub fn starts_with(cx: &mut Context, this: Str, prefixes: Rest) -> Result<bool> {
        for index in 0..prefixes.0.len(cx) {
            if find(cx, this, prefixes.0.items(cx)[index], Some(0), Search::Anchored)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[native(name = "end_with?")]
    pub fn ends_with(cx: &mut Context, this: Str, suffixes: Rest) -> Result<bool> {
        for index in 0..suffixes.0.len(cx) {
            let suffix = to_str(cx, suffixes.0.items(cx)[index])?;
            common_encoding(cx, this, suffix)?;
            if Characters::of(cx, this.0).ends_with(suffix.bytes(cx)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
