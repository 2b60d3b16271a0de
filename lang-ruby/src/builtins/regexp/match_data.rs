//! MatchData.

use std::ops::Range;

use dlr_core::Trace;
use dlr_core::library::index;
use dlr_core::library::regex::Captures;

use super::Regexp;
use crate::builtins::string::characters::Characters;
use crate::prelude::*;
use crate::support::convert::to_index;

#[derive(Trace)]
pub struct MatchData {
    regexp: Gc<Regexp>,
    /// Frozen.
    pub text: Gc<Text>,
    #[trace(skip)]
    captures: Captures,
}

impl MatchData {
    pub fn new(cx: &Context, regexp: Gc<Regexp>, text: Str, captures: Captures) -> Gc<Self> {
        cx.account(size_of_val(&*captures));
        cx.alloc(Builtin::MatchData.shape(cx), Self { regexp, text: text.0, captures })
    }

    pub fn whole(&self) -> Range<usize> {
        self.captures[0].clone().unwrap_or_default()
    }

    fn part(&self, cx: &Context, span: Range<usize>) -> Str {
        Str(self.text).derived(cx, &self.text.bytes(cx)[span])
    }

    /// The whole match, then each group or nil.
    pub fn texts(&self, cx: &Context) -> Vec<Value> {
        self.captures.iter().map(|span| span.clone().map_or(Value::NIL, |span| self.part(cx, span).into())).collect()
    }
}

/// The bytes of `group`, which is a number or a name.
pub fn group_span(cx: &mut Context, found: Gc<MatchData>, group: Value) -> Result<Option<Range<usize>>> {
    let Some(name) = group.downcast::<Text>(cx).map(|name| name.to_string_lossy(cx)) else {
        let number = to_index(cx, group)?;
        let captures = &found.get(cx).captures;
        return Ok(index::element(number, captures.len()).and_then(|number| captures[number].clone()));
    };
    let MatchData { regexp, captures, .. } = found.get(cx);
    let Some((_, numbers)) = regexp.get(cx).program.names().into_iter().find(|(known, _)| *known == name) else {
        return Err(Builtin::IndexError.error(cx, format!("undefined group name reference: {name}")));
    };
    Ok(numbers.iter().rev().find_map(|&number| captures.get(number)?.clone()))
}

pub fn group_text(cx: &mut Context, found: Gc<MatchData>, group: Value) -> Result<Option<Str>> {
    Ok(group_span(cx, found, group)?.map(|span| found.get(cx).part(cx, span)))
}

#[natives]
pub mod methods {
    #[native(name = "[]")]
    fn group(cx: &mut Context, this: Gc<MatchData>, group: Value, count: Option<Value>) -> Result<Value> {
        if count.is_some() || group.is::<crate::builtins::range::Range>(cx) {
            return send(cx, to_a(cx, this).into(), "[]", &[group].into_iter().chain(count).collect::<Vec<_>>());
        }
        Ok(group_text(cx, this, group)?.map_or(Value::NIL, Into::into))
    }

    #[native]
    fn to_a(cx: &Context, this: Gc<MatchData>) -> Array {
        Array::new(cx, &this.get(cx).texts(cx))
    }

    #[native(alias = "length")]
    fn size(cx: &Context, this: Gc<MatchData>) -> usize {
        this.get(cx).captures.len()
    }

    #[native]
    fn regexp(cx: &Context, this: Gc<MatchData>) -> Gc<Regexp> {
        this.get(cx).regexp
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
