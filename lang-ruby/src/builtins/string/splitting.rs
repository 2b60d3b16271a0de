//! Splitting a String, and trimming its ends.

use dlr_core::library::utf8;

use super::substitution::each_match;
use crate::builtins::regexp::{as_pattern, snapshot};
use crate::prelude::*;

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0)
}

fn trim_start(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|byte| is_space(byte)).count()..]
}

fn trim_end(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len() - bytes.iter().rev().take_while(|byte| is_space(byte)).count()]
}

fn without_newline(bytes: &[u8]) -> &[u8] {
    let bytes = bytes.strip_suffix(b"\n").unwrap_or(bytes);
    bytes.strip_suffix(b"\r").unwrap_or(bytes)
}

/// At most `limit` fields, between what `next_separator` finds as an offset and a length.
fn fields(mut rest: &[u8], limit: usize, next_separator: impl Fn(&[u8]) -> Option<(usize, usize)>) -> Vec<&[u8]> {
    let mut fields = Vec::new();
    while let Some((at, length)) = next_separator(rest).filter(|_| fields.len() + 1 < limit) {
        fields.push(&rest[..at]);
        rest = &rest[at + length..];
    }
    fields.push(rest);
    fields
}

fn split_by_pattern(cx: &mut Context, text: Str, pattern: Value, limit: usize) -> Result<Array> {
    let (regexp, text, result) = (as_pattern(cx, pattern)?, snapshot(cx, text), Array::new(cx, &[]));
    let (mut start, mut count) = (0, 1);
    each_match(cx, regexp, text, |cx, found| {
        let whole = found.get(cx).whole();
        if count < limit && !(whole.is_empty() && whole.start == start) {
            result.push(cx, text.derived(cx, &text.bytes(cx)[start.min(whole.start)..whole.start]).into());
            let groups = found.get(cx).texts(cx);
            groups[1..].iter().filter(|group| !group.is_nil()).for_each(|&group| result.push(cx, group));
            (start, count) = (whole.end, count + 1);
        }
        Ok(count < limit)
    })?;
    result.push(cx, text.derived(cx, &text.bytes(cx)[start..]).into());
    Ok(result)
}

#[natives]
pub mod methods {
    #[native]
    fn split(
        cx: &mut Context,
        this: Str,
        pattern: Option<Value>,
        #[default(0)] limit: i64,
        block: Block,
    ) -> Result<Value> {
        let most = usize::try_from(limit).ok().filter(|&limit| limit > 0).unwrap_or(usize::MAX);
        cx.reserve(this.bytes(cx).len())?;
        let pattern = pattern.filter(|pattern| !pattern.is_nil());
        let (bytes, plain) =
            (this.bytes(cx), pattern.and_then(|pattern| Str::of(cx, pattern)).map(|text| text.0.bytes(cx)));
        let strings = |fields: Vec<&[u8]>| Array::collect(cx, fields.into_iter().map(|field| this.derived(cx, field)));
        let result = match (pattern, plain) {
            _ if bytes.is_empty() => strings(Vec::new()),
            _ if most == 1 => strings(vec![bytes]),
            (None, _) | (_, Some(b" ")) => strings(fields(trim_start(bytes), most, |rest| {
                rest.iter().position(is_space).map(|at| (at, rest.len() - at - trim_start(&rest[at..]).len()))
            })),
            (_, Some(separator @ [_, ..])) => {
                strings(fields(bytes, most, |rest| utf8::find(rest, separator, 0).map(|at| (at, separator.len()))))
            }
            (Some(pattern), _) => split_by_pattern(cx, this, pattern, most)?,
        };
        let is_blank =
            |field: &&Value| limit == 0 && Str::of(cx, **field).is_some_and(|field| field.bytes(cx).is_empty());
        result.truncate(cx, result.len(cx) - result.items(cx).iter().rev().take_while(is_blank).count());
        let Some(block) = block.0 else { return Ok(result.into()) };
        for index in 0..result.len(cx) {
            yield_values(cx, block, &[result.items(cx)[index]])?;
        }
        Ok(this.into())
    }

    #[native]
    fn __lines(cx: &Context, this: Str, separator: Str, chomps: bool) -> Array {
        let is_paragraphs = separator.bytes(cx).is_empty();
        let separator = if is_paragraphs { b"\n\n" } else { separator.bytes(cx) };
        let (mut rest, mut lines) = (this.bytes(cx), Vec::new());
        while !rest.is_empty() {
            let (line, after) =
                rest.split_at(utf8::find(rest, separator, 0).map_or(rest.len(), |at| at + separator.len()));
            lines.push(this.derived(
                cx,
                match line.strip_suffix(separator).filter(|_| chomps) {
                    Some(_) if separator == b"\n" => without_newline(line),
                    bare => bare.unwrap_or(line),
                },
            ));
            rest = &after[after.iter().take_while(|&&byte| is_paragraphs && byte == b'\n').count()..];
        }
        Array::collect(cx, lines)
    }

    #[native]
    fn strip(cx: &Context, this: Str) -> Str {
        this.derived(cx, trim_start(trim_end(this.bytes(cx))))
    }

    #[native]
    fn lstrip(cx: &Context, this: Str) -> Str {
        this.derived(cx, trim_start(this.bytes(cx)))
    }

    #[native]
    fn rstrip(cx: &Context, this: Str) -> Str {
        this.derived(cx, trim_end(this.bytes(cx)))
    }

    #[native]
    fn chomp(cx: &Context, this: Str, #[default(OrNil(Some(string(cx, "\n"))))] ending: OrNil<Str>) -> Str {
        let mut bytes = this.bytes(cx);
        match ending.0.map(|ending| ending.0.bytes(cx)) {
            None => {}
            Some(b"\n") => bytes = without_newline(bytes),
            Some(b"") => {
                while bytes.ends_with(b"\n") {
                    bytes = without_newline(bytes);
                }
            }
            Some(ending) => bytes = bytes.strip_suffix(ending).unwrap_or(bytes),
        }
        this.derived(cx, bytes)
    }

    #[native]
    fn delete_prefix(cx: &Context, this: Str, prefix: Str) -> Str {
        this.derived(cx, this.bytes(cx).strip_prefix(prefix.bytes(cx)).unwrap_or(this.bytes(cx)))
    }

    #[native]
    fn delete_suffix(cx: &Context, this: Str, suffix: Str) -> Str {
        this.derived(cx, this.bytes(cx).strip_suffix(suffix.bytes(cx)).unwrap_or(this.bytes(cx)))
    }
}
