//! The index of a large table: open addressing from hashes to the positions of entries.
//!
//! A probe starts at the hash itself, so consecutive integers never collide and share cache lines. It goes on by pairs
//! of slots that the mixed hash chooses. A slot's bits above the position hold more of that, which saves reading most
//! entries that do not match.

use crate::Trace;

const EMPTY: u32 = u32::MAX;
const REMOVED: u32 = u32::MAX - 1;

/// At least half of the slots are always empty, so every probe ends, and no position looks like the two marks.
#[derive(Clone)]
pub(super) struct Slots(Box<[u32]>);

#[inline(always)]
fn mix(hash: i64) -> u64 {
    let product = u128::from(hash as u64) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl Slots {
    /// An index for at most `capacity` insertions.
    pub fn new(capacity: usize) -> Self {
        Self(vec![EMPTY; (capacity * 2).next_power_of_two()].into())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        self.0.len() as u32 - 1
    }

    #[inline(always)]
    fn tag(&self, hash: i64) -> u32 {
        mix(hash) as u32 & !self.mask()
    }

    /// The slot that a probe for `hash` visits at its `step`th turn.
    #[inline(always)]
    fn slot(&self, hash: i64, step: usize) -> usize {
        let stride = (mix(hash) >> 32) as usize | 1;
        ((hash as usize).wrapping_add(stride.wrapping_mul(step / 2)) ^ (step & 1)) & self.mask() as usize
    }

    /// The next position that might hold `hash`, advancing `step`.
    #[inline(always)]
    pub fn next(&self, hash: i64, step: &mut usize) -> Option<usize> {
        loop {
            let word = self.0[self.slot(hash, *step)];
            *step += 1;
            match word ^ self.tag(hash) {
                position if position <= self.mask() / 2 => return Some(position as usize),
                _ if word == EMPTY => return None,
                _ => {}
            }
        }
    }

    #[inline]
    pub fn insert(&mut self, hash: i64, position: usize) {
        self.replace(hash, |word| word >= REMOVED, self.tag(hash) | position as u32);
    }

    pub fn remove(&mut self, hash: i64, position: usize) {
        let wanted = self.tag(hash) | position as u32;
        self.replace(hash, |word| word == wanted, REMOVED);
    }

    #[inline(always)]
    fn replace(&mut self, hash: i64, is_wanted: impl Fn(u32) -> bool, new: u32) {
        let slot = (0..).map(|step| self.slot(hash, step)).find(|&slot| is_wanted(self.0[slot]));
        self.0[slot.expect("a probe reaches every slot")] = new;
    }
}

impl Trace for Slots {
    fn trace(&self, tracer: &mut crate::Tracer) {
        tracer.count_bytes(self.bytes());
    }
}
