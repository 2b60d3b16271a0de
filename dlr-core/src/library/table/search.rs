//! Finding keys in a table.

use super::{Entry, Keys, Table, stored_hash};
use crate::{Context, Gc, Result, Text, Value};

/// The outcome of a search. It holds until script code next runs.
#[derive(Clone, Copy, Debug)]
pub struct Lookup {
    /// The key's hash, for inserting it without hashing again.
    pub hash: i64,
    /// The entry, if the key is present.
    pub entry: Option<Entry>,
}

impl Gc<Table> {
    /// The next entry with `hash`. `step` starts at zero, and means nothing once the keys have changed.
    #[inline(always)]
    fn next_candidate(self, cx: &Context, hash: i64, step: &mut usize) -> Option<Entry> {
        let (hash, triples) = (stored_hash(hash), self.triples(cx));
        let slots = self.get(cx).slots.map(|slots| slots.get(cx));
        loop {
            let position = match slots {
                Some(slots) => slots.next(hash.assume_int(), step)?,
                None => std::mem::replace(step, *step + 1),
            };
            let triple = triples.get(position)?;
            if triple[0] == hash
                && let Some(entry) = Entry::read(position, triple)
            {
                return Some(entry);
            }
        }
    }

    /// The entry with `hash` whose key `is_wanted` accepts. It needs only `&Context`, so a leaf function can use it.
    #[inline]
    pub fn find_by(self, cx: &Context, hash: i64, mut is_wanted: impl FnMut(Value) -> bool) -> Option<Entry> {
        let mut step = 0;
        std::iter::from_fn(|| self.next_candidate(cx, hash, &mut step)).find(|entry| is_wanted(entry.key))
    }

    /// The entry with `hash` whose key is `key` itself. A miss does not rule out a different key that equals it.
    #[inline]
    pub fn find_identical(self, cx: &Context, hash: i64, key: Value) -> Option<Entry> {
        self.find_by(cx, hash, |stored| stored == key)
    }

    /// The entry whose key is a [`Text`] of `bytes`, in a table that hashes texts by [`Context::hash_bytes`].
    pub fn find_text(self, cx: &Context, bytes: &[u8]) -> Option<Entry> {
        let is_wanted = |key: Value| key.downcast::<Text>(cx).is_some_and(|text| text.bytes(cx) == bytes);
        self.find_by(cx, cx.hash_bytes(bytes).into(), is_wanted)
    }

    /// Searches for `key`, whose hash is known. If a comparison changes the keys, the search starts again.
    #[inline(always)]
    pub fn find_hashed(self, cx: &mut Context, keys: &impl Keys, hash: i64, key: Value) -> Result<Option<Entry>> {
        match self.next_candidate(cx, hash, &mut 0) {
            Some(entry) if entry.key != key && !keys.is_plainly_equal(cx, entry.key, key) => {
                self.find_by_comparing(cx, keys, hash, key)
            }
            settled => Ok(settled),
        }
    }

    #[inline(never)]
    fn find_by_comparing(self, cx: &mut Context, keys: &dyn Keys, hash: i64, key: Value) -> Result<Option<Entry>> {
        let mut step = 0;
        while let Some(entry) = self.next_candidate(cx, hash, &mut step) {
            if entry.key == key {
                return Ok(Some(entry));
            }
            if entry.key.is_int() && key.is_int() {
                continue;
            }
            let changes = self.changes(cx);
            let is_equal = keys.equal(cx, entry.key, key)?;
            if self.changes(cx) != changes {
                cx.poll()?;
                step = 0;
            } else if is_equal {
                // The comparison may have replaced the value.
                return Ok(self.entry_at(cx, entry.position));
            }
        }
        Ok(None)
    }

    /// Searches for `key`.
    #[inline(always)]
    pub fn find(self, cx: &mut Context, keys: &impl Keys, key: Value) -> Result<Lookup> {
        let hash = keys.hash(cx, key)?;
        Ok(Lookup { hash, entry: self.find_hashed(cx, keys, hash, key)? })
    }

    /// The value of `key`.
    #[inline]
    pub fn lookup(self, cx: &mut Context, keys: &impl Keys, key: Value) -> Result<Option<Value>> {
        Ok(self.find(cx, keys, key)?.entry.map(|entry| entry.value))
    }

    /// Whether `key` is present.
    #[inline]
    pub fn contains(self, cx: &mut Context, keys: &impl Keys, key: Value) -> Result<bool> {
        Ok(self.find(cx, keys, key)?.entry.is_some())
    }

    /// Sets the value of `key`, and returns the one before. A key that is present keeps its object and its position.
    #[inline]
    pub fn insert(self, cx: &mut Context, keys: &impl Keys, key: Value, value: Value) -> Result<Option<Value>> {
        let Lookup { hash, entry } = self.find(cx, keys, key)?;
        match entry {
            Some(entry) => self.set_value_at(cx, entry.position, value),
            None => self.insert_new(cx, hash, key, value)?,
        }
        Ok(entry.map(|entry| entry.value))
    }

    /// Removes `key`, and returns its entry.
    #[inline]
    pub fn remove(self, cx: &mut Context, keys: &impl Keys, key: Value) -> Result<Option<Entry>> {
        Ok(self.find(cx, keys, key)?.entry.and_then(|entry| self.remove_at(cx, entry.position)))
    }
}
