//! Regexp.

pub mod match_data;
mod translate;

use std::cell::OnceCell;

use dlr_core::library::regex::{Flags, Regex, Search};
use dlr_core::{Encoding, Trace};

use self::match_data::MatchData;
use super::string::characters::{Characters, invalid_bytes};
use super::string::searching::offset_of;
use crate::model::module::{class_name, instance_shape};
use crate::prelude::*;
use crate::support::convert::{to_str, try_str};

/// A String pattern or an interpolated literal is compiled each time that it is used, unless it is among these.
pub type RecentPatterns = dlr_core::FastMap<(Vec<u8>, i64, Encoding), Regex>;
const MAX_RECENT_PATTERNS: usize = 64;
const MAX_RECENT_PATTERN_BYTES: usize = 256;

#[derive(Clone, Trace)]
pub struct Regexp {
    source: Gc<Text>,
    options: i64,
    pub program: Regex,
    /// For subjects that are not UTF-8.
    #[trace(skip)]
    bytewise: OnceCell<Regex>,
}

fn compile(cx: &Context, source: Gc<Text>, options: i64, encoding: Encoding) -> Result<Regex> {
    let chosen = [Flags::IGNORECASE, Flags::EXTEND, Flags::MULTILINE]
        .into_iter()
        .zip([1, 2, 4])
        .filter(|(_, bit)| options & bit != 0);
    let flags = chosen.fold(Flags::NONE, |flags, (flag, _)| flags | flag);
    let key = (source.bytes(cx).to_vec(), options, encoding);
    let mut recent = state(cx).recent_patterns.borrow_mut();
    if let Some(known) = recent.get(&key) {
        return Ok(known.clone());
    }
    if recent.len() == MAX_RECENT_PATTERNS {
        recent.clear();
    }
    Regex::new(&translate::translate(&key.0), flags, encoding)
        .inspect(|made| recent.extend((key.0.len() <= MAX_RECENT_PATTERN_BYTES).then(|| (key, made.clone()))))
        .map_err(|problem| Builtin::RegexpError.error(cx, format!("{problem}: /{}/", source.to_string_lossy(cx))))
}

impl Regexp {
    pub fn new(cx: &Context, class: Gc<Module>, source: Str, options: i64) -> Result<Gc<Self>> {
        let source = snapshot(cx, source).0;
        let program = compile(cx, source, options, Encoding::UTF8)
            .or_else(|error| compile(cx, source, options, Encoding::BINARY).map_err(|_| error))?;
        Ok(cx.alloc(instance_shape(cx, class), Self { source, options, program, bytewise: OnceCell::new() }))
    }

    pub fn program_for(cx: &Context, regexp: Gc<Self>, subject: Str) -> Result<Regex> {
        let Self { source, options, program, bytewise } = regexp.get(cx);
        if subject.is_ascii(cx) || subject.encoding(cx) == Encoding::UTF8 {
            return subject.as_str(cx).map(|_| program.clone()).ok_or_else(|| invalid_bytes(cx));
        }
        if let Some(known) = bytewise.get() {
            return Ok(known.clone());
        }
        compile(cx, *source, *options, Encoding::BINARY).map(|made| bytewise.get_or_init(|| made).clone())
    }
}

/// `text` as it is now, safe from changes.
pub fn snapshot(cx: &Context, text: Str) -> Str {
    if text.shape().is_frozen(cx) { text } else { Str::frozen(cx, text.encoding(cx), text.bytes(cx)) }
}

fn escape(text: &[u8]) -> Vec<u8> {
    let escape = |&byte: &u8| match byte {
        b'\t'..=b'\r' => vec![b'\\', b"tnvfr"[usize::from(byte - b'\t')]],
        _ if b"[]{}()|-*.\\?+^$# ".contains(&byte) => vec![b'\\', byte],
        _ => vec![byte],
    };
    text.iter().flat_map(escape).collect()
}

/// A Regexp, or one that matches a String literally.
pub fn as_pattern(cx: &mut Context, pattern: Value) -> Result<Gc<Regexp>> {
    if let Some(regexp) = pattern.downcast(cx) {
        return Ok(regexp);
    }
    let text = try_str(cx, pattern)?;
    let text = text
        .ok_or_else(|| type_error(cx, format!("wrong argument type {} (expected Regexp)", class_name(cx, pattern))))?;
    Regexp::new(cx, Builtin::Regexp.module(cx), text.derived(cx, &escape(text.bytes(cx))), 0)
}

/// Leaves `found` for the caller's `$~`.
pub fn record(cx: &mut Context, found: Option<Gc<MatchData>>) {
    state(cx).pending_match(cx).get_mut(cx).value = found.map_or(Value::NIL, Into::into);
}

fn search(cx: &mut Context, regexp: Gc<Regexp>, text: Str, at: usize, how: Search) -> Result<Option<Gc<MatchData>>> {
    let captures = Regexp::program_for(cx, regexp, text)?.search(cx, text.0, at, how)?;
    Ok(captures.map(|captures| MatchData::new(cx, regexp, snapshot(cx, text), captures)))
}

pub fn search_and_record(
    cx: &mut Context,
    regexp: Gc<Regexp>,
    text: Str,
    at: usize,
    how: Search,
) -> Result<Option<Gc<MatchData>>> {
    search(cx, regexp, text, at, how).inspect(|&found| record(cx, found))
}

pub fn match_and_record(cx: &mut Context, regexp: Gc<Regexp>, text: Str, at: usize) -> Result<Option<Gc<MatchData>>> {
    search_and_record(cx, regexp, text, at, Search::Forward)
}

/// The text of a String or Symbol, and the offset of its character `start`. `None` for nil.
fn subject(cx: &mut Context, value: Value, start: i64) -> Result<Option<(Str, usize)>> {
    let text = match value {
        Value::NIL => return Ok(None),
        _ if is_symbol(cx, value) => to_s(cx, value)?,
        _ => to_str(cx, value)?,
    };
    Ok(offset_of(cx, text, start).map(|at| (text, at)))
}

#[natives]
pub mod methods {
    #[native(singleton)]
    fn __compile(cx: &Context, class: Gc<Module>, source: Str, options: i64) -> Result<Gc<Regexp>> {
        Regexp::new(cx, class, source, options)
    }

    #[native(singleton, name = "escape", alias = "quote")]
    fn escape_text(cx: &Context, _this: Value, text: Gc<Text>) -> Str {
        Str(text).derived(cx, &escape(text.bytes(cx)))
    }

    #[native]
    fn source(cx: &Context, this: Gc<Regexp>) -> Gc<Text> {
        this.get(cx).source
    }

    #[native]
    fn options(cx: &Context, this: Gc<Regexp>) -> i64 {
        this.get(cx).options
    }

    #[native]
    fn named_captures(cx: &mut Context, this: Gc<Regexp>) -> Result<Hash> {
        let table = Hash::new(cx);
        for (name, groups) in this.get(cx).program.names() {
            table.store(
                cx,
                string(cx, name).into(),
                Array::collect(cx, groups.iter().map(|&group| group as i32)).into(),
            )?;
        }
        Ok(table)
    }

    #[native(name = "match")]
    fn find(cx: &mut Context, this: Gc<Regexp>, text: Value, #[default(0)] start: i64, block: Block) -> Result<Value> {
        record(cx, None);
        let Some((text, at)) = subject(cx, text, start)? else { return Ok(Value::NIL) };
        match (match_and_record(cx, this, text, at)?, block.0) {
            (Some(found), Some(block)) => yield_values(cx, block, &[found.into()]),
            (found, _) => Ok(found.map_or(Value::NIL, Into::into)),
        }
    }

    #[native(name = "match?")]
    fn is_match(cx: &mut Context, this: Gc<Regexp>, text: Value, #[default(0)] start: i64) -> Result<bool> {
        let Some((text, at)) = subject(cx, text, start)? else { return Ok(false) };
        Ok(Regexp::program_for(cx, this, text)?.search(cx, text.0, at, Search::Forward)?.is_some())
    }

    #[native(name = "=~")]
    fn position(cx: &mut Context, this: Gc<Regexp>, text: Value) -> Result<Option<usize>> {
        let found = find(cx, this, text, 0, Block(None))?.downcast::<MatchData>(cx).map(|found| found.get(cx));
        Ok(found.map(|found| Characters::of(cx, found.text).index_of(found.whole().start)))
    }

    #[native(name = "===")]
    fn accepts(cx: &mut Context, this: Gc<Regexp>, value: Value) -> Result<bool> {
        let text = if value.is::<Text>(cx) { value } else { Value::NIL };
        Ok(find(cx, this, text, 0, Block(None))?.is_truthy())
    }

    /// Matches at or after the byte `offset`, for scanners. It leaves `$~` alone, and does not copy a frozen `text`.
    #[native]
    fn __match_bytes(
        cx: &mut Context,
        this: Gc<Regexp>,
        text: Str,
        offset: usize,
        is_anchored: bool,
    ) -> Result<Option<Gc<MatchData>>> {
        search(cx, this, text, offset, if is_anchored { Search::Anchored } else { Search::Forward })
    }
}
