//! Finding a text's characters by number. A long text that is not ASCII gets an index when that is first asked.

use std::cell::RefCell;
use std::ops::Range;

use super::{count, offset};
use crate::{Context, FastMap, Gc, Text, Trace, Tracer, Weak};

const BLOCK_BYTES: usize = 64;
/// Counting the characters of a shorter text is about as quick as finding its index.
const MIN_INDEXED_BYTES: usize = 256;

struct Index {
    text: Weak,
    /// The number of characters before each block.
    counts: Vec<usize>,
    /// For each run of [`BLOCK_BYTES`] characters that has begun, a block at or just before its start.
    blocks: Vec<usize>,
}

impl Index {
    /// The last block that has at most `index` characters before it.
    fn holder(&self, index: usize) -> usize {
        let first = self.blocks[(index / BLOCK_BYTES).min(self.blocks.len() - 1)];
        // Invalid text may have long runs in which no character starts, and only then does this take more than a few steps.
        first + self.counts[first + 1..].iter().take_while(|&&before| before <= index).count()
    }
}

/// The scope's indexes, by the address of their texts. Each goes when its text does.
#[derive(Default)]
pub(crate) struct Indexes(RefCell<FastMap<u64, Box<Index>>>);

impl Trace for Indexes {
    fn trace(&self, tracer: &mut Tracer) {
        let mut indexes = self.0.borrow_mut();
        indexes.retain(|_, index| index.text.get().is_some());
        for index in indexes.values() {
            index.text.trace(tracer);
            tracer.count_bytes(size_of_val(&index.counts[..]) + size_of_val(&index.blocks[..]));
        }
    }
}

/// These read the bytes as UTF-8, whatever the encoding. None takes time in proportion to the text, except once after
/// each change other than an append.
impl Gc<Text> {
    /// The number of characters.
    #[inline]
    pub fn char_count(self, cx: &Context) -> usize {
        self.char_index(cx, self.bytes(cx).len())
    }

    /// The number of characters before the byte offset `at`.
    #[inline]
    pub fn char_index(self, cx: &Context, at: usize) -> usize {
        if self.is_ascii(cx) {
            return at;
        }
        let (start, before) = if at < MIN_INDEXED_BYTES { (0, 0) } else { self.block(cx, |_| at / BLOCK_BYTES) };
        before + count(&self.bytes(cx)[start..at])
    }

    /// The byte offset of character `index`: the length if that is the count, and `None` beyond.
    #[inline]
    pub fn char_offset(self, cx: &Context, index: usize) -> Option<usize> {
        let bytes = self.bytes(cx);
        if self.is_ascii(cx) {
            return (index <= bytes.len()).then_some(index);
        }
        let is_near = index < BLOCK_BYTES || bytes.len() < MIN_INDEXED_BYTES;
        let (start, before) = if is_near { (0, 0) } else { self.block(cx, |it| it.holder(index)) };
        offset(&bytes[start..], index - before).map(|within| start + within)
    }

    /// The bytes that the characters in `range` take. It is cut to fit.
    #[inline]
    pub fn char_span(self, cx: &Context, range: Range<usize>) -> Range<usize> {
        let bytes = self.bytes(cx);
        let start = self.char_offset(cx, range.start).unwrap_or(bytes.len());
        let end = match range.len() {
            few @ ..BLOCK_BYTES if !self.is_ascii(cx) => offset(&bytes[start..], few).map(|length| start + length),
            _ => self.char_offset(cx, range.end.max(range.start)),
        };
        start..end.unwrap_or(bytes.len())
    }

    /// Gives any index to `heir`, a new text that starts with the same bytes.
    #[inline]
    pub(crate) fn hand_index_on(self, cx: &Context, heir: Self) {
        if self.get(cx).is_indexed.replace(false) {
            let mut indexes = cx.text_indexes.0.borrow_mut();
            let Some(mut index) = indexes.remove(&self.value().bits()) else { return };
            index.text = Weak::new(heir.value());
            indexes.insert(heir.value().bits(), index);
            heir.get(cx).is_indexed.set(true);
        }
    }

    /// The offset of the block that `choose` picks from the index, and the number of characters before it.
    fn block(self, cx: &Context, choose: impl FnOnce(&Index) -> usize) -> (usize, usize) {
        let mut indexes = cx.text_indexes.0.borrow_mut();
        let fresh = || Box::new(Index { text: Weak::new(self.value()), counts: vec![0], blocks: vec![0] });
        let index = indexes.entry(self.value().bits()).or_insert_with(fresh);
        if !self.get(cx).is_indexed.replace(true) {
            *index = fresh();
        }
        let mut before = index.counts[index.counts.len() - 1];
        for block in &self.bytes(cx).as_chunks::<BLOCK_BYTES>().0[index.counts.len() - 1..] {
            before += count(block);
            if before >= index.blocks.len() * BLOCK_BYTES {
                index.blocks.push(index.counts.len() - 1);
            }
            index.counts.push(before);
        }
        let chosen = choose(index);
        (chosen * BLOCK_BYTES, index.counts[chosen])
    }
}
