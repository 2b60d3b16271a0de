//! The text that is being searched. Positions are offsets in bytes.

use dlr_core::library::utf8;
use lang_python::objects::str::points;

use super::code::{self, Code, NEWLINE};
use super::starts::Start;

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// Up to the search's end.
    pub bytes: &'a [u8],
    /// Whether a character may take several bytes.
    pub is_wide: bool,
}

impl Subject<'_> {
    /// The character at `at`, and the position after it.
    #[inline(always)]
    pub fn next(self, at: usize) -> Option<(u32, usize)> {
        let &byte = self.bytes.get(at)?;
        Some(if byte.is_ascii() || !self.is_wide { (byte.into(), at + 1) } else { points::decode_at(self.bytes, at) })
    }

    #[inline(always)]
    pub fn previous(self, at: usize) -> Option<usize> {
        at.checked_sub(1).map(|before| if self.is_wide { utf8::previous_boundary(self.bytes, at) } else { before })
    }

    /// The position `count` characters before `at`.
    pub fn back(self, at: usize, count: usize) -> Option<usize> {
        let nearest = at.checked_sub(count)?;
        if self.is_wide { (0..count).try_fold(at, |at, _| self.previous(at)) } else { Some(nearest) }
    }
    fn is_boundary(self, at: usize, is_unicode: bool) -> bool {
        let is_word = |at: Option<usize>| {
            at.and_then(|at| self.next(at)).is_some_and(|(point, _)| code::is_word(point, is_unicode))
        };
        is_word(self.previous(at)) != is_word(Some(at))
    }

    /// Whether an `AT` instruction's condition holds.
    pub fn is_at(self, condition: u32, at: usize) -> bool {
        let (length, is_newline) =
            (self.bytes.len(), |at: usize| self.bytes.get(at).is_some_and(|&byte| u32::from(byte) == NEWLINE));
        match condition {
            0 | 2 => at == 0,
            1 => at == 0 || is_newline(at - 1),
            3 | 8 | 10 => self.is_boundary(at, condition == 10),
            4 | 9 | 11 => !self.is_boundary(at, condition == 11),
            5 => at == length || at + 1 == length && is_newline(at),
            6 => at == length || is_newline(at),
            _ => at == length,
        }
    }

    /// Takes up to `most` characters with the instruction at `item`. Returns where that ends, and how many it took.
    #[inline]
    pub fn run(self, code: Code, item: usize, mut at: usize, most: usize) -> (usize, usize) {
        let (mut count, start) = (0, code.start(item));
        while count < most {
            let rest = self.bytes.get(at..).unwrap_or_default().iter().take(most - count);
            let plain = rest.take_while(|&&byte| start.has(byte) == Some(true)).count();
            (at, count) = (at + plain, count + plain);
            let Some(next) = (count < most).then(|| self.take(code, item, start, at)).flatten() else { break };
            (at, count) = (next, count + 1);
        }
        (at, count)
    }

    /// The position after the character at `at`, if the instruction at `item`, whose start is given, takes it.
    #[inline(always)]
    pub fn take(self, code: Code, item: usize, start: Start, at: usize) -> Option<usize> {
        match start.has(*self.bytes.get(at)?) {
            Some(is_taken) => is_taken.then_some(at + 1),
            None => self.take_other(code, item, at),
        }
    }

    #[inline(never)]
    fn take_other(self, code: Code, item: usize, at: usize) -> Option<usize> {
        self.next(at).filter(|&(point, _)| code.takes(item, point).0).map(|(_, next)| next)
    }

    /// Where a repetition of the text in `group` that starts at `at` ends.
    pub fn repeats(self, group: std::ops::Range<usize>, mut at: usize, fold: fn(u32) -> u32) -> Option<usize> {
        let mut source = group.start;
        while source < group.end {
            let ((wanted, after_wanted), (found, after_found)) = (self.next(source)?, self.next(at)?);
            (source, at) = (fold(wanted) == fold(found)).then_some((after_wanted, after_found))?;
        }
        Some(at)
    }
}
