//! Compiling a pattern, under the scope's limits.

use std::sync::OnceLock;

use dlr_core::{Context, Encoding, FaultKind, Result};
use ferroni::encodings::ascii::ONIG_ENCODING_ASCII;
use ferroni::encodings::utf8::ONIG_ENCODING_UTF8;
use ferroni::error::RegexError;
use ferroni::oniguruma::{ONIG_SYN_OP2_QMARK_BRACE_CALLOUT_CONTENTS, RegexType};
use ferroni::regenc::OnigEncoding;
use ferroni::{regcomp, regsyntax};

use super::{Flags, checkpoints};

const MAX_PATTERN_BYTES: usize = 1 << 20;
/// A pattern up to this size is compiled within milliseconds, whatever Unicode classes it has.
const QUICK_PATTERN_BYTES: usize = 512;
/// Roughly what is compiled for any pattern, for each of its bytes, and for each Unicode class in it.
const COSTS: [usize; 3] = [2048, 64, 8192];

pub struct Program {
    pub plain: RegexType,
    /// Whether it can go over the text again and again without backtracking, so that no allowance bounds it.
    pub may_rescan: bool,
    /// For the collector's accounts.
    pub bytes: usize,
    with_checkpoints: Vec<u8>,
    flags: Flags,
    encoding: Encoding,
    checked: OnceLock<Result<RegexType, String>>,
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
            Self { plain, may_rescan, bytes, with_checkpoints, flags, encoding, checked: OnceLock::new() }
        }))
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
