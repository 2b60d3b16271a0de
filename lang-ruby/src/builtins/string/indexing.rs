//! Reading and replacing parts of a String.

use std::ops::Range as Span;

use dlr_core::library::index;
use dlr_core::{Encoding, Named, Query, rules};

use super::basics::{append_text, byte_length};
use super::builder::Bytes;
use super::characters::Characters;
use super::searching::{check_boundary, find_text};
use crate::builtins::encoding::common_encoding;
use crate::builtins::range::Range;
use crate::builtins::regexp::match_data::group_span;
use crate::builtins::regexp::{Regexp, match_and_record};
use crate::prelude::*;
use crate::support::convert::{to_index, to_int, to_str};

fn counted(cx: &Context, text: Str, start: i64, count: i64) -> Option<Span<usize>> {
    let characters = Characters::of(cx, text.0);
    let count = count.try_into().ok()?;
    // Counting may scan the whole text, so a start that is inside it does without.
    if let Ok(from) = usize::try_from(start)
        && let span = characters.span(from, count)
        && (from == 0 || span.start < characters.bytes.len())
    {
        return Some(span);
    }
    Some(characters.span(index::boundary(start, characters.count())?, count))
}

fn ranged(cx: &mut Context, text: Str, range: Gc<Range>) -> Result<Option<Span<usize>>> {
    // So that taking the first characters off a long text need not count the rest.
    if let Range { first: begin, last: end, excludes_end } = *range.get(cx)
        && let Some(start @ 0..) = begin.as_int()
        && (end.is_nil() || end == Value::int(-1) && !excludes_end.is_truthy())
        && let first = Characters::of(cx, text.0).span(start as usize, 1)
        && !first.is_empty()
    {
        return Ok(Some(first.start..text.bytes(cx).len()));
    }
    let within = Range::within(cx, range, Characters::of(cx, text.0).count())?;
    Ok(within.map(|within| Characters::of(cx, text.0).span(within.start, within.len())))
}

fn matched(cx: &mut Context, text: Str, regexp: Gc<Regexp>, group: Option<Value>) -> Result<Option<Span<usize>>> {
    let Some(found) = match_and_record(cx, regexp, text, 0)? else { return Ok(None) };
    match group {
        Some(group) if group.as_int() == Some(-(found.get(cx).captures.len() as i64)) => Ok(None),
        group => group_span(cx, found, group.unwrap_or(Value::int(0))),
    }
}

fn part(cx: &Context, text: Str, span: Option<Span<usize>>) -> Option<Str> {
    span.filter(|span| text.bytes(cx).get(span.clone()).is_some()).map(|span| text.part(cx, span))
}

/// Takes the bytes in `span` out of `text`, and returns them.
fn remove(cx: &mut Context, text: Str, span: Option<Span<usize>>) -> Result<Option<Str>> {
    check_frozen(cx, text.into())?;
    let removed = part(cx, text, span.clone());
    span.filter(|_| removed.is_some()).into_iter().for_each(|span| text.splice(cx, span, b""));
    Ok(removed)
}

fn replace(cx: &mut Context, text: Str, span: Span<usize>, new: Str) -> Result<Str> {
    check_frozen(cx, text.into())?;
    cx.reserve(text.bytes(cx).len() + new.bytes(cx).len())?;
    text.set_encoding(cx, common_encoding(cx, text, new)?);
    let (bytes, length) = (Bytes::from_slice(new.bytes(cx)), text.bytes(cx).len());
    text.splice(cx, span.start.min(length)..span.end.min(length), &bytes);
    Ok(new)
}

/// `[text, byte, model]`: a String of the byte, in the encoding of the text and the shape of the model.
static CHARACTER: Query = Named("character", |cx, args| {
    let encoding = args[0].downcast::<Text>(cx).map_or(Encoding::UTF8, |text| text.encoding(cx));
    Text::new(cx, args[2].shape(), encoding, &[args[1].as_int().unwrap_or_default() as u8]).into()
});

/// One character of an ASCII String, with no checks left for the call to make.
fn inline_character(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    let Some(text) = Str::of(cx, args[0].value) else { return Ok(None) };
    if !rule.branch_on(args[0].expr.clone().load(Text::IS_ASCII), text.is_ascii(cx)) {
        return Ok(None);
    }
    let length = Operand { expr: byte_length(args), value: Value::int(text.bytes(cx).len() as i64) };
    let byte = |position| Expr::prim(Prim::TextByte, [args[0].expr.clone(), position]);
    Ok(rules::index(rule, &args[1], &length).map(|position| {
        Expr::prim(Prim::Query(&CHARACTER), [args[0].expr.clone(), byte(position), Expr::constant(string(cx, ""))])
    }))
}

#[natives]
pub mod methods {
    #[native(name = "[]", alias = "slice", inline = inline_character)]
    fn get(cx: &Context, this: Str, index: i64) -> Option<Str> {
        part(cx, this, counted(cx, this, index, 1).filter(|span| !span.is_empty()))
    }

    #[native(name = "[]", alias = "slice")]
    fn get_counted(cx: &Context, this: Str, start: i64, count: i64) -> Option<Str> {
        part(cx, this, counted(cx, this, start, count))
    }

    #[native(name = "[]", alias = "slice")]
    fn get_range(cx: &mut Context, this: Str, range: Gc<Range>) -> Result<Option<Str>> {
        ranged(cx, this, range).map(|span| part(cx, this, span))
    }

    #[native(name = "[]", alias = "slice")]
    fn get_match(cx: &mut Context, this: Str, regexp: Gc<Regexp>, group: Option<Value>) -> Result<Option<Str>> {
        matched(cx, this, regexp, group).map(|span| part(cx, this, span))
    }

    #[native(name = "[]", alias = "slice")]
    fn get_text(cx: &Context, this: Str, wanted: Str) -> Result<Option<Str>> {
        Ok(find_text(cx, this, wanted, 0)?.map(|_| wanted.derived(cx, wanted.bytes(cx))))
    }

    #[native(name = "slice!")]
    fn cut(cx: &mut Context, this: Str, index: i64) -> Result<Option<Str>> {
        remove(cx, this, counted(cx, this, index, 1).filter(|span| !span.is_empty()))
    }

    #[native(name = "slice!")]
    fn cut_counted(cx: &mut Context, this: Str, start: i64, count: i64) -> Result<Option<Str>> {
        remove(cx, this, counted(cx, this, start, count))
    }

    #[native(name = "slice!")]
    fn cut_range(cx: &mut Context, this: Str, range: Gc<Range>) -> Result<Option<Str>> {
        ranged(cx, this, range).and_then(|span| remove(cx, this, span))
    }

    #[native(name = "slice!")]
    fn cut_match(cx: &mut Context, this: Str, regexp: Gc<Regexp>, group: Option<Value>) -> Result<Option<Str>> {
        matched(cx, this, regexp, group).and_then(|span| remove(cx, this, span))
    }

    #[native(name = "slice!")]
    fn cut_text(cx: &mut Context, this: Str, unwanted: Str) -> Result<Option<Str>> {
        remove(cx, this, find_text(cx, this, unwanted, 0)?.map(|start| start..start + unwanted.bytes(cx).len()))
    }

    #[native]
    fn prepend(cx: &mut Context, this: Str, parts: Rest) -> Result<Str> {
        let start = this.derived(cx, b"");
        for index in 0..parts.0.len(cx) {
            to_str(cx, parts.0.items(cx)[index]).and_then(|part| append_text(cx, start, part))?;
        }
        replace(cx, this, 0..0, start).map(|_| this)
    }

    #[native(name = "[]=")]
    fn set(cx: &mut Context, this: Str, index: i64, new: Str) -> Result<Str> {
        set_counted(cx, this, index, 1, new)
    }

    #[native(name = "[]=")]
    fn set_counted(cx: &mut Context, this: Str, start: i64, count: i64, new: Str) -> Result<Str> {
        let problem =
            || if count < 0 { format!("negative length {count}") } else { format!("index {start} out of string") };
        let span = counted(cx, this, start, count).ok_or_else(|| Builtin::IndexError.error(cx, problem()))?;
        replace(cx, this, span, new)
    }

    #[native(name = "[]=")]
    fn set_range(cx: &mut Context, this: Str, range: Gc<Range>, new: Str) -> Result<Str> {
        let span = ranged(cx, this, range)?.ok_or_else(|| Range::out_of_range(cx, range))?;
        replace(cx, this, span, new)
    }

    #[native(name = "[]=")]
    fn set_match(cx: &mut Context, this: Str, regexp: Gc<Regexp>, group: Option<Value>, new: Value) -> Result<Value> {
        let found = match_and_record(cx, regexp, this, 0)?;
        let found = found.ok_or_else(|| Builtin::IndexError.error(cx, "regexp not matched"))?;
        let (group, count) = (group.unwrap_or(Value::int(0)), found.get(cx).captures.len() as u64);
        let group = if group.is::<Text>(cx) { group } else { to_int(cx, group)? };
        if let Some(number) = group.as_int().filter(|number| number.unsigned_abs() >= count) {
            return Err(Builtin::IndexError.error(cx, format!("index {number} out of regexp")));
        }
        let Some(span) = group_span(cx, found, group)? else {
            let group = to_s(cx, group)?.to_string_lossy(cx);
            return Err(Builtin::IndexError.error(cx, format!("regexp group {group} not matched")));
        };
        let text = to_str(cx, new)?;
        replace(cx, this, span, text).map(|_| new)
    }

    #[native(name = "[]=")]
    fn set_text(cx: &mut Context, this: Str, old: Str, new: Str) -> Result<Str> {
        let start = find_text(cx, this, old, 0)?.ok_or_else(|| Builtin::IndexError.error(cx, "string not matched"))?;
        replace(cx, this, start..start + old.bytes(cx).len(), new)
    }

    #[native]
    fn byteslice(cx: &Context, this: Str, start: i64, count: Option<i64>) -> Option<Str> {
        let length = this.bytes(cx).len();
        let start = if count.is_some() { index::boundary(start, length) } else { index::element(start, length) }?;
        part(cx, this, Some(start..(start + usize::try_from(count.unwrap_or(1)).ok()?).min(length)))
    }

    #[native(name = "byteslice")]
    fn byte_range(cx: &mut Context, this: Str, range: Gc<Range>) -> Result<Option<Str>> {
        Range::within(cx, range, this.bytes(cx).len()).map(|span| part(cx, this, span))
    }

    /// The bytes that a Range, or a start and a count, select for `bytesplice`.
    fn byte_span(cx: &mut Context, text: Str, selector: Value, count: Option<i64>) -> Result<Span<usize>> {
        let length = text.bytes(cx).len();
        let span = match (count, selector.downcast::<Range>(cx)) {
            (None, Some(range)) => Range::within(cx, range, length)?.ok_or_else(|| Range::out_of_range(cx, range))?,
            (None, None) => return Err(wrong_argument(cx, selector, "Range")),
            (Some(count @ ..0), _) => return Err(Builtin::IndexError.error(cx, format!("negative length {count}"))),
            (Some(count), _) => {
                let index = to_index(cx, selector)?;
                let outside = || Builtin::IndexError.error(cx, format!("index {index} out of string"));
                let start = index::boundary(index, length).ok_or_else(outside)?;
                start..(start + count as usize).min(length)
            }
        };
        check_boundary(cx, text, span.start).and(check_boundary(cx, text, span.end)).map(|()| span)
    }

    fn splice_bytes(cx: &mut Context, text: Str, span: Span<usize>, new: Str, part: Span<usize>) -> Result<Str> {
        let part = new.derived(cx, new.bytes(cx).get(part).unwrap_or_default());
        replace(cx, text, span, part).map(|_| text)
    }

    #[native]
    fn bytesplice(cx: &mut Context, this: Str, range: Value, new: Str) -> Result<Str> {
        let span = byte_span(cx, this, range, None)?;
        replace(cx, this, span, new).map(|_| this)
    }

    #[native(name = "bytesplice")]
    fn bytesplice_counted(cx: &mut Context, this: Str, start: i64, count: i64, new: Str) -> Result<Str> {
        let span = byte_span(cx, this, Value::int(start), Some(count))?;
        replace(cx, this, span, new).map(|_| this)
    }

    #[native(name = "bytesplice")]
    fn bytesplice_ranges(cx: &mut Context, this: Str, range: Gc<Range>, new: Str, part: Value) -> Result<Str> {
        let (span, part) = (byte_span(cx, this, range.into(), None)?, byte_span(cx, new, part, None)?);
        splice_bytes(cx, this, span, new, part)
    }

    #[native(name = "bytesplice")]
    fn bytesplice_parts(
        cx: &mut Context,
        this: Str,
        start: Value,
        count: i64,
        new: Str,
        part_start: Value,
        part_count: i64,
    ) -> Result<Str> {
        let span = byte_span(cx, this, start, Some(count))?;
        let part = byte_span(cx, new, part_start, Some(part_count))?;
        splice_bytes(cx, this, span, new, part)
    }

    /// These two take no notice of characters or encodings.
    #[native]
    fn __find_bytes(cx: &Context, this: Str, needle: Str, start: usize) -> Option<usize> {
        dlr_core::library::utf8::find(this.bytes(cx), needle.bytes(cx), start)
    }

    #[native]
    fn __splice_bytes(cx: &mut Context, this: Str, start: usize, count: usize, new: Str) -> Result<Str> {
        let new = this.derived(cx, new.bytes(cx));
        replace(cx, this, start..start + count, new)
    }
}
