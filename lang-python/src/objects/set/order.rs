//! The order of a small set of integers. CPython's follows from its hash table, and people are used to seeing it.

use dlr_core::library::Table;
use smallvec::{SmallVec, smallvec};

use crate::prelude::*;

/// Working the order out takes time in proportion to the size, even if only one element is wanted.
const MOST_ELEMENTS: usize = 256;
const FIRST_SIZE: usize = 8;
const LINEAR_PROBES: usize = 9;

type Slots = SmallVec<[Option<(i64, Value)>; 32]>;

fn place(slots: &mut Slots, hash: i64, element: Value) {
    let mask = slots.len() - 1;
    let (mut start, mut perturbation) = (hash as usize & mask, hash as usize);
    loop {
        let end = if start + LINEAR_PROBES <= mask { start + LINEAR_PROBES } else { start };
        if let Some(free) = slots[start..=end].iter_mut().find(|slot| slot.is_none()) {
            return *free = Some((hash, element));
        }
        perturbation >>= 5;
        start = (start * 5 + 1).wrapping_add(perturbation) & mask;
    }
}

/// The elements as CPython would have them if they had been added one by one, if that is a different order.
pub(super) fn customary(cx: &Context, set: Gc<Table>) -> Option<Gc<List>> {
    if !(2..=MOST_ELEMENTS).contains(&set.len(cx)) || !set.entries(cx).all(|entry| entry.key.is_int()) {
        return None;
    }
    let mut slots: Slots = smallvec![None; FIRST_SIZE];
    for (entry, count) in set.entries(cx).zip(1_usize..) {
        place(&mut slots, entry.hash, entry.key);
        if count * 5 >= (slots.len() - 1) * 3 {
            let crowded = std::mem::replace(&mut slots, smallvec![None; (count * 4 + 1).next_power_of_two()]);
            crowded.into_iter().flatten().for_each(|(hash, element)| place(&mut slots, hash, element));
        }
    }
    let elements: SmallVec<[Value; 32]> = slots.into_iter().flatten().map(|(_, element)| element).collect();
    let is_same = elements.iter().copied().eq(set.entries(cx).map(|entry| entry.key));
    (!is_same).then(|| List::new(cx, Shape::LIST, &elements))
}
