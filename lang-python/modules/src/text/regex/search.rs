//! Finding one match after another.

use dlr_core::library::utf8;
use lang_python::objects::bytes::Bytes;
use lang_python::objects::str::{from_utf8, points};
use lang_python::prelude::*;

use super::code::{AT, Code, INFO};
use super::machine::{Goal, Machine, Marks, Outcome, UNSET};
use super::opening::Opening;
use super::pattern::Pattern;
use super::subject::Subject;

/// The work between two polls.
const FUEL: isize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Search,
    Start,
    Whole,
}

/// A string or a buffer, and the part of it to search. Positions are offsets in bytes.
#[derive(Clone, Copy, Trace)]
pub struct Window {
    pub object: Value,
    pub text: Gc<Text>,
    pub start: usize,
    pub end: usize,
}

impl Window {
    pub fn new(cx: &mut Context, pattern: Gc<Pattern>, object: Value, start: i64, end: i64) -> Result<Self> {
        let string = Str::of(cx, object);
        let text = match string {
            Some(string) => Some(string.0),
            None => Bytes::from_buffer(cx, object)?.map(|bytes| bytes.0),
        };
        let text = text.ok_or_else(|| {
            type_error(format!("expected string or bytes-like object, got '{}'", type_name(cx, object)))
        })?;
        match (pattern.get(cx).source, string) {
            (source, Some(_)) if Bytes::of(cx, source).is_some() => {
                return Err(type_error("cannot use a bytes pattern on a string-like object"));
            }
            (source, None) if Str::of(cx, source).is_some() => {
                return Err(type_error("cannot use a string pattern on a bytes-like object"));
            }
            _ => {}
        }
        let length = text.bytes(cx).len();
        let [start, end] = [start, end].map(|index| index.max(0) as usize).map(|index| {
            string.filter(|_| index > 0 && index < length).map_or(index.min(length), |it| it.offset(cx, index))
        });
        Ok(Self { object, text, start, end })
    }

    /// An offset as scripts count.
    pub fn index(&self, cx: &Context, offset: usize) -> usize {
        Str::of(cx, self.text.into()).map_or(offset, |string| string.index_at(cx, offset))
    }

    /// A `bytearray` may have become shorter since it was searched.
    pub fn bytes<'cx>(&self, cx: &'cx Context, range: std::ops::Range<usize>) -> &'cx [u8] {
        let bytes = self.text.bytes(cx);
        bytes.get(range.start..range.end.min(bytes.len())).unwrap_or_default()
    }

    /// A `str` or `bytes`, whichever suits.
    pub fn like(&self, cx: &Context, bytes: &[u8]) -> Value {
        if Str::of(cx, self.text.into()).is_some() { from_utf8(cx, bytes) } else { new_bytes(cx, bytes) }
    }
}

/// Where the whole match and each group start and end, and the group that closed last.
#[derive(Trace)]
pub struct Spans {
    whole: [usize; 2],
    #[trace(skip)]
    marks: Marks,
    pub last_group: usize,
}

impl Spans {
    pub fn get(&self, group: usize) -> Option<std::ops::Range<usize>> {
        let [start, end] = group.checked_sub(1).map_or(self.whole, |index| self.marks.as_chunks().0[index]);
        (start != UNSET && end != UNSET).then_some(start..end.max(start))
    }

    pub fn whole(&self) -> std::ops::Range<usize> {
        self.whole[0]..self.whole[1]
    }
}

#[derive(Clone, Copy, Trace)]
pub struct Searcher {
    pub pattern: Gc<Pattern>,
    pub window: Window,
    /// Where to go on from, until nothing more is found.
    at: Option<usize>,
    /// Whether the last match was empty.
    must_advance: bool,
}

/// The first position from `from` at which a match might start.
#[inline]
fn candidate(code: Code, pattern: &Pattern, subject: Subject, from: usize) -> Option<usize> {
    const SHORT_BYTES: usize = 16;
    if !pattern.prefix.is_empty() {
        return utf8::find(subject.bytes, &pattern.prefix, from);
    }
    if subject.bytes.len() > SHORT_BYTES
        && let Some(opening) = pattern.opening.get_or_init(|| Opening::of(code))
    {
        return opening.find(subject, from);
    }
    let start = code.start(0);
    let skipped = subject.bytes.get(from..)?.iter().position(|byte| start.allows(Some(byte)));
    skipped.map(|skipped| from + skipped).or_else(|| start.allows(None).then_some(subject.bytes.len()))
}

/// The text that every match starts with.
pub fn prefix_of(code: Code, is_text: bool) -> Vec<u8> {
    const HAS_PREFIX: u32 = 1;
    let length = if code.word(0) == INFO && code.word(2) & HAS_PREFIX != 0 { code.word(5) as usize } else { 0 };
    let prefix = code.words.iter().skip(7).take(length).copied();
    if is_text { points::encode(prefix) } else { prefix.map(|point| point as u8).collect() }
}

impl Searcher {
    pub fn new(pattern: Gc<Pattern>, window: Window) -> Self {
        Self { pattern, window, at: Some(window.start), must_advance: false }
    }

    pub fn next(&mut self, cx: &mut Context, mode: Mode) -> Result<Option<Spans>> {
        let Some(first) = self.at.take().filter(|&at| at <= self.window.end) else { return Ok(None) };
        let (mut machine, mut start, mut is_paused) = (Machine::default(), first, false);
        machine.marks = smallvec::smallvec![UNSET; 2 * self.pattern.get(cx).groups];
        machine.fuel = FUEL;
        loop {
            let pattern @ Pattern { code, starts, .. } = self.pattern.get(cx);
            let (code, text) = (Code { words: code, starts }, self.window.text);
            let bytes = text.bytes(cx).get(..self.window.end).ok_or_else(|| {
                errors::BUFFER_ERROR.error(cx, "the object was made smaller while it was being searched")
            })?;
            let subject = Subject { bytes, is_wide: !text.is_ascii(cx) && Str::of(cx, text.into()).is_some() };
            let body = if code.word(0) == INFO { code.target(1) } else { 0 };
            let is_anchored = mode != Mode::Search || code.word(body) == AT && matches!(code.word(body + 1), 0 | 2);
            loop {
                if !is_anchored && !std::mem::take(&mut is_paused) {
                    let Some(next) = candidate(code, pattern, subject, start) else { return Ok(None) };
                    start = next;
                }
                match machine.run(
                    code,
                    subject,
                    Goal {
                        body,
                        start,
                        must_advance: self.must_advance && start == first,
                        must_finish: mode == Mode::Whole,
                    },
                ) {
                    Outcome::Paused => break,
                    Outcome::Matched(end) => {
                        (self.at, self.must_advance) = (Some(end), end == start);
                        return Ok(Some(Spans {
                            whole: [start, end.max(start)],
                            marks: machine.marks,
                            last_group: machine.last_group,
                        }));
                    }
                    Outcome::Failed => match subject.next(start) {
                        Some((_, next)) if !is_anchored => start = next,
                        _ => return Ok(None),
                    },
                }
            }
            (machine.fuel, is_paused) = (FUEL, true);
            cx.reserve(machine.size())?;
            cx.poll()?;
        }
    }
}
