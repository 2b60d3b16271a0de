//! The order of a small set of integers. CPython's follows from its hash table, and people are used to seeing it.

use dlr_core::library::Table;
use smallvec::{SmallVec, smallvec};

use crate::prelude::*;

/// Working the order out takes time in proportion to the size, even if only one element is wanted.
const MOST_ELEMENTS: usize = 256;
const FIRST_SIZE: usize = 8;
const LINEAR_PROBES: usize = 9;

/// For each slot, one more than the position of its element, or zero.
type Slots = SmallVec<[u16; 128]>;

fn place(slots: &mut [u16], hash: i64, number: u16) {
    let mask = slots.len() - 1;
    let (mut start, mut perturbation) = (hash as usize & mask, hash as usize);
    loop {
        let end = if start + LINEAR_PROBES <= mask { start + LINEAR_PROBES } else { start };
        if let Some(free) = slots[start..=end].iter_mut().find(|slot| **slot == 0) {
            return *free = number;
        }
        perturbation >>= 5;
        start = (start * 5 + 1).wrapping_add(perturbation) & mask;
    }
}

/// The elements as CPython would have them if they had been added one by one, if that is a different order.
pub(super) fn customary(cx: &Context, set: Gc<Table>) -> Option<Gc<List>> {
    let count = set.len(cx);
    if !(2..=MOST_ELEMENTS).contains(&count) || !set.entries(cx).all(|entry| entry.key.is_int()) {
        return None;
    }
    let mut entries = SmallVec::<[(i64, Value); 64]>::new();
    set.entries(cx).for_each(|entry| entries.push((entry.hash, entry.key)));
    let entry = |number: u16| entries[usize::from(number) - 1];
    let (mut order, mut size) = (Slots::new(), FIRST_SIZE);
    loop {
        // A table grows once it is three fifths full, and its elements then go in again in their present order.
        let crowded = ((size - 1) * 3).div_ceil(5);
        let mut slots: Slots = smallvec![0; size];
        let numbers = order.iter().copied().chain(order.len() as u16 + 1..=count.min(crowded) as u16);
        numbers.for_each(|number| place(&mut slots, entry(number).0, number));
        compact(&mut slots);
        (order, size) = (slots, (crowded * 4 + 1).next_power_of_two());
        if count < crowded {
            return (!order.is_sorted()).then(|| List::from_fn(cx, Shape::LIST, count, |index| entry(order[index]).1));
        }
    }
}

/// Drops the empty slots, with no branch on which they are.
fn compact(slots: &mut Slots) {
    let (all, mut kept) = (&mut slots[..], 0);
    for index in 0..all.len() {
        all[kept] = all[index];
        kept += usize::from(all[kept] != 0);
    }
    slots.truncate(kept);
}
