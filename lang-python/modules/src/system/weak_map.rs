//! A map that does not keep its keys alive.

use dlr_core::{FastIndexMap, Weak};
use lang_python::prelude::*;

/// By identity, in order of insertion. A dead key's address may be used again, so each entry also refers to its key.
#[derive(Trace)]
pub struct WeakMap<T: Trace>(FastIndexMap<u64, (Weak, T)>);

impl<T: Trace> Default for WeakMap<T> {
    fn default() -> Self {
        Self(FastIndexMap::default())
    }
}

impl<T: Trace> WeakMap<T> {
    pub fn get(&self, key: Value) -> Option<&T> {
        self.0.get(&key.bits()).filter(|(known, _)| known.get().is_some()).map(|(_, value)| value)
    }

    pub fn entry(&mut self, key: Value) -> &mut T
    where
        T: Default,
    {
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, (known, _)| known.get().is_some());
            self.0.reserve(self.0.len());
        }
        if self.get(key).is_none() {
            self.0.insert(key.bits(), (Weak::new(key), T::default()));
        }
        &mut self.0[&key.bits()].1
    }

    pub fn keys(&self) -> Vec<Value> {
        self.0.values().filter_map(|(key, _)| key.get()).collect()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
