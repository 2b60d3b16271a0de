//! MatchData.

use std::ops::Range;

use dlr_core::Trace;
use dlr_core::library::index;

use super::Regexp;
use crate::builtins::regexp::engine::Captures;
use crate::builtins::string::characters::Characters;
use crate::prelude::*;
use crate::support::convert::to_index;

#[derive(Clone, Trace)]
pub struct MatchData {
    /// A Regexp, or the String that was searched for.
    pattern: Value,
    /// Frozen.
    pub text: Gc<Text>,
    #[trace(skip)]
    pub captures: Captures,
}

impl MatchData {
    pub fn new(cx: &Context, pattern: Value, text: Str, captures: Captures) -> Gc<Self> {
        if captures.spilled() {
            cx.account(size_of_val(&*captures));
        }
        cx.alloc(Builtin::MatchData.shape(cx), Self { pattern, text: text.0, captures })
    }

    pub fn whole(&self) -> Range<usize> {
        self.captures[0].clone().unwrap_or_default()
    }

    fn part(&self, cx: &Context, span: Range<usize>) -> Str {
        Str(self.text).part(cx, span)
    }

    /// The text of each group from the number `first`, or nil.
    fn texts(&self, cx: &Context, first: usize) -> Array {
        let text = |span: &Option<Range<usize>>| span.clone().map_or(Value::NIL, |span| self.part(cx, span).into());
        Array::collect(cx, self.captures[first..].iter().map(text))
    }
}

/// The bytes of the last group of `pattern` called `name` that took part.
pub fn named_span(cx: &Context, pattern: Value, captures: &Captures, name: &str) -> Result<Option<Range<usize>>> {
    let names = pattern.downcast::<Regexp>(cx).map(|regexp| regexp.get(cx).program.names());
    let Some((_, numbers)) = names.into_iter().flatten().find(|(known, _)| known == name) else {
        return Err(Builtin::IndexError.error(cx, format!("undefined group name reference: {name}")));
    };
    Ok(numbers.iter().rev().find_map(|&number| captures.get(number)?.clone()))
}

/// The bytes of `group`, which is a number or a name.
pub fn group_span(cx: &mut Context, found: Gc<MatchData>, group: Value) -> Result<Option<Range<usize>>> {
    let Some(name) = group.downcast::<Text>(cx).map(|name| name.to_string_lossy(cx)) else {
        let number = to_index(cx, group)?;
        let captures = &found.get(cx).captures;
        return Ok(index::element(number, captures.len()).and_then(|number| captures[number].clone()));
    };
    named_span(cx, found.get(cx).pattern, &found.get(cx).captures, &name)
}

pub fn group_text(cx: &mut Context, found: Gc<MatchData>, group: Value) -> Result<Option<Str>> {
    Ok(group_span(cx, found, group)?.map(|span| found.get(cx).part(cx, span)))
}

#[natives]
pub mod methods {
    #[native(name = "[]")]
    fn group(cx: &mut Context, this: Gc<MatchData>, group: Value, count: Option<Value>) -> Result<Value> {
        let count = count.filter(|count| !count.is_nil());
        if count.is_some() || group.is::<crate::builtins::range::Range>(cx) {
            return send(cx, to_a(cx, this).into(), "[]", &[group].into_iter().chain(count).collect::<Vec<_>>());
        }
        Ok(group_text(cx, this, group)?.map_or(Value::NIL, Into::into))
    }

    #[native]
    fn to_a(cx: &Context, this: Gc<MatchData>) -> Array {
        this.get(cx).texts(cx, 0)
    }

    #[native(alias = "deconstruct")]
    fn captures(cx: &Context, this: Gc<MatchData>) -> Array {
        this.get(cx).texts(cx, 1)
    }

    #[native(alias = "length")]
    fn size(cx: &Context, this: Gc<MatchData>) -> usize {
        this.get(cx).captures.len()
    }

    #[native]
    fn regexp(cx: &mut Context, this: Gc<MatchData>) -> Result<Value> {
        if let Some(text) = Str::of(cx, this.get(cx).pattern) {
            this.get_mut(cx).pattern = Regexp::literally(cx, text)?.into();
        }
        Ok(this.get(cx).pattern)
    }

    #[native(name = "string")]
    fn subject(cx: &Context, this: Gc<MatchData>) -> Gc<Text> {
        this.get(cx).text
    }

    #[native]
    fn pre_match(cx: &Context, this: Gc<MatchData>) -> Str {
        this.get(cx).part(cx, 0..this.get(cx).whole().start)
    }

    #[native]
    fn post_match(cx: &Context, this: Gc<MatchData>) -> Str {
        let found = this.get(cx);
        found.part(cx, found.whole().end..found.text.bytes(cx).len())
    }

    fn bounds(cx: &mut Context, found: Gc<MatchData>, group: Value, in_bytes: bool) -> Result<Array> {
        let group = if group.is::<Text>(cx) { group } else { Value::int(to_index(cx, group)?) };
        if let Some(number) = group.as_int().filter(|&number| !(0..size(cx, found) as i64).contains(&number)) {
            return Err(Builtin::IndexError.error(cx, format!("index {number} out of matches")));
        }
        let span = group_span(cx, found, group)?;
        let measure = |at| cx.integer(if in_bytes { at } else { Characters::of(cx, found.get(cx).text).index_of(at) });
        Ok(Array::new(cx, &span.map_or([Value::NIL; 2], |span| [span.start, span.end].map(measure))))
    }

    #[native]
    fn offset(cx: &mut Context, this: Gc<MatchData>, group: Value) -> Result<Array> {
        bounds(cx, this, group, false)
    }

    #[native]
    fn byteoffset(cx: &mut Context, this: Gc<MatchData>, group: Value) -> Result<Array> {
        bounds(cx, this, group, true)
    }
}
