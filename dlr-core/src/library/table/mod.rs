//! An insertion-ordered hash table on the heap.
//!
//! Entries are triples of hash, key and value in a [`List`], so a small table takes nothing from the system's allocator
//! and is searched by scanning. A removed entry stays, with a missing key, until an insertion needs the room.

mod keys;
mod search;
mod slots;

pub use keys::{IdentityKeys, Keys, PlainKeys};
pub use search::Lookup;
use slots::Slots;

use crate::{Context, Expr, FaultKind, Field, Gc, List, Prim, Result, Shape, Trace, Value};

const ENTRY_WORDS: usize = 3;
/// A table with room for more entries than this has an index.
const MAX_SCANNED: usize = 8;
const MAX_QUADRUPLED: usize = 128;
const MAX_CAPACITY: usize = 1 << 30;

/// The storage of every language's mappings and sets. Its operations are on [`Gc<Table>`](Gc#impl-Gc<Table>).
///
/// An entry has a *position*, which grows with insertion order and changes only when a new key is inserted.
///
/// ```
/// use dlr_core::library::{PlainKeys, Table};
/// use dlr_core::{LanguageId, Options, Runtime, Scope, Value};
///
/// Scope::new(&Runtime::new(Vec::new(), Options::default())).enter(|cx| {
///     let table = Table::new(cx, cx.shape::<Table>(LanguageId::CORE, Value::NIL));
///     table.insert(cx, &PlainKeys, Value::int(1), Value::TRUE)?;
///     assert_eq!(table.lookup(cx, &PlainKeys, Value::int(1))?, Some(Value::TRUE));
///
///     // This loop may run script code, and that code may change the table.
///     let mut position = 0;
///     while let Some(entry) = table.next_entry(cx, position) {
///         position = entry.position + 1;
///         table.remove(cx, &PlainKeys, entry.key)?;
///     }
///     assert!(table.is_empty(cx));
///     Ok(())
/// })?;
/// # Ok::<(), dlr_core::Error>(())
/// ```
#[derive(Trace)]
#[repr(C)]
pub struct Table {
    length: Value,
    changes: Value,
    /// For the language's own use, such as a default value. Both start as nil.
    pub extra: [Value; 2],
    entries: Option<Gc<List>>,
    slots: Option<Gc<Slots>>,
    /// How many more insertions fit before the entries are rebuilt.
    room: u32,
    /// No live entry comes before this position.
    first: u32,
}

/// A copy of one of a table's entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Where it is in the table.
    pub position: usize,
    /// The low 63 bits of the key's hash.
    pub hash: i64,
    /// The key.
    pub key: Value,
    /// The value.
    pub value: Value,
}

impl Entry {
    #[inline(always)]
    fn read(position: usize, &[hash, key, value]: &[Value; ENTRY_WORDS]) -> Option<Self> {
        key.present().map(|key| Self { position, hash: hash.assume_int(), key, value })
    }
}

/// The capacity for a full table of `length` entries. A small one grows faster, since rebuilding is most of its cost.
fn grown(length: usize) -> usize {
    match length {
        0..MAX_SCANNED => (length * 2).clamp(4, MAX_SCANNED),
        MAX_SCANNED..=MAX_QUADRUPLED => length * 4,
        _ => length * 2,
    }
}

/// The form in which an entry keeps its hash.
#[inline(always)]
fn stored_hash(hash: i64) -> Value {
    Value::int(hash << 1 >> 1)
}

impl Table {
    /// Where expression trees find the number of entries. They must not store to it.
    pub const LENGTH: Field = Field::mutable(0);
    /// Where expression trees find [`Table::extra`].
    pub const EXTRA: [Field; 2] = [Field::mutable(2), Field::mutable(3)];

    /// An empty table with room for `capacity` entries.
    #[inline]
    pub fn with_room(cx: &mut Context, shape: Shape, capacity: usize) -> Result<Gc<Self>> {
        if !(1..=MAX_SCANNED).contains(&capacity) {
            let table = Self::new(cx, shape);
            return table.make_room(cx, capacity).map(|()| table);
        }
        let entries = Some(List::with_capacity(cx, Shape::LIST, capacity * ENTRY_WORDS));
        Ok(cx.alloc(shape, Self { entries, room: capacity as u32, ..Self::default() }))
    }

    const ENTRIES: Field = Field::mutable(4);

    /// A tree that yields `found` of the key and the value at `position` of `table`, which must not be empty. If no
    /// entry is there, it yields `otherwise`.
    pub fn with_entry(table: Expr, position: Expr, found: impl FnOnce(Expr, Expr) -> Expr, otherwise: Expr) -> Expr {
        let add = |base: Expr, offset| Expr::prim(Prim::IntAdd, [base, Expr::int(offset)]);
        let start = Expr::prim(Prim::IntMul, [position, Expr::int(ENTRY_WORDS as i64)]);
        table.load(Self::ENTRIES).bind(|entries| {
            add(start, 1).bind(|at| {
                let word = |at| Expr::prim(Prim::ListGet, [entries.clone(), at]);
                let is_within = Expr::prim(Prim::IntInRange, [at.clone(), entries.clone().load(List::LENGTH)]);
                Expr::if_else(is_within, word(at.clone()), Expr::missing())
                    .bind(|key| Expr::if_else(key.clone().is_missing(), otherwise, found(key, word(add(at, 1)))))
            })
        })
    }

    /// An empty table. `shape` comes from [`Context::shape`] or [`Context::instance_shape`].
    #[inline]
    pub fn new(cx: &Context, shape: Shape) -> Gc<Self> {
        cx.alloc(shape, Self::default())
    }
}

impl Default for Table {
    #[inline]
    fn default() -> Self {
        let zero = Value::int(0);
        Self { length: zero, changes: zero, extra: [Value::NIL; 2], entries: None, slots: None, room: 0, first: 0 }
    }
}

impl Gc<Table> {
    /// The number of entries.
    #[inline]
    pub fn len(self, cx: &Context) -> usize {
        self.get(cx).length.assume_int() as usize
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(self, cx: &Context) -> bool {
        self.len(cx) == 0
    }

    /// A number that grows whenever a key is added or removed, but not when a value is replaced.
    #[inline]
    pub fn changes(self, cx: &Context) -> i64 {
        self.get(cx).changes.assume_int()
    }

    #[inline(always)]
    fn triples(self, cx: &Context) -> &[[Value; ENTRY_WORDS]] {
        self.get(cx).entries.map_or(&[], |entries| entries.items(cx).as_chunks().0)
    }

    /// The entries in order, for work that runs no script code.
    #[inline]
    pub fn entries(self, cx: &Context) -> impl DoubleEndedIterator<Item = Entry> {
        let triples = self.triples(cx).iter().enumerate().skip(self.get(cx).first as usize);
        triples.filter_map(|(position, triple)| Entry::read(position, triple))
    }

    /// The entry at `position`, unless it has been removed.
    #[inline]
    pub fn entry_at(self, cx: &Context, position: usize) -> Option<Entry> {
        Entry::read(position, self.triples(cx).get(position)?)
    }

    /// The first entry at or after `position`.
    #[inline]
    pub fn next_entry(self, cx: &Context, position: usize) -> Option<Entry> {
        let start = position.max(self.get(cx).first as usize);
        (start..self.triples(cx).len()).find_map(|position| self.entry_at(cx, position))
    }

    /// The last entry before `position`. `usize::MAX` starts from the end.
    #[inline]
    pub fn previous_entry(self, cx: &Context, position: usize) -> Option<Entry> {
        (0..position.min(self.triples(cx).len())).rev().find_map(|position| self.entry_at(cx, position))
    }

    /// Replaces the value of the entry at `position`, which the caller has just found.
    #[inline]
    pub fn set_value_at(self, cx: &mut Context, position: usize, value: Value) {
        self.list(cx).items_mut(cx)[position * ENTRY_WORDS + 2] = value;
    }

    #[inline(always)]
    fn list(self, cx: &Context) -> Gc<List> {
        self.get(cx).entries.expect("the table has had an entry")
    }

    /// Appends an entry whose key the caller knows to be absent. It runs no script code, but may collect.
    #[inline]
    pub fn insert_new(self, cx: &mut Context, hash: i64, key: Value, value: Value) -> Result<()> {
        if self.get(cx).room == 0 {
            self.rebuild(cx, grown(self.len(cx)))?;
        }
        let (hash, position, list) = (stored_hash(hash), self.triples(cx).len(), self.list(cx));
        list.push_all(cx, [hash, key, value]);
        if let Some(slots) = self.get(cx).slots {
            slots.get_mut(cx).insert(hash.assume_int(), position);
        }
        self.record_change(cx, 1).room -= 1;
        Ok(())
    }

    /// The same, but the entry comes before all the others. This too takes constant time on average.
    pub fn insert_first(self, cx: &mut Context, hash: i64, key: Value, value: Value) -> Result<()> {
        if self.get(cx).room == 0 || self.get(cx).first == 0 {
            let gap = self.len(cx) / 2 + 1;
            self.fill(cx, self, self.len(cx) + 2 * gap, gap)?;
        }
        let (hash, position) = (stored_hash(hash), self.get(cx).first as usize - 1);
        self.list(cx).items_mut(cx)[position * ENTRY_WORDS..][..ENTRY_WORDS].copy_from_slice(&[hash, key, value]);
        if let Some(slots) = self.get(cx).slots {
            slots.get_mut(cx).insert(hash.assume_int(), position);
        }
        let table = self.record_change(cx, 1);
        (table.room, table.first) = (table.room - 1, position as u32);
        Ok(())
    }
    /// Removes the entry at `position`, if there is one.
    pub fn remove_at(self, cx: &mut Context, position: usize) -> Option<Entry> {
        let (entry, list) = (self.entry_at(cx, position)?, self.list(cx));
        list.items_mut(cx)[position * ENTRY_WORDS + 1..][..2].fill(Value::MISSING);
        if let Some(slots) = self.get(cx).slots {
            slots.get_mut(cx).remove(entry.hash, position);
        }
        // Trimming both ends keeps a table that serves as a queue or a stack in constant time.
        let first = self.next_entry(cx, 0).map(|entry| entry.position);
        let end = first.and_then(|_| self.previous_entry(cx, usize::MAX)).map_or(0, |last| last.position + 1);
        list.truncate(cx, end * ENTRY_WORDS);
        self.record_change(cx, -1).first = first.unwrap_or(0) as u32;
        Some(entry)
    }

    /// Removes the oldest entry.
    pub fn pop_first(self, cx: &mut Context) -> Option<Entry> {
        self.remove_at(cx, self.next_entry(cx, 0)?.position)
    }

    /// Removes the newest entry.
    pub fn pop_last(self, cx: &mut Context) -> Option<Entry> {
        self.remove_at(cx, self.previous_entry(cx, usize::MAX)?.position)
    }

    /// Removes every entry. [`Table::extra`] stays.
    pub fn clear(self, cx: &mut Context) {
        let table = self.record_change(cx, 0);
        *table = Table { changes: table.changes, extra: table.extra, ..Table::default() };
    }

    /// Replaces the entries with those of `other`, without hashing or comparing. [`Table::extra`] stays.
    pub fn assign(self, cx: &mut Context, other: Self) -> Result<()> {
        let (length, &Table { room, slots, .. }) = (other.len(cx), other.get(cx));
        let has_slim_index = slots.is_none_or(|slots| slots.get(cx).bytes() <= length * 8 * size_of::<u32>());
        let Some(entries) = other.dense_entries(cx).filter(|_| has_slim_index) else {
            return self.fill(cx, other, length, 0);
        };
        cx.reserve(size_of_val(entries.items(cx)))?;
        let (list, slots) = (List::new(cx, Shape::LIST, entries.items(cx)), slots.map(|slots| slots.get(cx).clone()));
        self.replace_entries(cx, list, slots, 0, room as usize);
        Ok(())
    }

    /// A table of `shape` with the same entries. [`Table::extra`] is not copied.
    pub fn copy(self, cx: &mut Context, shape: Shape) -> Result<Self> {
        let copy = Table::new(cx, shape);
        copy.assign(cx, self)?;
        Ok(copy)
    }

    /// Makes room for `additional` new keys, so that inserting them allocates nothing.
    pub fn make_room(self, cx: &mut Context, additional: usize) -> Result<()> {
        let (room, length) = (self.get(cx).room as usize, self.len(cx));
        if additional <= room { Ok(()) } else { self.rebuild(cx, length.saturating_add(additional.max(length))) }
    }

    #[inline(never)]
    fn rebuild(self, cx: &mut Context, capacity: usize) -> Result<()> {
        self.fill(cx, self, capacity, 0)
    }

    /// Leaves the first `gap` positions empty.
    fn fill(self, cx: &mut Context, source: Self, capacity: usize, gap: usize) -> Result<()> {
        cx.reserve(capacity.saturating_mul(ENTRY_WORDS * size_of::<Value>()))?;
        if capacity > MAX_CAPACITY {
            return Err(FaultKind::Memory.error("the table is too large"));
        }
        let (length, list) = (source.len(cx), List::with_capacity(cx, Shape::LIST, capacity * ENTRY_WORDS));
        list.resize(cx, gap * ENTRY_WORDS, Value::MISSING);
        match source.dense_entries(cx) {
            Some(entries) => list.append(cx, entries),
            None => {
                for position in source.get(cx).first as usize..source.triples(cx).len() {
                    let triple = source.triples(cx)[position];
                    triple[1].present().into_iter().for_each(|_| list.push_all(cx, triple));
                }
            }
        }
        let mut slots = (capacity > MAX_SCANNED).then(|| Slots::new(capacity));
        if let Some(slots) = &mut slots {
            let hashes = list.items(cx).iter().step_by(ENTRY_WORDS).enumerate().skip(gap);
            hashes.for_each(|(position, hash)| slots.insert(hash.assume_int(), position));
        }
        self.replace_entries(cx, list, slots, gap, capacity - length - gap);
        Ok(())
    }

    /// The list of entries, if it has some and no gaps.
    fn dense_entries(self, cx: &Context) -> Option<Gc<List>> {
        self.get(cx).entries.filter(|_| self.triples(cx).len() == self.len(cx))
    }

    fn replace_entries(self, cx: &mut Context, list: Gc<List>, slots: Option<Slots>, gap: usize, room: usize) {
        let slots = slots.map(|slots| {
            cx.account(slots.bytes());
            cx.alloc_internal(slots)
        });
        let length = Value::int((list.len(cx) / ENTRY_WORDS - gap) as i64);
        let table = self.record_change(cx, 0);
        (table.length, table.entries, table.slots) = (length, Some(list), slots);
        (table.room, table.first) = (room as u32, gap as u32);
    }

    #[inline(always)]
    fn record_change(self, cx: &mut Context, added: i64) -> &mut Table {
        let table = self.get_mut(cx);
        table.length = Value::int(table.length.assume_int() + added);
        table.changes = Value::int(table.changes.assume_int() + 1);
        table
    }
}

#[cfg(test)]
mod tests;
