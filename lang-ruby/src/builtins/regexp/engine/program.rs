//! Compiling a pattern, under the scope's limits.

use std::cell::{Cell, OnceCell};

use dlr_core::{Context, Encoding, FaultKind, Result};
use ferroni::encodings::ascii::ONIG_ENCODING_ASCII;
use ferroni::encodings::utf8::ONIG_ENCODING_UTF8;
use ferroni::error::RegexError;
use ferroni::oniguruma::{ONIG_SYN_OP2_QMARK_BRACE_CALLOUT_CONTENTS, RegexType};
use ferroni::regenc::OnigEncoding;
use ferroni::{regcomp, regexec, regsyntax};

use super::barriers::{Barriers, Probe};
use super::{Flags, checkpoints};

const MAX_PATTERN_BYTES: usize = 1 << 20;
/// A pattern up to this size is compiled within milliseconds, whatever Unicode classes it has.
const QUICK_PATTERN_BYTES: usize = 512;
/// Roughly what is compiled for any pattern, for each of its bytes, and for each Unicode class in it.
const COSTS: [usize; 3] = [2048, 64, 8192];

/// How many anchored matches pay for compiling a form that is only for those.
const ANCHORED_MATCHES_FIRST: u32 = 500;

pub struct Program {
    pub plain: RegexType,
    /// Whether it can go over the text again and again without backtracking, so that no allowance bounds it.
    pub may_rescan: bool,
    /// Whether it may read far back from where a search starts.
    pub looks_behind: bool,
    /// For the collector's accounts.
    pub bytes: usize,
    pub names: Vec<(String, Vec<usize>)>,
    pattern: Vec<u8>,
    with_checkpoints: Vec<u8>,
    flags: Flags,
    encoding: Encoding,
    checked: OnceCell<Result<RegexType, String>>,
    anchored: OnceCell<Option<RegexType>>,
    anchored_matches: Cell<u32>,
    barriers: OnceCell<Option<Box<Barriers>>>,
}

impl Program {
    pub fn new(cx: &Context, pattern: &[u8], flags: Flags, encoding: Encoding) -> Result<Result<Self, String>> {
        if pattern.len() > MAX_PATTERN_BYTES {
            return Ok(Err("the pattern is longer than 1 MiB".into()));
        }
        let classes = pattern.array_windows().filter(|pair| matches!(*pair, b"\\p" | b"\\P" | b"[:")).count();
        let bytes = COSTS[0] + pattern.len() * COSTS[1] + classes * COSTS[2];
        cx.account(bytes);
        Ok(compile(cx, pattern, flags, encoding, 0)?.map(|plain| {
            let (with_checkpoints, may_rescan) = checkpoints::insert(pattern, flags.contains(Flags::EXTEND));
            let (names, pattern) = (group_names(&plain), pattern.to_vec());
            let (checked, anchored, anchored_matches, barriers) = Default::default();
            Self {
                plain,
                may_rescan,
                looks_behind: pattern.array_windows().any(|start| matches!(start, b"(?<=" | b"(?<!")),
                bytes,
                names,
                pattern,
                with_checkpoints,
                flags,
                encoding,
                checked,
                anchored,
                anchored_matches,
                barriers,
            }
        }))
    }

    /// A form whose search matches only where it starts, once that has been wanted often. The engine sets up a search
    /// much more quickly than an anchored match.
    #[inline]
    pub fn anchored(&self, cx: &Context) -> Result<Option<&RegexType>> {
        if let Some(known) = self.anchored.get() {
            return Ok(known.as_ref());
        }
        self.anchored_matches.update(|count| count.saturating_add(1));
        // A pattern that calls the whole of itself would call the anchor too.
        if self.anchored_matches.get() < ANCHORED_MATCHES_FIRST || self.may_rescan {
            return Ok(None);
        }
        // The newline ends any comment, and is itself ignored.
        let ending: &[u8] = if self.flags.contains(Flags::EXTEND) { b"(?x)\n)" } else { b")" };
        let made = [br"\G(?:", &self.pattern[..], ending].concat();
        let made = compile(cx, &made, self.flags, self.encoding, 0)?.ok();
        Ok(self.anchored.get_or_init(|| made).as_ref())
    }

    /// Its barriers, if it has any and has ever needed its checkpoints.
    #[inline]
    pub fn barriers(&self, cx: &Context) -> Result<Option<&Barriers>> {
        if self.barriers.get().is_none() && self.checked.get().is_some() {
            let probe = Probe::of(&self.pattern, self.flags).filter(|_| !self.may_rescan);
            let compiled =
                probe.as_ref().map(|probe| compile(cx, &probe.pattern, Flags::NONE, self.encoding, 0)).transpose()?;
            let made =
                probe.zip(compiled.and_then(Result::ok)).map(|(probe, compiled)| probe.barriers(&compiled).into());
            self.barriers.get_or_init(|| made);
        }
        Ok(self.barriers.get().and_then(Option::as_deref))
    }

    /// The work of backtracking once, apart from reading the text, in the time that it takes to read a byte.
    pub fn step_bytes(&self) -> usize {
        32 + self.with_checkpoints.len()
    }

    /// The form with checkpoints, which from now on answer to this scope's stops.
    pub fn checked(&self, cx: &Context) -> Result<&RegexType> {
        let checked = match self.checked.get() {
            Some(known) => known,
            None => {
                let syntax = ONIG_SYN_OP2_QMARK_BRACE_CALLOUT_CONTENTS;
                let made = compile(cx, &self.with_checkpoints, self.flags, self.encoding, syntax)?;
                self.checked.get_or_init(|| made)
            }
        };
        checkpoints::watch(cx);
        checked.as_ref().map_err(|problem| {
            FaultKind::Runtime.error(format!("the regular expression is too large for so long a search: {problem}"))
        })
    }
}

/// Each name with the numbers of its groups, in order of first appearance.
fn group_names(program: &RegexType) -> Vec<(String, Vec<usize>)> {
    let mut names = Vec::<(String, Vec<usize>)>::new();
    regexec::onig_foreach_name(program, |name, groups| {
        names.push((String::from_utf8_lossy(name).into(), groups.iter().map(|&group| group as usize).collect()));
        0
    });
    names.sort_by_key(|(_, groups)| groups.first().copied());
    names
}

fn compile(
    cx: &Context,
    pattern: &[u8],
    flags: Flags,
    encoding: Encoding,
    more_syntax: u32,
) -> Result<Result<RegexType, String>> {
    let work = move |pattern: &[u8]| {
        let encoding: OnigEncoding =
            if encoding == Encoding::UTF8 { &ONIG_ENCODING_UTF8 } else { &ONIG_ENCODING_ASCII };
        let mut syntax = regsyntax::OnigSyntaxRuby.clone();
        syntax.op2 |= more_syntax;
        regcomp::onig_new(pattern, flags, encoding, &syntax).map_err(|error| match error {
            RegexError::Syntax { message, .. } => message,
            error => error.to_string(),
        })
    };
    if pattern.len() <= QUICK_PATTERN_BYTES {
        return Ok(work(pattern));
    }
    let pattern = pattern.to_vec();
    cx.run_aside(move || work(&pattern))
}
