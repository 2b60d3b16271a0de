//! Compiled patterns and searches, over the `ferroni` engine.
//!
//! The engine cannot pause, and only counts how often it backtracks. So a search first gets an allowance that it is
//! sure to spend within milliseconds. One that needs more runs a second form of the pattern, with checkpoints.

mod barriers;
mod checkpoints;
mod program;

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;
use std::time::{Duration, Instant};

use dlr_core::{Context, Encoding, Error, FaultKind, Gc, Result, Text, Trace, Tracer};
use ferroni::error::RegexError;
/// The engine's flags. `MULTILINE` lets `.` match a newline; `CAPTURE_GROUP` numbers plain groups beside named ones.
pub use ferroni::oniguruma::OnigOptionType as Flags;
use ferroni::oniguruma::{ONIG_MISMATCH, OnigRegion};
use ferroni::regexec;

use self::program::Program;

/// How many bytes a search without checkpoints may look at. Each time that it backtracks, it may look at them all.
const UNCHECKED_BYTES: usize = 1 << 23;
/// How often a search with checkpoints may backtrack before its first poll.
const FIRST_RETRY_LIMIT: u64 = 1 << 20;
/// How far the engine's own stack may grow before the memory limit is asked, and at most.
const STACK_ENTRIES: Range<u32> = 1 << 16..1 << 23;
const STACK_ENTRY_BYTES: usize = 48;

/// A compiled pattern. Cloning one is cheap, and a heap object can hold it.
#[derive(Clone)]
pub struct Regex {
    program: Rc<Program>,
    /// How long one search may take.
    pub time_limit: Option<TimeLimit>,
}

/// When a search gives up, and how.
#[derive(Clone, Copy)]
pub struct TimeLimit {
    /// Counted from the search's first poll, so that a quick one never reads the clock.
    pub duration: Duration,
    /// Makes the error that the search ends with.
    pub error: fn(&Context) -> Error,
}

/// Where a match may start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// At or after the offset.
    Forward,
    /// At or before the offset.
    Backward,
    /// At the offset.
    Anchored,
}

/// The byte ranges of a match: the whole of it, then each group, or `None` for one that took no part.
pub type Captures = smallvec::SmallVec<[Option<Range<usize>>; 3]>;

thread_local! {
    /// Where the engine wrote its last match, kept so that the next search need not allocate.
    static SPARE_REGION: Cell<Option<OnigRegion>> = const { Cell::new(None) };
}

impl Regex {
    /// Compiles `pattern` for texts in `encoding`; any but UTF-8 is matched byte by byte. The inner error is a message.
    pub fn new(cx: &Context, pattern: &[u8], flags: Flags, encoding: Encoding) -> Result<Result<Self, String>> {
        Ok(Program::new(cx, pattern, flags, encoding)?
            .map(|program| Self { program: program.into(), time_limit: None }))
    }

    /// The number of groups, not counting the whole match.
    pub fn group_count(&self) -> usize {
        regexec::onig_number_of_captures(&self.program.plain) as usize
    }

    /// Each group name with the numbers of its groups, in order of first appearance.
    pub fn names(&self) -> &[(String, Vec<usize>)] {
        &self.program.names
    }

    /// Searches `text` from the byte offset `at`. Anchors and look-behind see the whole text.
    pub fn search(&self, cx: &mut Context, text: Gc<Text>, at: usize, how: Search) -> Result<Option<Captures>> {
        self.search_from(cx, text, 0, at..usize::MAX, how)
    }

    /// As [`Regex::search`] from `range.start`, as if the text began at `origin` and stopped at `range.end`.
    #[inline]
    pub fn search_from(
        &self,
        cx: &mut Context,
        text: Gc<Text>,
        origin: usize,
        mut range: Range<usize>,
        how: Search,
    ) -> Result<Option<Captures>> {
        while let bytes = &text.bytes(cx)[..range.end.min(text.bytes(cx).len())]
            && bytes.len() > range.start + barriers::PIECE_BYTES.end
            && how != Search::Backward
            && let Some((barrier, end)) =
                self.program.barriers(cx)?.and_then(|barriers| barriers.piece(bytes, range.start))
        {
            let found = self.search_at_once(cx, text, origin, range.start..end, how)?;
            let is_before_barrier = |found: &Captures| found[0].as_ref().is_some_and(|whole| whole.start <= barrier);
            if how == Search::Anchored || found.as_ref().is_some_and(is_before_barrier) {
                return Ok(found);
            }
            range.start = barrier + 1;
            cx.check_stop()?;
        }
        self.search_at_once(cx, text, origin, range, how)
    }

    /// A checkpoint can only end a search. So for green threads and time limits, a long search is abandoned for a poll
    /// and started again with twice the allowance.
    fn search_at_once(
        &self,
        cx: &mut Context,
        text: Gc<Text>,
        origin: usize,
        range: Range<usize>,
        how: Search,
    ) -> Result<Option<Captures>> {
        let mut limits = regexec::onig_new_match_param();
        let seen = range.end.min(text.bytes(cx).len()).saturating_sub(if self.program.looks_behind {
            origin
        } else {
            range.start
        });
        let scans = UNCHECKED_BYTES / (seen + self.program.step_bytes());
        let mut is_checked = scans < 2 || self.program.may_rescan;
        limits.retry_limit_in_search = if is_checked { FIRST_RETRY_LIMIT } else { scans as u64 };
        (limits.retry_limit_in_match, limits.match_stack_limit) = (0, STACK_ENTRIES.start);
        limits.progress_callout = Some(checkpoints::pass);
        let mut first_poll = None;
        loop {
            let (bytes, region, flags) = (text.bytes(cx), Some(SPARE_REGION.take().unwrap_or_default()), Flags::NONE);
            let (at, end) = (range.start, range.end.min(bytes.len()));
            if at > end {
                return Ok(None);
            }
            let (bytes, at, end) = (&bytes[origin..], at - origin, end - origin);
            if i32::try_from(end).is_err() {
                return Err(FaultKind::Overflow.error("a regular expression cannot search more than 2 GiB"));
            }
            let program = if is_checked { self.program.checked(cx)? } else { &self.program.plain };
            let (status, region) = match how {
                Search::Anchored if let Some(anchored) = self.program.anchored(cx)?.filter(|_| !is_checked) => {
                    regexec::onig_search_with_param(anchored, bytes, end, at, end, region, flags, &limits)
                }
                Search::Anchored => regexec::onig_match_with_param(program, bytes, end, at, region, flags, &limits),
                Search::Forward => {
                    regexec::onig_search_with_param(program, bytes, end, at, end, region, flags, &limits)
                }
                Search::Backward => return self.search_backward(cx, text, origin, range),
            };
            let found = region.as_ref().filter(|_| status >= 0).map(|region| self.captures(region, origin));
            SPARE_REGION.set(region);
            match status {
                0.. | ONIG_MISMATCH => return Ok(found),
                _ => match RegexError::from(status) {
                    RegexError::RetryLimitInSearchOver if !is_checked => {
                        (is_checked, limits.retry_limit_in_search) = (true, FIRST_RETRY_LIMIT);
                        continue;
                    }
                    RegexError::RetryLimitInSearchOver => limits.retry_limit_in_search *= 2,
                    RegexError::MatchStackLimitOver if limits.match_stack_limit < STACK_ENTRIES.end => {
                        limits.match_stack_limit *= 2;
                        cx.reserve(limits.match_stack_limit as usize * STACK_ENTRY_BYTES)?;
                    }
                    error => {
                        cx.check_stop()?;
                        return Err(FaultKind::Runtime.error(format!("regular expression failed: {error}")));
                    }
                },
            }
            if let Some(limit) = self.time_limit
                && first_poll.get_or_insert_with(Instant::now).elapsed() > limit.duration
            {
                return Err((limit.error)(cx));
            }
            cx.poll()?;
        }
    }

    /// The engine's own backward search finds no match that ends far past its start.
    fn search_backward(
        &self,
        cx: &mut Context,
        text: Gc<Text>,
        origin: usize,
        range: Range<usize>,
    ) -> Result<Option<Captures>> {
        let is_utf8 = text.encoding(cx) == Encoding::UTF8;
        for at in (origin..=range.start).rev() {
            let is_inside_character = is_utf8 && text.bytes(cx).get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
            if !is_inside_character
                && let Some(captures) = self.search_from(cx, text, origin, at..range.end, Search::Anchored)?
            {
                return Ok(Some(captures));
            }
            cx.check_stop()?;
        }
        Ok(None)
    }

    fn captures(&self, region: &OnigRegion, origin: usize) -> Captures {
        let bounds = region.beg.iter().zip(&region.end).take(self.group_count() + 1);
        bounds
            .map(|(&start, &end)| (start >= 0).then(|| origin + start.min(end) as usize..origin + end as usize))
            .collect()
    }
}

impl Trace for Regex {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.count_bytes(self.program.bytes);
    }
}

#[cfg(test)]
mod tests;
