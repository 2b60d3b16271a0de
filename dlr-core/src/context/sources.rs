//! Parsing source under the scope's limits.
//!
//! Parsers cannot be interrupted, and their trees are not on the heap. So a large source is parsed aside, and each is
//! charged an estimate of what it becomes, for as long as any code from it lives.

use std::sync::{Arc, Weak};

use crate::{Context, Result, Source, SyntaxError};

/// A source up to this size becomes bytecode within milliseconds.
const QUICK_BYTES: usize = 8 << 10;
/// What one word or mark of punctuation becomes, in syntax trees, expression trees and bytecode together.
const BYTES_PER_TOKEN: usize = 400;
/// The text is kept as it was given, as it was decoded, and in literals.
const BYTES_PER_BYTE: usize = 4;

/// The sources that a scope's scripts have had parsed.
#[derive(Default)]
pub(crate) struct Charges {
    /// Each with its cost. Those that a collection has seen come first.
    sources: Vec<(Weak<Source>, usize)>,
    old: usize,
}

impl Charges {
    /// After a sweep: the cost of the sources that are still in use, of all or only of the new ones.
    pub fn settle(&mut self, is_full: bool) -> usize {
        let first = if is_full { 0 } else { self.old };
        self.sources.extract_if(first.., |(source, _)| source.strong_count() == 0).for_each(drop);
        self.old = self.sources.len();
        self.sources[first..].iter().map(|(_, cost)| cost).sum()
    }
}

impl Source {
    /// The longest source that is parsed at all.
    pub const MAX_BYTES: usize = 32 << 20;

    /// Whether `bytes` of source take so long to compile that [`Context::run_parser`] must do it, and a function's
    /// first call must not.
    pub fn is_large(bytes: usize) -> bool {
        bytes > QUICK_BYTES
    }

    fn cost(&self) -> usize {
        let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
        let starts_token =
            |&&[before, byte]: &&[u8; 2]| byte.is_ascii_punctuation() || is_word(byte) && !is_word(before);
        let tokens = 4 + self.text.array_windows().filter(starts_token).count();
        tokens * BYTES_PER_TOKEN + (self.text.len() + self.name.len()) * BYTES_PER_BYTE
    }
}

impl Context {
    /// Runs `parse` on `source` in such a way that the script can be stopped meanwhile. The inner error is that the
    /// source is too long, or else `parse`'s own.
    pub fn run_parser<T: Send + 'static>(
        &self,
        source: &Arc<Source>,
        parse: impl FnOnce(&Arc<Source>) -> Result<T, SyntaxError> + Send + 'static,
    ) -> Result<Result<T, SyntaxError>> {
        if source.text.len() > Source::MAX_BYTES {
            Ok(Err(SyntaxError::new(source, source.first_line, 0, "the source is longer than 32 MiB")))
        } else if Source::is_large(source.text.len()) {
            let source = source.clone();
            self.run_aside(move || parse(&source))
        } else {
            self.check_stop().map(|()| parse(source))
        }
    }

    /// As [`Context::run_parser`], for a source that a script chose: it also counts toward the memory limit, until its
    /// last `Arc` has gone.
    pub fn parse_for_script<T: Send + 'static>(
        &mut self,
        source: &Arc<Source>,
        parse: impl FnOnce(&Arc<Source>) -> Result<T, SyntaxError> + Send + 'static,
    ) -> Result<Result<T, SyntaxError>> {
        if source.text.len() <= Source::MAX_BYTES {
            let cost = source.cost();
            self.reserve(cost)?;
            self.account(cost);
            self.heap.charges.sources.push((Arc::downgrade(source), cost));
        }
        self.run_parser(source, parse)
    }
}
