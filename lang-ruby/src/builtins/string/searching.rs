//! Finding text in a String.

use dlr_core::library::regex::Search;
use dlr_core::library::{index, utf8};

use super::characters::Characters;
use crate::builtins::regexp::{Regexp, search_and_record};
use crate::prelude::*;
use crate::support::convert::to_str;

/// Where `pattern`, a Regexp or a String, is found from the offset `at`.
fn find(cx: &mut Context, text: Str, pattern: Value, at: usize, how: Search) -> Result<Option<usize>> {
    if let Some(regexp) = pattern.downcast::<Regexp>(cx) {
        return Ok(search_and_record(cx, regexp, text, at, how)?.map(|found| found.get(cx).whole().start));
    }
    let needle = to_str(cx, pattern)?;
    let (bytes, needle) = (text.bytes(cx), needle.bytes(cx));
    Ok(match how {
        _ if at > bytes.len() => None,
        Search::Forward => utf8::find(bytes, needle, at),
        Search::Backward => utf8::rfind(&bytes[..(at + needle.len()).min(bytes.len())], needle),
        Search::Anchored => bytes[at..].starts_with(needle).then_some(at),
    })
}

/// The offset of the character `index`, which may count from the end.
pub fn offset_of(cx: &Context, text: Str, index: i64) -> Option<usize> {
    let characters = Characters::of(cx, text.0);
    Some(if index == 0 { 0 } else { characters.span(index::boundary(index, characters.count())?, 0).start })
}

#[natives]
pub mod methods {
    #[native]
    fn index(cx: &mut Context, this: Str, pattern: Value, #[default(0)] start: i64) -> Result<Option<usize>> {
        let Some(at) = offset_of(cx, this, start) else { return Ok(None) };
        Ok(find(cx, this, pattern, at, Search::Forward)?.map(|found| Characters::of(cx, this.0).index_of(found)))
    }

    #[native]
    fn rindex(cx: &mut Context, this: Str, pattern: Value, start: Option<i64>) -> Result<Option<usize>> {
        let length = Characters::of(cx, this.0).count() as i64;
        let Some(at) = offset_of(cx, this, start.map_or(length, |start| start.min(length))) else { return Ok(None) };
        Ok(find(cx, this, pattern, at, Search::Backward)?.map(|found| Characters::of(cx, this.0).index_of(found)))
    }

    #[native]
    fn byteindex(cx: &mut Context, this: Str, pattern: Value, #[default(0)] start: i64) -> Result<Option<usize>> {
        index::boundary(start, this.bytes(cx).len()).map_or(Ok(None), |at| find(cx, this, pattern, at, Search::Forward))
    }

    #[native(name = "include?")]
    fn includes(cx: &Context, this: Str, other: Str) -> bool {
        utf8::find(this.bytes(cx), other.bytes(cx), 0).is_some()
    }

    #[native(name = "start_with?")]
    fn starts_with(cx: &mut Context, this: Str, prefixes: Rest) -> Result<bool> {
        for index in 0..prefixes.0.len(cx) {
            if find(cx, this, prefixes.0.items(cx)[index], 0, Search::Anchored)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[native(name = "end_with?")]
    fn ends_with(cx: &mut Context, this: Str, suffixes: Rest) -> Result<bool> {
        for index in 0..suffixes.0.len(cx) {
            let suffix = to_str(cx, suffixes.0.items(cx)[index])?;
            if this.bytes(cx).ends_with(suffix.bytes(cx)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
