//! Regexp.

pub mod engine;
pub mod match_data;
mod translate;

use std::cell::OnceCell;

use dlr_core::{Encoding, Trace};

use self::engine::{Captures, Flags, Regex, Search, TimeLimit};
use self::match_data::MatchData;
use self::translate::{Translation, translate};
use super::encoding::scheme::Scheme;
use super::encoding::{Described, EncodingObject, US_ASCII};
use super::string::characters::{Characters, check_valid};
use super::string::searching::offset_of;
use crate::model::module::instance_shape;
use crate::prelude::*;
use crate::support::convert::{to_str, try_str};

/// An interpolated literal is compiled each time that it is evaluated, unless it is among these.
pub type RecentPatterns = dlr_core::FastMap<(Vec<u8>, i64, Encoding), Regex>;

const MAX_RECENT_PATTERNS: usize = 64;
const MAX_RECENT_PATTERN_BYTES: usize = 1024;

const EXTENDED: i64 = 2;
pub const FIXED_ENCODING: i64 = 16;
pub const NO_ENCODING: i64 = 32;

#[derive(Clone, Trace)]
pub struct Regexp {
    pub source: Gc<Text>,
    pub options: i64,
    #[trace(skip)]
    pub encoding: Encoding,
    pub program: Regex,
    /// For a subject that is not UTF-8, if the pattern suits any encoding.
    #[trace(skip)]
    bytewise: OnceCell<Regex>,
}

fn regexp_error(cx: &Context, source: Str, problem: &str) -> Error {
    Builtin::RegexpError.error(cx, format!("{problem}: /{}/", source.to_string_lossy(cx)))
}

fn translated(cx: &Context, source: Str, options: i64) -> Result<Translation> {
    translate(source.bytes(cx), options & EXTENDED != 0).map_err(|problem| regexp_error(cx, source, problem))
}

fn compile(cx: &Context, source: Str, pattern: Vec<u8>, options: i64, encoding: Encoding) -> Result<Regex> {
    let flags = [(Flags::IGNORECASE, 1), (Flags::EXTEND, EXTENDED), (Flags::MULTILINE, 4)];
    let flags = flags.into_iter().filter(|(_, bit)| options & bit != 0).fold(Flags::NONE, |all, (flag, _)| all | flag);
    let (key, mut recent) = ((pattern, options, encoding), state(cx).recent_patterns.borrow_mut());
    if let Some(known) = recent.get(&key) {
        return Ok(known.clone());
    }
    if recent.len() == MAX_RECENT_PATTERNS {
        recent.clear();
    }
    let program = Regex::new(cx, &key.0, flags, encoding)?.map_err(|problem| regexp_error(cx, source, &problem))?;
    if key.0.len() <= MAX_RECENT_PATTERN_BYTES {
        recent.insert(key, program.clone());
    }
    Ok(program)
}

/// The only encoding that a pattern can match, if it has one.
fn fixed_encoding(cx: &Context, source: Str, options: i64, translation: &Translation) -> Result<Option<Encoding>> {
    let own = source.encoding(cx);
    let problem = match () {
        _ if own.is_dummy() => "can't make regexp with dummy encoding",
        _ if check_valid(cx, source).is_err() => "invalid multibyte character",
        _ if options & NO_ENCODING != 0 && !source.is_ascii(cx) && own != Encoding::BINARY => {
            "/.../n has a non escaped non ASCII character in non ASCII-8BIT script"
        }
        _ if !source.is_ascii(cx) => return Ok(Some(own)),
        _ if translation.needs_unicode => return Ok(Some(Encoding::UTF8)),
        _ if translation.has_high_bytes && (own == US_ASCII || options & NO_ENCODING != 0) => {
            return Ok(Some(Encoding::BINARY));
        }
        _ => return Ok((translation.has_high_bytes || options & FIXED_ENCODING != 0).then_some(own)),
    };
    Err(regexp_error(cx, source, problem))
}

impl Regexp {
    pub fn new(cx: &Context, class: Gc<Module>, source: Str, options: i64) -> Result<Gc<Self>> {
        let translation = translated(cx, source, options)?;
        let fixed = fixed_encoding(cx, source, options, &translation)?;
        let options = options & (7 | NO_ENCODING) | if fixed.is_some() { FIXED_ENCODING } else { 0 };
        let is_unicode = fixed.is_none_or(|fixed| fixed.scheme() == Scheme::Utf8);
        let reading = if is_unicode { Encoding::UTF8 } else { Encoding::BINARY };
        let (program, encoding) =
            (compile(cx, source, translation.pattern, options, reading)?, fixed.unwrap_or(US_ASCII));
        let source = Str::frozen(cx, encoding, source.bytes(cx)).0;
        Ok(cx.alloc(instance_shape(cx, class), Self { source, options, encoding, program, bytewise: OnceCell::new() }))
    }

    /// One that matches `text` literally.
    pub fn literally(cx: &Context, text: Str) -> Result<Gc<Self>> {
        Self::new(cx, Builtin::Regexp.module(cx), escape(cx, text)?, 0)
    }

    pub fn program_for(cx: &Context, regexp: Gc<Self>, subject: Str) -> Result<Regex> {
        let mut program = Self::program_in_encoding_of(cx, regexp, subject)?;
        program.time_limit = regexp.get(cx).program.time_limit.or(state(cx).regexp_time_limit.get());
        Ok(program)
    }

    fn program_in_encoding_of(cx: &Context, regexp: Gc<Self>, subject: Str) -> Result<Regex> {
        let Self { source, options, encoding, ref program, ref bytewise } = *regexp.get(cx);
        if subject.is_ascii(cx) && encoding.extends_ascii() {
            return Ok(program.clone());
        }
        check_valid(cx, subject)?;
        let (theirs, is_fixed) = (subject.encoding(cx), options & FIXED_ENCODING != 0);
        if theirs != encoding && (is_fixed || !theirs.extends_ascii()) {
            let [own, theirs] = [encoding, theirs].map(Described::label);
            let message = format!("incompatible encoding regexp match ({own} regexp with {theirs} string)");
            return Err(Builtin::CompatibilityError.error(cx, message));
        }
        if is_fixed || theirs.scheme() == Scheme::Utf8 {
            return Ok(program.clone());
        }
        if let Some(known) = bytewise.get() {
            return Ok(known.clone());
        }
        let made = compile(cx, Str(source), translated(cx, Str(source), options)?.pattern, options, Encoding::BINARY)?;
        Ok(bytewise.get_or_init(|| made).clone())
    }

    /// Searches from the byte `at`, and leaves `$~` alone.
    pub fn search(cx: &mut Context, regexp: Gc<Self>, text: Str, at: usize, how: Search) -> Result<Option<Captures>> {
        Self::program_for(cx, regexp, text)?.search(cx, text.0, at, how)
    }
}

fn escape(cx: &Context, text: Str) -> Result<Str> {
    let (characters, mut escaped) = (Characters::of(cx, text.0), Vec::with_capacity(text.bytes(cx).len() + 16));
    for character in characters.iter() {
        cx.check_stop()?;
        match *character {
            [byte @ b'\t'..=b'\r'] => escaped.extend([b'\\', b"tnvfr"[usize::from(byte - b'\t')]]),
            [byte] if b"[]{}()|-*.\\?+^$# ".contains(&byte) => escaped.extend([b'\\', byte]),
            _ => escaped.extend(character),
        }
    }
    Ok(if text.is_ascii(cx) { ascii(cx, escaped) } else { text.derived(cx, &escaped) })
}

/// Leaves `found` for the caller's `$~`.
pub fn record(cx: &mut Context, found: Option<Gc<MatchData>>) {
    state(cx).pending_match(cx).get_mut(cx).value = found.map_or(Value::NIL, Into::into);
}

pub fn search_and_record(
    cx: &mut Context,
    regexp: Gc<Regexp>,
    text: Str,
    at: usize,
    how: Search,
) -> Result<Option<Gc<MatchData>>> {
    let captures = Regexp::search(cx, regexp, text, at, how)?;
    let found = captures.map(|captures| MatchData::new(cx, regexp.into(), text.snapshot(cx), captures));
    record(cx, found);
    Ok(found)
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

fn time_limit(seconds: OrNil<f64>) -> Option<TimeLimit> {
    let duration = std::time::Duration::try_from_secs_f64(seconds.0?).ok()?;
    Some(TimeLimit { duration, error: |cx| Builtin::RegexpTimeoutError.error(cx, "regexp match timeout") })
}

#[natives]
pub mod methods {
    #[native(singleton)]
    fn __limit_all(cx: &Context, _this: Value, seconds: OrNil<f64>) {
        state(cx).regexp_time_limit.set(time_limit(seconds));
    }

    #[native]
    fn __limit(cx: &mut Context, this: Gc<Regexp>, seconds: OrNil<f64>) {
        this.get_mut(cx).program.time_limit = time_limit(seconds);
    }
    #[native(singleton)]
    fn __compile(cx: &Context, class: Gc<Module>, source: Str, options: i64) -> Result<Gc<Regexp>> {
        Regexp::new(cx, class, source, options)
    }

    #[native(singleton, name = "escape", alias = "quote")]
    fn escape_text(cx: &mut Context, _this: Value, text: Value) -> Result<Str> {
        let text = if is_symbol(cx, text) { to_s(cx, text) } else { to_str(cx, text) }?;
        escape(cx, text)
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
    fn encoding(cx: &Context, this: Gc<Regexp>) -> EncodingObject {
        EncodingObject(this.get(cx).encoding)
    }

    #[native]
    fn names(cx: &Context, this: Gc<Regexp>) -> Array {
        Array::collect(cx, this.get(cx).program.names().iter().map(|(name, _)| string(cx, name)))
    }

    #[native]
    fn named_captures(cx: &mut Context, this: Gc<Regexp>) -> Result<Hash> {
        let table = Hash::new(cx);
        for (name, groups) in this.get(cx).program.clone().names() {
            let groups = Array::collect(cx, groups.iter().map(|&group| group as i32));
            table.store(cx, string(cx, name).into(), groups.into())?;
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
        Ok(Regexp::search(cx, this, text, at, Search::Forward)?.is_some())
    }

    #[native(name = "=~")]
    fn position(cx: &mut Context, this: Gc<Regexp>, text: Value) -> Result<Option<usize>> {
        let found = find(cx, this, text, 0, Block(None))?.downcast::<MatchData>(cx).map(|found| found.get(cx));
        Ok(found.map(|found| Characters::of(cx, found.text).index_of(found.whole().start)))
    }

    /// For a scanner: the match at or after the byte `offset`, as the bytes at which each group starts and ends. Unless
    /// `sees_start`, the text is taken to start there.
    #[native]
    fn __scan(
        cx: &mut Context,
        this: Gc<Regexp>,
        text: Str,
        offset: usize,
        is_anchored: bool,
        sees_start: bool,
    ) -> Result<Option<Array>> {
        let (program, how) =
            (Regexp::program_for(cx, this, text)?, if is_anchored { Search::Anchored } else { Search::Forward });
        let start = if sees_start { 0 } else { offset };
        let Some(captures) = program.search_from(cx, text.0, start, offset..usize::MAX, how)? else { return Ok(None) };
        let bound = |index: usize| captures[index / 2].as_ref().map(|span| [span.start, span.end][index % 2]);
        let bound = |index| bound(index).map_or(Value::NIL, |at| Value::int(at as i64));
        Ok(Some(Array(List::from_fn(cx, Builtin::Array.shape(cx), captures.len() * 2, bound))))
    }

    #[native(name = "===")]
    fn accepts(cx: &mut Context, this: Gc<Regexp>, value: Value) -> Result<bool> {
        let text = if value.is::<Text>(cx) { value } else { try_str(cx, value)?.map_or(Value::NIL, Into::into) };
        Ok(find(cx, this, text, 0, Block(None))?.is_truthy())
    }
}
