//! Which ASCII characters a part of a pattern can start with. It spares most attempts, and most tests of sets.

use std::cell::Cell;

use super::code::*;

/// The characters below this have a bit each. Its own bit says that the rest have been worked out.
const KNOWN: u32 = 127;
const ANYTHING: u128 = u128::MAX;
const MAX_DEPTH: usize = 12;

/// What has been worked out so far, for each word of the code.
pub struct Starts(Box<[Cell<u128>]>);

impl Starts {
    pub fn new(words: usize) -> Self {
        Self(vec![Cell::new(0); words].into())
    }
}

impl lang_python::prelude::Trace for Starts {
    fn trace(&self, tracer: &mut dlr_core::Tracer) {
        tracer.count_bytes(size_of_val(&*self.0));
    }
}

/// The characters that one instruction, and those after it, can start with.
#[derive(Clone, Copy)]
pub struct Start(u128);

impl Start {
    /// Whether it has `byte`, if that is one that it knows about. The answer is exact for an instruction that takes one
    /// character, and otherwise errs toward true.
    #[inline(always)]
    pub fn has(self, byte: u8) -> Option<bool> {
        let half = if byte < 64 { self.0 as u64 } else { (self.0 >> 64) as u64 };
        (u32::from(byte) < KNOWN).then_some(half >> (byte % 64) & 1 == 1)
    }

    /// Whether a match is possible before `next`, which is `None` at the end of the text.
    #[inline(always)]
    pub fn allows(self, next: Option<&u8>) -> bool {
        next.map_or(self.0 == ANYTHING, |&byte| self.has(byte).unwrap_or(true))
    }
}

impl Code<'_> {
    #[inline(always)]
    pub fn start(self, at: usize) -> Start {
        Start(self.starts.0.get(at).map(Cell::get).filter(|&bits| bits != 0).unwrap_or_else(|| self.work_out(at, 0)))
    }

    #[cold]
    fn work_out(self, at: usize, depth: usize) -> u128 {
        let Some(place) = self.starts.0.get(at) else { return ANYTHING };
        let from = |at| if depth < MAX_DEPTH { self.work_out(at, depth + 1) } else { ANYTHING };
        let is_optional = self.word(at + 2) == 0;
        let bits = match self.word(at) {
            _ if place.get() != 0 => place.get(),
            MARK | AT => from(at + 2),
            INFO | JUMP => from(self.target(at + 1)),
            BRANCH => self.alternatives(at + 1).fold(0, |bits, alternative| bits | from(alternative + 1)),
            REPEAT_ONE | MIN_REPEAT_ONE | POSSESSIVE_REPEAT_ONE => {
                from(at + 4) | if is_optional { from(self.target(at + 1)) } else { 0 }
            }
            REPEAT if !is_optional => from(at + 4),
            _ if self.takes(at, 0).1 == at => ANYTHING,
            _ => (0..KNOWN).filter(|&point| self.takes(at, point).0).fold(0, |bits, point| bits | 1 << point),
        };
        place.set(bits | 1 << KNOWN);
        place.get()
    }
}
