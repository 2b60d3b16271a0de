//! `sub`, `gsub` and `scan`.

use std::ops::Range;

use super::basics::methods::replace;
use super::builder::Builder;
use super::characters::Characters;
use crate::builtins::encoding::common_encoding;
use crate::builtins::hash;
use crate::builtins::regexp::engine::{Captures, Regex, Search};
use crate::builtins::regexp::match_data::{MatchData, named_span};
use crate::builtins::regexp::{Regexp, record};
use crate::prelude::*;
use crate::support::convert::{to_str, try_hash, try_str};

/// The matches of a Regexp or a String in a frozen text, one after another.
struct Matches {
    text: Str,
    pattern: Value,
    /// `None` for a String.
    program: Option<Regex>,
    at: usize,
}

impl Matches {
    fn new(cx: &mut Context, text: Str, pattern: Value) -> Result<Self> {
        if let Some(regexp) = pattern.downcast::<Regexp>(cx) {
            let program = Some(Regexp::program_for(cx, regexp, text)?);
            return Ok(Self { text: text.snapshot(cx), pattern, program, at: 0 });
        }
        let needle = try_str(cx, pattern)?.ok_or_else(|| wrong_argument(cx, pattern, "Regexp"))?;
        common_encoding(cx, text, needle)?;
        Ok(Self { text: text.snapshot(cx), pattern: needle.snapshot(cx).into(), program: None, at: 0 })
    }

    fn next(&mut self, cx: &mut Context) -> Result<Option<Captures>> {
        cx.poll()?;
        let found = match (&self.program, Str::of(cx, self.pattern)) {
            (Some(program), _) => program.search(cx, self.text.0, self.at, Search::Forward)?,
            (None, needle) => needle.and_then(|needle| {
                let start = Characters::of(cx, self.text.0).find(needle.bytes(cx), self.at)?;
                Some(smallvec::smallvec![Some(start..start + needle.bytes(cx).len())])
            }),
        };
        if let Some([Some(whole), ..]) = found.as_deref() {
            self.at =
                whole.end + if whole.is_empty() { Characters::of(cx, self.text.0).width_at(whole.end) } else { 0 };
        }
        Ok(found)
    }

    /// Leaves a match for `$~`.
    fn record(&self, cx: &mut Context, captures: Option<Captures>) {
        record(cx, captures.map(|captures| MatchData::new(cx, self.pattern, self.text, captures)));
    }

    fn part(&self, cx: &Context, span: &Option<Range<usize>>) -> Value {
        span.clone().map_or(Value::NIL, |span| self.text.part(cx, span).into())
    }
}

/// Adds `template`, with `\1`, `\k<name>` and their like filled in.
fn expand(cx: &Context, result: &mut Builder, template: Str, matches: &Matches, captures: &Captures) -> Result<()> {
    let (text, whole) = (matches.text.bytes(cx), captures[0].clone().unwrap_or_default());
    let mut rest = template.bytes(cx);
    while let Some(backslash) = memchr::memchr(b'\\', rest) {
        result.add(cx, template, &rest[..backslash])?;
        rest = &rest[backslash..];
        let (span, length) = match rest[1..] {
            [digit @ b'0'..=b'9', ..] => (captures.get(usize::from(digit - b'0')).cloned().flatten(), 2),
            [b'&', ..] => (Some(whole.clone()), 2),
            [b'`', ..] => (Some(0..whole.start), 2),
            [b'\'', ..] => (Some(whole.end..text.len()), 2),
            [b'+', ..] => (captures[1..].iter().flatten().last().cloned(), 2),
            [b'k', b'<', ref name @ ..] => {
                let unfinished = || Builtin::RuntimeError.error(cx, "invalid group name reference format");
                let end = memchr::memchr(b'>', name).ok_or_else(unfinished)?;
                (named_span(cx, matches.pattern, captures, &String::from_utf8_lossy(&name[..end]))?, end + 4)
            }
            ref other => {
                result.add(cx, template, b"\\")?;
                (None, if other.starts_with(b"\\") { 2 } else { 1 })
            }
        };
        result.add(cx, matches.text, &text[span.unwrap_or_default()])?;
        rest = &rest[length..];
    }
    result.add(cx, template, rest)
}

#[derive(Clone, Copy)]
enum Replacement {
    Template(Str),
    Table(Hash),
    Block(Value),
}

impl Replacement {
    fn of(cx: &mut Context, argument: Option<Value>, block: Block) -> Result<Self> {
        match (argument, block.0) {
            (Some(text), _) if let Some(text) = Str::of(cx, text) => Ok(Self::Template(text)),
            (Some(other), _) => match try_hash(cx, other)? {
                Some(table) => Ok(Self::Table(table)),
                None => to_str(cx, other).map(Self::Template),
            },
            (None, Some(block)) => Ok(Self::Block(block)),
            (None, None) => Err(argument_error(cx, "wrong number of arguments (given 1, expected 1..2)")),
        }
    }
}

/// The new text, unless nothing matched.
fn substitute(cx: &mut Context, text: Str, pattern: Value, new: Replacement, is_global: bool) -> Result<Option<Str>> {
    let mut matches = Matches::new(cx, text, pattern)?;
    let (original, mut result, mut copied, mut last) = (matches.text, Builder::like(cx, text), 0, None);
    while let Some(captures) = if is_global || last.is_none() { matches.next(cx)? } else { None } {
        let whole = captures[0].clone().unwrap_or_default();
        result.add(cx, original, &original.bytes(cx)[copied.min(whole.start)..whole.start])?;
        let computed = match new {
            Replacement::Template(template) => expand(cx, &mut result, template, &matches, &captures).map(|()| None)?,
            Replacement::Table(table) => Some(hash::methods::get(cx, table, matches.part(cx, &captures[0]))?),
            Replacement::Block(block) => {
                matches.record(cx, Some(captures.clone()));
                Some(yield_values(cx, block, &[matches.part(cx, &captures[0])])?)
            }
        };
        if let Some(computed) = computed {
            let computed = to_s(cx, computed)?;
            if text.bytes(cx).len() != original.bytes(cx).len() {
                return Err(Builtin::RuntimeError.error(cx, "string modified"));
            }
            result.add_text(cx, computed)?;
        }
        cx.reserve(result.length())?;
        (copied, last) = (whole.end, Some(captures));
    }
    let has_matched = last.is_some();
    matches.record(cx, last);
    if !has_matched {
        return Ok(None);
    }
    result.add(cx, original, &original.bytes(cx)[copied..])?;
    Ok(Some(result.finish(cx)))
}

fn copy(cx: &mut Context, text: Str, pattern: Value, new: Option<Value>, block: Block, all: bool) -> Result<Value> {
    let new = Replacement::of(cx, new, block)?;
    Ok(substitute(cx, text, pattern, new, all)?.unwrap_or_else(|| text.copy(cx)).into())
}

fn in_place(cx: &mut Context, text: Str, pattern: Value, new: Option<Value>, block: Block, all: bool) -> Result<Value> {
    check_frozen(cx, text.into())?;
    let new = Replacement::of(cx, new, block)?;
    substitute(cx, text, pattern, new, all)?.map_or(Ok(Value::NIL), |new| replace(cx, text, new).map(Into::into))
}

#[natives]
pub mod methods {
    #[native]
    fn sub(cx: &mut Context, this: Str, pattern: Value, new: Option<Value>, block: Block) -> Result<Value> {
        copy(cx, this, pattern, new, block, false)
    }

    #[native(name = "sub!")]
    fn sub_in_place(cx: &mut Context, this: Str, pattern: Value, new: Option<Value>, block: Block) -> Result<Value> {
        in_place(cx, this, pattern, new, block, false)
    }

    #[native]
    fn gsub(cx: &mut Context, this: Str, pattern: Value, new: Option<Value>, block: Block) -> Result<Value> {
        match new.or(block.0) {
            Some(_) => copy(cx, this, pattern, new, block, true),
            None => send(cx, this.into(), "to_enum", &[symbol(cx, "gsub"), pattern]),
        }
    }

    #[native(name = "gsub!")]
    fn gsub_in_place(cx: &mut Context, this: Str, pattern: Value, new: Option<Value>, block: Block) -> Result<Value> {
        match new.or(block.0) {
            Some(_) => in_place(cx, this, pattern, new, block, true),
            None => send(cx, this.into(), "to_enum", &[symbol(cx, "gsub!"), pattern]),
        }
    }

    #[native]
    fn scan(cx: &mut Context, this: Str, pattern: Value, block: Block) -> Result<Value> {
        let (mut matches, all, mut last) = (Matches::new(cx, this, pattern)?, Array::new(cx, &[]), None);
        while let Some(captures) = matches.next(cx)? {
            let item = match &captures[..] {
                [whole] => matches.part(cx, whole),
                groups => Array::collect(cx, groups[1..].iter().map(|group| matches.part(cx, group))).into(),
            };
            match block.0 {
                Some(block) => {
                    matches.record(cx, Some(captures.clone()));
                    yield_values(cx, block, &[item])?;
                }
                None => all.push(cx, item),
            }
            last = Some(captures);
        }
        matches.record(cx, last);
        Ok(if block.0.is_some() { this.into() } else { all.into() })
    }
}
