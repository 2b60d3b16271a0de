//! Collections whose entries die without notice, such as weak references. Prune one before each insertion.
//!
//! Pruning happens only when the collection is full, and leaves it at most half full. Without that room, one that stays
//! nearly full would be searched every time.

use std::hash::Hash;

use crate::FastMap;

/// Drops the dead entries of `list` if it is full. That takes constant time on average.
pub fn prune_list<T>(list: &mut Vec<T>, is_alive: impl FnMut(&T) -> bool) {
    if list.len() == list.capacity() {
        list.retain(is_alive);
        list.reserve(list.len());
    }
}

/// As [`prune_list`], by the values of `map`.
pub fn prune_map<K: Eq + Hash, V>(map: &mut FastMap<K, V>, mut is_alive: impl FnMut(&V) -> bool) {
    if map.len() == map.capacity() {
        map.retain(|_, value| is_alive(value));
        map.reserve(map.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_that_stays_nearly_full_is_seldom_searched() {
        let (mut list, mut questions) = (Vec::<usize>::with_capacity(1024), 0);
        for newest in 0..10_000 {
            prune_list(&mut list, |&entry| {
                questions += 1;
                newest - entry < 1024
            });
            list.push(newest);
        }
        assert!(questions < 30_000 && list.len() <= 4096);
    }
}
