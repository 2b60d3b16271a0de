//! `re.Pattern`.

use lang_python::import::call_library;
use lang_python::objects::bytes::Bytes;
use lang_python::objects::tuple::TUPLE;
use lang_python::objects::{list, mappingproxy, sequence};
use lang_python::prelude::*;

use super::matches::{self, Match};
use super::search::{Mode, Searcher, Spans, Window};

#[derive(Trace)]
pub struct Pattern {
    pub source: Value,
    pub flags: i32,
    pub code: Vec<u32>,
    pub starts: super::starts::Starts,
    pub prefix: Vec<u8>,
    /// It is worked out for the first search that is not short.
    #[trace(skip)]
    pub opening: std::cell::OnceCell<Option<Box<super::opening::Opening>>>,
    pub groups: usize,
    /// The number of each named group, and the name of each number.
    pub numbers: Dict,
    pub names: Gc<List>,
}

pub static PATTERN: TypeDef = TypeDef::new(
    "Pattern",
    storage::<Pattern>,
    &[searches::NATIVES, methods::NATIVES, comparisons::NATIVES, sequence::generic::NATIVES],
)
.module("re")
.sealed();
static SCANNER: TypeDef = TypeDef::new("SRE_Scanner", storage::<Searcher>, &[scanner::NATIVES])
    .module("_sre")
    .iterator(|cx, this| Ok(scan(cx, FromValue::from_value(cx, this)?, Mode::Search)?.unwrap_or(Value::MISSING)))
    .sealed();

fn next_match(cx: &mut Context, searcher: &mut Searcher, mode: Mode) -> Result<Option<Value>> {
    Ok(searcher.next(cx, mode)?.map(|spans| Match::new(cx, searcher, spans)))
}

fn scan(cx: &mut Context, this: Gc<Searcher>, mode: Mode) -> Result<Option<Value>> {
    let mut searcher = *this.get(cx);
    next_match(cx, &mut searcher, mode).inspect(|_| *this.get_mut(cx) = searcher)
}

fn whole(cx: &mut Context, pattern: Gc<Pattern>, string: Value) -> Result<Searcher> {
    Ok(Searcher::new(pattern, Window::new(cx, pattern, string, 0, Value::MAX_INT)?))
}

fn piece(cx: &Context, window: &Window, spans: &Spans, group: usize) -> Option<Value> {
    Some(window.like(cx, window.bytes(cx, spans.get(group)?)))
}

fn all_matches(cx: &mut Context, mut searcher: Searcher) -> Result<Option<Value>> {
    let (found, groups, window) =
        (List::new(cx, list::LIST.shape(cx), &[]), searcher.pattern.get(cx).groups, searcher.window);
    while let Some(spans) = searcher.next(cx, Mode::Search)? {
        let group = |group| piece(cx, &window, &spans, group).unwrap_or_else(|| window.like(cx, b""));
        found.push(
            cx,
            if groups < 2 {
                group(groups)
            } else {
                List::from_fn(cx, TUPLE.shape(cx), groups, |index| group(index + 1)).into()
            },
        );
        cx.poll()?;
    }
    Ok(Some(found.into()))
}

/// The texts and group numbers that a replacement stands for.
pub fn template_of(cx: &mut Context, pattern: Gc<Pattern>, replacement: Value) -> Result<Gc<List>> {
    let plain = match replacement.downcast::<Text>(cx) {
        Some(_) if let Some(text) = Str::exact(cx, replacement) => text.0,
        Some(_) if let Some(text) = Str::of(cx, replacement) => Str::from_bytes(cx, text.bytes(cx)).0,
        _ => Bytes::from_buffer(cx, replacement)?.map(|bytes| Bytes::new(cx, bytes.get(cx)).0).ok_or_else(|| {
            type_error(format!("decoding to str: need a bytes-like object, {} found", type_name(cx, replacement)))
        })?,
    };
    if !plain.bytes(cx).contains(&b'\\') {
        return Ok(List::new(cx, Shape::LIST, &[plain.into()]));
    }
    call_library(cx, "re", "_compile_template", &[pattern.into(), plain.into()])
        .and_then(|items| FromValue::from_value(cx, items))
}

/// A part of a result, which must be of the subject's kind.
fn text_for(cx: &mut Context, window: &Window, part: Value) -> Result<Gc<Text>> {
    let is_string = Str::of(cx, window.text.into()).is_some();
    let text = if is_string {
        Str::of(cx, part).map(|text| text.0)
    } else {
        Bytes::from_buffer(cx, part)?.map(|bytes| bytes.0)
    };
    text.ok_or_else(|| wrong_kind(cx, is_string, part))
}

pub fn wrong_kind(cx: &Context, is_string: bool, part: Value) -> Error {
    let expected = if is_string { "str instance" } else { "a bytes-like object" };
    type_error(format!("sequence item 0: expected {expected}, {} found", type_name(cx, part)))
}

/// The new text, and the number of replacements.
fn substitute(
    cx: &mut Context,
    pattern: Gc<Pattern>,
    replacement: Value,
    string: Value,
    limit: i64,
) -> Result<(Value, i64)> {
    let mut searcher = whole(cx, pattern, string)?;
    let (window, mut out, mut done, mut count) = (searcher.window, Vec::new(), 0, 0);
    let template = (Str::exact(cx, replacement).is_some() || !ops::is_callable(cx, replacement))
        .then(|| template_of(cx, pattern, replacement))
        .transpose()?;
    while (limit == 0 || count < limit)
        && let Some(spans) = searcher.next(cx, Mode::Search)?
    {
        out.extend_from_slice(window.bytes(cx, done..spans.whole().start));
        (done, count) = (spans.whole().end, count + 1);
        match template {
            Some(template) => matches::expand(cx, template, &searcher, &spans, &mut out)?,
            None => match ops::call(cx, replacement, &[Match::new(cx, &searcher, spans)])? {
                Value::NIL => {}
                part => {
                    let part = text_for(cx, &window, part)?;
                    out.extend_from_slice(part.bytes(cx))
                }
            },
        }
        cx.reserve(out.len())?;
        cx.poll()?;
    }
    out.extend_from_slice(window.bytes(cx, done..window.end));
    Ok((window.like(cx, &out), count))
}

fn compare(cx: &mut Context, this: Gc<Pattern>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let Some(other) = other.downcast::<Pattern>(cx) else { return Ok(None) };
    let (left, right) = (this.get(cx), other.get(cx));
    let is_equal = left.flags == right.flags && left.code == right.code && ops::equal(cx, left.source, right.source)?;
    Ok(Some(is_equal == (comparison == Comparison::Equal)))
}

lang_python::comparisons! { Gc<Pattern>; __eq__ Equal, __ne__ NotEqual }

macro_rules! searches {
    ($($name:ident = $search:expr;)*) => {
        #[natives]
        mod searches {
            $(#[native]
            fn $name(
                cx: &mut Context,
                this: Gc<Pattern>,
                #[named] string: Value,
                #[named] #[default(0)] pos: i64,
                #[named] #[default(Value::MAX_INT)] endpos: i64,
            ) -> Result<Option<Value>> {
                let search: fn(&mut Context, Searcher) -> Result<Option<Value>> = $search;
                Window::new(cx, this, string, pos, endpos).and_then(|window| search(cx, Searcher::new(this, window)))
            })*
        }
    };
}

searches! {
    r#match = |cx, mut searcher| next_match(cx, &mut searcher, Mode::Start);
    fullmatch = |cx, mut searcher| next_match(cx, &mut searcher, Mode::Whole);
    search = |cx, mut searcher| next_match(cx, &mut searcher, Mode::Search);
    findall = all_matches;
    finditer = |cx, searcher| Ok(Some(SCANNER.alloc(cx, searcher)));
    scanner = |cx, searcher| Ok(Some(SCANNER.alloc(cx, searcher)));
}

#[natives]
mod methods {
    #[native]
    fn sub(
        cx: &mut Context,
        this: Gc<Pattern>,
        #[named] repl: Value,
        #[named] string: Value,
        #[named]
        #[default(0)]
        count: i64,
    ) -> Result<Value> {
        Ok(substitute(cx, this, repl, string, count)?.0)
    }

    #[native]
    fn subn(
        cx: &mut Context,
        this: Gc<Pattern>,
        #[named] repl: Value,
        #[named] string: Value,
        #[named]
        #[default(0)]
        count: i64,
    ) -> Result<Value> {
        substitute(cx, this, repl, string, count).map(|(text, count)| new_tuple(cx, &[text, Value::int(count)]))
    }

    #[native]
    fn split(
        cx: &mut Context,
        this: Gc<Pattern>,
        #[named] string: Value,
        #[named]
        #[default(0)]
        maxsplit: i64,
    ) -> Result<Gc<List>> {
        let mut searcher = whole(cx, this, string)?;
        let (window, pieces, mut done, mut count) = (searcher.window, List::new(cx, list::LIST.shape(cx), &[]), 0, 0);
        while (maxsplit == 0 || count < maxsplit)
            && let Some(spans) = searcher.next(cx, Mode::Search)?
        {
            pieces.push(cx, window.like(cx, window.bytes(cx, done..spans.whole().start)));
            (1..=this.get(cx).groups)
                .for_each(|group| pieces.push(cx, piece(cx, &window, &spans, group).unwrap_or_default()));
            (done, count) = (spans.whole().end, count + 1);
            cx.poll()?;
        }
        pieces.push(cx, window.like(cx, window.bytes(cx, done..window.end)));
        Ok(pieces)
    }

    #[native(alias = "__deepcopy__")]
    fn __copy__(this: Value, _memo: Option<Value>) -> Value {
        this
    }

    #[native]
    fn __hash__(cx: &mut Context, this: Gc<Pattern>) -> Result<i64> {
        Ok(ops::hash(cx, this.get(cx).source)? ^ i64::from(this.get(cx).flags))
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Pattern>) -> Result<Value> {
        const NAMES: [(i32, &str); 8] = [
            (2, "IGNORECASE"),
            (4, "LOCALE"),
            (8, "MULTILINE"),
            (16, "DOTALL"),
            (32, "UNICODE"),
            (64, "VERBOSE"),
            (128, "DEBUG"),
            (256, "ASCII"),
        ];
        let Pattern { source, flags, .. } = *this.get(cx);
        let flags = if Str::of(cx, source).is_some() && flags & (4 | 32 | 256) == 32 { flags & !32 } else { flags };
        let named = NAMES.iter().filter(|(bit, _)| flags & bit != 0).map(|(_, name)| format!("re.{name}"));
        let shown: Vec<_> =
            named.chain(Some(flags & !0x1fe).filter(|&rest| rest != 0).map(|rest| format!("{rest:#x}"))).collect();
        let source: String = ops::repr(cx, source)?.get(cx).chars().take(200).collect();
        Ok(new_str(cx, &format!("re.compile({source}{}{})", if shown.is_empty() { "" } else { ", " }, shown.join("|"))))
    }

    #[native(getter)]
    fn pattern(cx: &Context, this: Gc<Pattern>) -> Value {
        this.get(cx).source
    }

    #[native(getter)]
    fn flags(cx: &Context, this: Gc<Pattern>) -> i32 {
        this.get(cx).flags
    }

    #[native(getter)]
    fn groups(cx: &Context, this: Gc<Pattern>) -> usize {
        this.get(cx).groups
    }

    #[native(getter)]
    fn groupindex(cx: &Context, this: Gc<Pattern>) -> Value {
        mappingproxy::new(cx, this.get(cx).numbers.into())
    }
}

#[natives]
mod scanner {
    #[native]
    fn r#match(cx: &mut Context, this: Gc<Searcher>) -> Result<Option<Value>> {
        scan(cx, this, Mode::Start)
    }

    #[native]
    fn search(cx: &mut Context, this: Gc<Searcher>) -> Result<Option<Value>> {
        scan(cx, this, Mode::Search)
    }

    #[native(getter)]
    fn pattern(cx: &Context, this: Gc<Searcher>) -> Gc<Pattern> {
        this.get(cx).pattern
    }
}
