//! `re.Match`.

use lang_python::objects::sequence;
use lang_python::prelude::*;

use super::pattern::{Pattern, template_of};
use super::search::{Searcher, Spans};

#[derive(Trace)]
pub struct Match {
    searcher: Searcher,
    spans: Spans,
}

static MATCH: TypeDef =
    TypeDef::new("Match", storage::<Match>, &[methods::NATIVES, sequence::generic::NATIVES]).module("re").sealed();

impl Match {
    #[expect(clippy::new_ret_no_self, reason = "it is made on the heap")]
    pub fn new(cx: &Context, searcher: &Searcher, spans: Spans) -> Value {
        MATCH.alloc(cx, Self { searcher: *searcher, spans })
    }

    fn text(&self, cx: &Context, group: usize) -> Option<Value> {
        let window = &self.searcher.window;
        Some(window.like(cx, window.bytes(cx, self.spans.get(group)?)))
    }

    fn span(&self, cx: &Context, group: usize) -> [Value; 2] {
        let index = |offset| Value::int(self.searcher.window.index(cx, offset) as i64);
        self.spans.get(group).map_or([Value::int(-1); 2], |span| [span.start, span.end].map(index))
    }
}

pub fn expand(cx: &Context, template: Gc<List>, searcher: &Searcher, spans: &Spans, out: &mut Vec<u8>) -> Result<()> {
    for &item in template.items(cx) {
        match item.as_int().map(|group| group as usize) {
            Some(group) if group > searcher.pattern.get(cx).groups => return Err(index_error("no such group")),
            Some(group) => out.extend_from_slice(spans.get(group).map_or(&[], |span| searcher.window.bytes(cx, span))),
            None => {
                let text = Gc::<Text>::from_value(cx, item)?.bytes(cx);
                let is_string = || Str::of(cx, searcher.window.text.into()).is_some();
                if Str::of(cx, item).is_some() != is_string() {
                    return Err(super::pattern::wrong_kind(cx, is_string(), item));
                }
                out.extend_from_slice(text);
            }
        }
    }
    Ok(())
}

fn pattern_of(cx: &Context, this: Gc<Match>) -> &Pattern {
    this.get(cx).searcher.pattern.get(cx)
}

fn number(cx: &mut Context, this: Gc<Match>, group: Option<Value>) -> Result<usize> {
    let number = match group {
        None => return Ok(0),
        Some(group) if ops::is_index(cx, group) => Some(ops::index(cx, group)?),
        Some(name) => pattern_of(cx, this).numbers.get(cx, name)?,
    };
    number
        .and_then(|number| number.as_integer(cx))
        .filter(|&number| number <= pattern_of(cx, this).groups)
        .ok_or_else(|| index_error("no such group"))
}

#[natives]
mod methods {
    #[native]
    fn __getitem__(cx: &mut Context, this: Gc<Match>, group: Value) -> Result<Option<Value>> {
        number(cx, this, Some(group)).map(|group| this.get(cx).text(cx, group))
    }

    #[native]
    fn group(cx: &mut Context, this: Gc<Match>, groups: Rest) -> Result<Option<Value>> {
        if groups.0.len(cx) < 2 {
            return __getitem__(cx, this, groups.0.item(cx, 0).unwrap_or(Value::int(0)));
        }
        for index in 0..groups.0.len(cx) {
            groups.0.items_mut(cx)[index] = __getitem__(cx, this, groups.0.items(cx)[index])?.unwrap_or_default();
        }
        Ok(Some(new_tuple(cx, groups.0.items(cx))))
    }

    #[native]
    fn groups(
        cx: &Context,
        this: Gc<Match>,
        #[named]
        #[default(Value::NIL)]
        default: Value,
    ) -> Value {
        new_tuple(
            cx,
            &(1..=pattern_of(cx, this).groups)
                .map(|group| this.get(cx).text(cx, group).unwrap_or(default))
                .collect::<Vec<_>>(),
        )
    }

    #[native]
    fn groupdict(
        cx: &mut Context,
        this: Gc<Match>,
        #[named]
        #[default(Value::NIL)]
        default: Value,
    ) -> Result<Dict> {
        let named = Dict::new(cx);
        pattern_of(cx, this).numbers.for_each(cx, |cx, name, group| {
            __getitem__(cx, this, group).and_then(|text| named.set(cx, name, text.unwrap_or(default)))
        })?;
        Ok(named)
    }

    #[native]
    fn span(cx: &mut Context, this: Gc<Match>, group: Option<Value>) -> Result<Value> {
        number(cx, this, group).map(|group| new_tuple(cx, &this.get(cx).span(cx, group)))
    }

    #[native]
    fn start(cx: &mut Context, this: Gc<Match>, group: Option<Value>) -> Result<Value> {
        number(cx, this, group).map(|group| this.get(cx).span(cx, group)[0])
    }

    #[native]
    fn end(cx: &mut Context, this: Gc<Match>, group: Option<Value>) -> Result<Value> {
        number(cx, this, group).map(|group| this.get(cx).span(cx, group)[1])
    }

    #[native(name = "expand")]
    fn fill(cx: &mut Context, this: Gc<Match>, #[named] template: Value) -> Result<Value> {
        let (searcher, mut out) = (this.get(cx).searcher, Vec::new());
        let template = template_of(cx, searcher.pattern, template)?;
        cx.reserve(template.len(cx).saturating_mul(this.get(cx).spans.whole().len()))?;
        expand(cx, template, &searcher, &this.get(cx).spans, &mut out).map(|()| searcher.window.like(cx, &out))
    }

    #[native(alias = "__deepcopy__")]
    fn __copy__(this: Value, _memo: Option<Value>) -> Value {
        this
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Match>) -> Result<Value> {
        let text: String =
            ops::repr(cx, this.get(cx).text(cx, 0).unwrap_or_default())?.get(cx).chars().take(50).collect();
        let span = span(cx, this, None).and_then(|span| ops::repr(cx, span))?.get(cx);
        Ok(new_str(cx, &format!("<re.Match object; span={span}, match={text}>")))
    }

    #[native(getter)]
    fn regs(cx: &Context, this: Gc<Match>) -> Value {
        new_tuple(
            cx,
            &(0..=pattern_of(cx, this).groups)
                .map(|group| new_tuple(cx, &this.get(cx).span(cx, group)))
                .collect::<Vec<_>>(),
        )
    }

    #[native(getter)]
    fn lastindex(cx: &Context, this: Gc<Match>) -> Option<usize> {
        Some(this.get(cx).spans.last_group).filter(|&group| group > 0)
    }

    #[native(getter)]
    fn lastgroup(cx: &Context, this: Gc<Match>) -> Option<Value> {
        pattern_of(cx, this).names.item(cx, lastindex(cx, this)?)
    }

    #[native(getter)]
    fn re(cx: &Context, this: Gc<Match>) -> Gc<Pattern> {
        this.get(cx).searcher.pattern
    }

    #[native(getter)]
    fn string(cx: &Context, this: Gc<Match>) -> Value {
        this.get(cx).searcher.window.object
    }

    #[native(getter)]
    fn pos(cx: &Context, this: Gc<Match>) -> usize {
        this.get(cx).searcher.window.index(cx, this.get(cx).searcher.window.start)
    }

    #[native(getter)]
    fn endpos(cx: &Context, this: Gc<Match>) -> usize {
        this.get(cx).searcher.window.index(cx, this.get(cx).searcher.window.end)
    }
}
