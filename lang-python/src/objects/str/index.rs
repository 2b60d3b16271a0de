//! Indexing in constant time. A long string that is not ASCII gets a table of offsets when it is first indexed.

use std::cell::RefCell;
use std::ops::Range;

use dlr_core::library::utf8;
use dlr_core::{FastMap, Tracer, Weak};

use crate::prelude::*;
use crate::state::state;

/// Characters between two entries of a table, and the length in bytes below which counting is as quick.
const STRIDE: usize = 32;
const SHORT: usize = 96;

struct Table {
    string: Weak,
    count: usize,
    offsets: Vec<usize>,
}

/// The scope's tables, by the address of their strings. Each goes when its string does.
#[derive(Default)]
pub struct Tables(RefCell<FastMap<u64, Box<Table>>>);

impl Trace for Tables {
    fn trace(&self, tracer: &mut Tracer) {
        let mut tables = self.0.borrow_mut();
        tables.retain(|_, table| table.string.get().is_some());
        for table in tables.values() {
            table.string.trace(tracer);
            tracer.count_bytes(size_of_val(&table.offsets[..]));
        }
    }
}

impl Str {
    fn with_table<R>(self, cx: &Context, read: impl FnOnce(&Table) -> R) -> Option<R> {
        let bytes = self.bytes(cx);
        if bytes.len() < SHORT || self.0.is_ascii(cx) {
            return None;
        }
        let (mut tables, string) = (state(cx).string_tables.0.borrow_mut(), Value::from(self));
        if tables.get(&string.bits()).is_none_or(|table| table.string.get().is_none()) {
            let offsets = (0..bytes.len()).filter(|&at| utf8::starts_char(bytes[at])).step_by(STRIDE).collect();
            tables.insert(
                string.bits(),
                Box::new(Table { string: Weak::new(string), count: utf8::count(bytes), offsets }),
            );
        }
        Some(read(&tables[&string.bits()]))
    }

    /// The number of characters.
    #[inline]
    pub fn count(self, cx: &Context) -> usize {
        self.with_table(cx, |table| table.count).unwrap_or_else(|| self.0.char_count(cx))
    }

    /// The byte offset of the character `index`, or the length if there is none.
    #[inline]
    pub fn offset(self, cx: &Context, index: usize) -> usize {
        let bytes = self.bytes(cx);
        let look_up = |table: &Table| {
            let start = *table.offsets.get(index / STRIDE)?;
            let window = &bytes[start..bytes.len().min(start + 4 * STRIDE)];
            Some(start + utf8::offset(window, index % STRIDE)?)
        };
        self.with_table(cx, look_up).unwrap_or_else(|| self.0.char_offset(cx, index)).unwrap_or(bytes.len())
    }

    /// The number of characters before the byte offset `at`.
    #[inline]
    pub fn index_at(self, cx: &Context, at: usize) -> usize {
        let look_up = |table: &Table| {
            let entry = table.offsets.partition_point(|&offset| offset <= at) - 1;
            entry * STRIDE + utf8::count(&self.bytes(cx)[table.offsets[entry]..at])
        };
        self.with_table(cx, look_up).unwrap_or_else(|| self.0.char_index(cx, at))
    }

    /// The bytes of the characters in `range`, which is cut to fit.
    pub fn slice(self, cx: &Context, range: Range<usize>) -> &[u8] {
        &self.bytes(cx)[self.offset(cx, range.start)..self.offset(cx, range.end.max(range.start))]
    }
}
