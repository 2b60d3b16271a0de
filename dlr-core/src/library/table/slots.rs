//! The index of a large table: open addressing from hashes to the positions of entries.

use crate::Trace;

const EMPTY: u32 = u32::MAX;
const REMOVED: u32 = u32::MAX - 1;

/// At least half of the slots are always empty, so every probe ends.
#[derive(Clone)]
pub(super) struct Slots(Box<[u32]>);

impl Slots {
    /// An index for at most `capacity` insertions.
    pub fn new(capacity: usize) -> Self {
        Self(vec![EMPTY; (capacity * 2).next_power_of_two()].into())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    /// The slot that a probe for `hash` visits at its `step`th turn.
    #[inline(always)]
    fn slot(&self, hash: i64, step: usize) -> usize {
        let mixed = (hash as u64 ^ (hash as u64) >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed >> self.0.len().leading_zeros() >> 1) as usize + step) & (self.0.len() - 1)
    }

    /// The next position that might hold `hash`, advancing `step`.
    #[inline(always)]
    pub fn next(&self, hash: i64, step: &mut usize) -> Option<usize> {
        loop {
            let position = self.0[self.slot(hash, *step)];
            *step += 1;
            match position {
                EMPTY => return None,
                REMOVED => {}
                _ => return Some(position as usize),
            }
        }
    }

    #[inline]
    pub fn insert(&mut self, hash: i64, position: usize) {
        self.replace(hash, |slot| slot >= REMOVED, position as u32);
    }

    pub fn remove(&mut self, hash: i64, position: usize) {
        self.replace(hash, |slot| slot == position as u32, REMOVED);
    }

    #[inline(always)]
    fn replace(&mut self, hash: i64, is_wanted: impl Fn(u32) -> bool, new: u32) {
        let mut slot = self.slot(hash, 0);
        while !is_wanted(self.0[slot]) {
            slot = (slot + 1) & (self.0.len() - 1);
        }
        self.0[slot] = new;
    }
}

impl Trace for Slots {
    fn trace(&self, tracer: &mut crate::Tracer) {
        tracer.count_bytes(self.bytes());
    }
}
