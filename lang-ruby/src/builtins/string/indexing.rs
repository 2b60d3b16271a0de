//! Reading and replacing parts of a String.

use std::ops::Range as Span;

use dlr_core::library::{index, utf8};
use dlr_core::{Encoding, Named, Query, rules};

use super::basics::byte_length;
use super::characters::Characters;
use super::encoding::common_encoding;
use crate::builtins::range::Range;
use crate::builtins::regexp::{Regexp, match_and_record};
use crate::prelude::*;

fn counted(cx: &Context, text: Str, start: i64, count: i64) -> Option<Span<usize>> {
    let characters = Characters::of(cx, text.0);
    Some(characters.span(index::boundary(start, characters.count())?, count.try_into().ok()?))
}

fn ranged(cx: &mut Context, text: Str, range: Gc<Range>) -> Result<Option<Span<usize>>> {
    let within = Range::within(cx, range, Characters::of(cx, text.0).count())?;
    Ok(within.map(|within| Characters::of(cx, text.0).span(within.start, within.len())))
}

fn matched(cx: &mut Context, text: Str, regexp: Gc<Regexp>, group: Option<Value>) -> Result<Option<Span<usize>>> {
    let Some(found) = match_and_record(cx, regexp, text, 0)? else { return Ok(None) };
    crate::builtins::regexp::match_data::group_span(cx, found, group.unwrap_or(Value::int(0)))
}

fn part(cx: &Context, text: Str, span: Option<Span<usize>>) -> Option<Str> {
    Some(text.derived(cx, text.bytes(cx).get(span?)?))
}

fn replace(cx: &mut Context, text: Str, span: Span<usize>, new: Str) -> Result<Str> {
    check_frozen(cx, text.into())?;
    cx.reserve(text.bytes(cx).len() + new.bytes(cx).len())?;
    text.set_encoding(cx, common_encoding(cx, [text.0, new.0].into_iter())?);
    let (bytes, length) = (new.bytes(cx).to_vec(), text.bytes(cx).len());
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
    fn get_text(cx: &Context, this: Str, wanted: Str) -> Option<Str> {
        utf8::find(this.bytes(cx), wanted.bytes(cx), 0).map(|_| wanted.derived(cx, wanted.bytes(cx)))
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
    fn set_match(cx: &mut Context, this: Str, regexp: Gc<Regexp>, group: Option<Value>, new: Str) -> Result<Str> {
        let span =
            matched(cx, this, regexp, group)?.ok_or_else(|| Builtin::IndexError.error(cx, "regexp not matched"))?;
        replace(cx, this, span, new)
    }

    #[native(name = "[]=")]
    fn set_text(cx: &mut Context, this: Str, old: Str, new: Str) -> Result<Str> {
        let start = utf8::find(this.bytes(cx), old.bytes(cx), 0)
            .ok_or_else(|| Builtin::IndexError.error(cx, "string not matched"))?;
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

    #[native]
    fn bytesplice(cx: &mut Context, this: Str, start: usize, count: usize, new: Str) -> Result<Str> {
        replace(cx, this, start..start + count, new).map(|_| this)
    }
}
