//! Regular expressions, over the `ferroni` engine. Each language translates its own patterns first.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ferroni::encodings::ascii::ONIG_ENCODING_ASCII;
use ferroni::encodings::utf8::ONIG_ENCODING_UTF8;
use ferroni::error::RegexError;
/// The engine's flags. `MULTILINE` lets `.` match a newline; `CAPTURE_GROUP` numbers plain groups beside named ones.
pub use ferroni::oniguruma::OnigOptionType as Flags;
use ferroni::oniguruma::{ONIG_MISMATCH, OnigRegion, RegexType};
use ferroni::regenc::OnigEncoding;
use ferroni::{regcomp, regexec, regsyntax};

use crate::{Context, Encoding, Error, FaultKind, Gc, Result, Text, Trace, Tracer};

/// How often a search may backtrack before its first poll.
const FIRST_RETRY_LIMIT: u64 = 1 << 20;
/// Each of those may scan the whole text, so a long text has fewer: this many bytes' worth.
const FIRST_SCAN_BYTES: u64 = 1 << 29;
/// Keeps the engine's own stack, which the heap's limit does not cover, to a few hundred megabytes.
const MAX_STACK_ENTRIES: u32 = 1 << 23;
/// Roughly what a compiled pattern takes, for the collector's accounts.
const TYPICAL_BYTES: usize = 2048;

/// A compiled pattern in Oniguruma's syntax, as Ruby has it. Cloning one is cheap, and a heap object can hold it.
#[derive(Clone)]
pub struct Regex {
    program: Arc<RegexType>,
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
pub type Captures = Vec<Option<Range<usize>>>;

impl Regex {
    /// Compiles `pattern` for texts in `encoding`; any but UTF-8 is matched byte by byte. The error is a message.
    pub fn new(pattern: &[u8], flags: Flags, encoding: Encoding) -> Result<Self, String> {
        let encoding: OnigEncoding =
            if encoding == Encoding::UTF8 { &ONIG_ENCODING_UTF8 } else { &ONIG_ENCODING_ASCII };
        match regcomp::onig_new(pattern, flags, encoding, &regsyntax::OnigSyntaxRuby) {
            Ok(program) => Ok(Self { program: program.into(), time_limit: None }),
            Err(RegexError::Syntax { message, .. }) => Err(message),
            Err(error) => Err(error.to_string()),
        }
    }

    /// The number of groups, not counting the whole match.
    pub fn group_count(&self) -> usize {
        regexec::onig_number_of_captures(&self.program) as usize
    }

    /// Each group name with the numbers of its groups, in order of first appearance.
    pub fn names(&self) -> Vec<(String, Vec<usize>)> {
        let mut names = Vec::<(String, Vec<usize>)>::new();
        regexec::onig_foreach_name(&self.program, |name, groups| {
            names.push((String::from_utf8_lossy(name).into(), groups.iter().map(|&group| group as usize).collect()));
            0
        });
        names.sort_by_key(|(_, groups)| groups.first().copied());
        names
    }

    /// Searches `text` from the byte offset `at`. Anchors and look-behind see the whole text.
    pub fn search(&self, cx: &mut Context, text: Gc<Text>, at: usize, how: Search) -> Result<Option<Captures>> {
        self.search_within(cx, text, at..usize::MAX, how)
    }

    /// As [`Regex::search`] from `range.start`, as if the text stopped at `range.end`.
    pub fn search_within(
        &self,
        cx: &mut Context,
        text: Gc<Text>,
        range: Range<usize>,
        how: Search,
    ) -> Result<Option<Captures>> {
        self.search_from(cx, text, 0, range, how)
    }

    /// As [`Regex::search_within`], as if the text began at `origin`, which is not past `range.start`.
    ///
    /// The engine cannot pause, so a long search is abandoned for a poll and started again with twice the allowance.
    pub fn search_from(
        &self,
        cx: &mut Context,
        text: Gc<Text>,
        origin: usize,
        range: Range<usize>,
        how: Search,
    ) -> Result<Option<Captures>> {
        let mut limits = regexec::onig_new_match_param();
        let scans = FIRST_SCAN_BYTES / (text.bytes(cx).len() as u64 + 1);
        (limits.retry_limit_in_match, limits.retry_limit_in_search) = (0, scans.clamp(256, FIRST_RETRY_LIMIT));
        limits.match_stack_limit = MAX_STACK_ENTRIES;
        let mut first_poll = None;
        loop {
            let (bytes, region, flags) = (text.bytes(cx), Some(OnigRegion::new()), Flags::NONE);
            let (at, end) = (range.start, range.end.min(bytes.len()));
            if at > end {
                return Ok(None);
            }
            let (bytes, at, end) = (&bytes[origin..], at - origin, end - origin);
            if i32::try_from(end).is_err() {
                return Err(FaultKind::Overflow.error("a regular expression cannot search more than 2 GiB"));
            }
            let (status, region) = match how {
                Search::Anchored => {
                    regexec::onig_match_with_param(&self.program, bytes, end, at, region, flags, &limits)
                }
                Search::Forward => {
                    regexec::onig_search_with_param(&self.program, bytes, end, at, end, region, flags, &limits)
                }
                Search::Backward => return self.search_backward(cx, text, origin, range),
            };
            match status {
                0.. => return Ok(region.map(|region| self.captures(&region, origin))),
                ONIG_MISMATCH => return Ok(None),
                _ => match RegexError::from(status) {
                    RegexError::RetryLimitInSearchOver => limits.retry_limit_in_search *= 2,
                    error => return Err(FaultKind::Runtime.error(format!("regular expression failed: {error}"))),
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
        tracer.count_bytes(TYPICAL_BYTES);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::in_test_scope;
    use crate::{Error, Shape, Stop};

    fn compile(pattern: &str) -> Regex {
        Regex::new(pattern.as_bytes(), Flags::CAPTURE_GROUP, Encoding::UTF8).unwrap()
    }

    #[test]
    fn searches_report_groups_as_byte_ranges() {
        let regex = compile(r"(?<letter>é)(x)?(?<digit>\d)");
        assert_eq!(regex.names(), [("letter".into(), vec![1]), ("digit".into(), vec![3])]);
        in_test_scope(|cx| {
            let text = Text::new(cx, Shape::TEXT, Encoding::UTF8, "é1 é2".as_bytes());
            assert_eq!(
                regex.search(cx, text, 2, Search::Forward)?,
                Some(vec![Some(4..7), Some(4..6), None, Some(6..7)])
            );
            assert_eq!(regex.search(cx, text, 3, Search::Backward)?.unwrap()[0], Some(0..3));
            assert_eq!(regex.search(cx, text, 3, Search::Anchored)?, None);
            assert_eq!(regex.search_within(cx, text, 2..6, Search::Forward)?, None);
            Ok(())
        });
    }

    #[test]
    fn a_runaway_search_can_be_interrupted() {
        in_test_scope(|cx| {
            let text = Text::new(cx, Shape::TEXT, Encoding::UTF8, ("a".repeat(80) + "!").as_bytes());
            cx.scope().interrupter().interrupt();
            for how in [Search::Forward, Search::Anchored] {
                let outcome = compile(r"^(a+)+\1$").search(cx, text, 0, how);
                assert!(matches!(outcome, Err(Error::Stop(Stop::Interrupted))));
            }
            Ok(())
        });
    }
}
