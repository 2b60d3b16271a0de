//! Counting and indexing by character.

use std::ops::Range;

use crate::prelude::*;

impl Str {
    /// The number of characters.
    #[inline]
    pub fn count(self, cx: &Context) -> usize {
        self.0.char_count(cx)
    }

    /// The byte offset of the character `index`, or the length if there is none.
    #[inline]
    pub fn offset(self, cx: &Context, index: usize) -> usize {
        self.0.char_offset(cx, index).unwrap_or(self.bytes(cx).len())
    }

    /// The number of characters before the byte offset `at`.
    #[inline]
    pub fn index_at(self, cx: &Context, at: usize) -> usize {
        self.0.char_index(cx, at)
    }

    /// The bytes of the characters in `range`, which is cut to fit.
    pub fn slice(self, cx: &Context, range: Range<usize>) -> &[u8] {
        &self.bytes(cx)[self.0.char_span(cx, range)]
    }
}
