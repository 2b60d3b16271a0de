//! Splitting and stripping.

use std::ops::Range;

use dlr_core::library::utf8;

use super::{argument, gathered, is_space, is_str, like, sibling, units};
use crate::objects::str::{points, unicode};
use crate::prelude::*;

fn list_of(cx: &Context, this: Gc<Text>, pieces: &[Range<usize>]) -> Result<Value> {
    let mut outcome = Ok(());
    let piece = |index: usize| {
        if outcome.is_ok() && index % 1024 == 1023 {
            outcome = cx.check_limits(size_of_val(pieces));
        }
        if outcome.is_ok() { like(cx, this, &this.bytes(cx)[pieces[index].clone()]) } else { Value::NIL }
    };
    let list = List::from_fn(cx, crate::objects::list::LIST.shape(cx), pieces.len(), piece);
    outcome.map(|()| list.into())
}

fn separator(cx: &Context, this: Gc<Text>, separator: Value) -> Result<&[u8]> {
    Some(argument(cx, this, separator)?).filter(|bytes| !bytes.is_empty()).ok_or_else(|| value_error("empty separator"))
}

/// The runs of units that are not white space.
fn words(cx: &Context, this: Gc<Text>) -> impl Iterator<Item = Range<usize>> {
    let (bytes, is_str, mut at) = (this.bytes(cx), is_str(cx, this), 0);
    // Where the run of spaces, or of anything else, that starts at `at` ends.
    let run_end = move |mut at: usize, of_spaces: bool| {
        while let Some(&byte) = bytes.get(at) {
            let (is_space, end) = match byte {
                b'!'..0x80 => (false, at + 1),
                0x80.. if is_str => {
                    let end = utf8::next_boundary(bytes, at);
                    (points::of(&bytes[at..end]).all(unicode::is_space), end)
                }
                _ => (matches!(byte, 0x09..=0x0d | b' ') || is_str && matches!(byte, 0x1c..0x20), at + 1),
            };
            if is_space != of_spaces {
                break;
            }
            at = end;
        }
        at
    };
    std::iter::from_fn(move || {
        let start = run_end(at, true);
        at = run_end(start, false);
        (start < at).then_some(start..at)
    })
}

/// A negative limit is none.
fn split_limit(maxsplit: i64) -> usize {
    maxsplit.try_into().unwrap_or(usize::MAX)
}

fn stripped(cx: &Context, this: Gc<Text>, unwanted: OrNil<Value>, [from_start, from_end]: [bool; 2]) -> Result<Value> {
    let bytes = this.bytes(cx);
    let unwanted = unwanted
        .0
        .map(|it| sibling(cx, this, it).ok_or_else(|| type_error("strip arg must be None or str")))
        .transpose()?;
    let is_kept = |(range, unit): &(Range<usize>, u32)| match unwanted {
        Some(unwanted) => {
            cx.check_stop().is_err() || utf8::find(unwanted.bytes(cx), &bytes[range.clone()], 0).is_none()
        }
        None => !is_space(cx, this, *unit),
    };
    let start = if from_start { units(cx, this).find(is_kept).map_or(bytes.len(), |(unit, _)| unit.start) } else { 0 };
    let end = if from_end { units(cx, this).rfind(is_kept).map_or(start, |(unit, _)| unit.end) } else { bytes.len() };
    cx.check_stop()?;
    let is_whole = end - start == bytes.len() && super::is_plain_and_immutable(cx, this);
    Ok(if is_whole { this.into() } else { like(cx, this, &bytes[start..end]) })
}

fn partitioned(cx: &Context, this: Gc<Text>, found: Range<usize>) -> Value {
    let bytes = this.bytes(cx);
    new_tuple(cx, &[&bytes[..found.start], &bytes[found.clone()], &bytes[found.end..]].map(|part| like(cx, this, part)))
}

#[natives]
pub(crate) mod methods {
    #[native]
    fn split(
        cx: &Context,
        this: Gc<Text>,
        #[named] sep: OrNil<Value>,
        #[named]
        #[default(-1)]
        maxsplit: i64,
    ) -> Result<Value> {
        let (bytes, limit) = (this.bytes(cx), split_limit(maxsplit));
        let Some(sep) = sep.0 else {
            let mut words = gathered(cx, words(cx, this).take(limit.saturating_add(1)))?;
            words.get_mut(limit).into_iter().for_each(|rest| rest.end = bytes.len());
            return list_of(cx, this, &words);
        };
        let (sep, mut start) = (separator(cx, this, sep)?, 0);
        let ends = utf8::find_all(bytes, sep).take(limit).chain([bytes.len()]);
        list_of(cx, this, &gathered(cx, ends.map(|end| std::mem::replace(&mut start, end + sep.len())..end))?)
    }

    #[native]
    fn rsplit(
        cx: &Context,
        this: Gc<Text>,
        #[named] sep: OrNil<Value>,
        #[named]
        #[default(-1)]
        maxsplit: i64,
    ) -> Result<Value> {
        let (bytes, limit) = (this.bytes(cx), split_limit(maxsplit));
        let Some(sep) = sep.0 else {
            let mut words = gathered(cx, words(cx, this))?;
            if words.len() > limit {
                words.drain(..words.len() - limit - 1);
                words[0].start = 0;
            }
            return list_of(cx, this, &words);
        };
        let (sep, mut end, mut pieces) = (separator(cx, this, sep)?, bytes.len(), Vec::new());
        while pieces.len() < limit
            && let Some(at) = utf8::rfind(&bytes[..end], sep)
        {
            cx.check_limits(2 * size_of_val(&pieces[..]))?;
            pieces.push(at + sep.len()..std::mem::replace(&mut end, at));
        }
        pieces.push(0..end);
        pieces.reverse();
        list_of(cx, this, &pieces)
    }

    #[native]
    fn splitlines(
        cx: &Context,
        this: Gc<Text>,
        #[named]
        #[default(false)]
        keepends: bool,
    ) -> Result<Value> {
        let breaks = |unit| if is_str(cx, this) { unicode::is_line_break(unit) } else { matches!(unit, 0x0a | 0x0d) };
        let (bytes, mut start) = (this.bytes(cx), 0);
        let line_before = |(unit, _): (Range<usize>, u32)| {
            let next = unit.end + usize::from(bytes[unit.start..].starts_with(b"\r\n"));
            (unit.start >= start).then(|| std::mem::replace(&mut start, next)..if keepends { next } else { unit.start })
        };
        let mut lines = gathered(cx, units(cx, this).filter(|&(_, unit)| breaks(unit)).filter_map(line_before))?;
        lines.extend((start < bytes.len()).then_some(start..bytes.len()));
        list_of(cx, this, &lines)
    }

    #[native]
    fn partition(cx: &Context, this: Gc<Text>, sep: Value) -> Result<Value> {
        let (sep, end) = (separator(cx, this, sep)?, this.bytes(cx).len());
        Ok(partitioned(cx, this, utf8::find(this.bytes(cx), sep, 0).map_or(end..end, |at| at..at + sep.len())))
    }

    #[native]
    fn rpartition(cx: &Context, this: Gc<Text>, sep: Value) -> Result<Value> {
        let sep = separator(cx, this, sep)?;
        Ok(partitioned(cx, this, utf8::rfind(this.bytes(cx), sep).map_or(0..0, |at| at..at + sep.len())))
    }

    #[native]
    fn strip(cx: &Context, this: Gc<Text>, characters: OrNil<Value>) -> Result<Value> {
        stripped(cx, this, characters, [true, true])
    }

    #[native]
    fn lstrip(cx: &Context, this: Gc<Text>, characters: OrNil<Value>) -> Result<Value> {
        stripped(cx, this, characters, [true, false])
    }

    #[native]
    fn rstrip(cx: &Context, this: Gc<Text>, characters: OrNil<Value>) -> Result<Value> {
        stripped(cx, this, characters, [false, true])
    }
}
