//! Characters and searching in UTF-8.
//!
//! A character starts at each byte that is not a continuation byte. That is exact for valid UTF-8 and for encoded
//! surrogates; a language that allows other invalid text takes its own path for it.

use std::ops::Range;

use memchr::memmem;

use crate::{Context, Gc, Text};

/// Whether a character starts at `byte`.
#[inline(always)]
pub fn starts_char(byte: u8) -> bool {
    byte as i8 >= -0x40
}

/// The number of characters.
pub fn count(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| starts_char(byte)).count()
}

/// The byte offset of character `index`: the length if that is the count, and `None` beyond.
pub fn offset(bytes: &[u8], mut index: usize) -> Option<usize> {
    // Counting whole chunks is vectorised.
    let mut start = 0;
    for chunk in bytes.as_chunks::<64>().0 {
        let Some(remaining) = index.checked_sub(count(chunk)) else { break };
        (index, start) = (remaining, start + chunk.len());
    }
    (start..=bytes.len()).filter(|&at| bytes.get(at).is_none_or(|&byte| starts_char(byte))).nth(index)
}

/// The offset of the character after the one at `at`, which is within `bytes`.
#[inline]
pub fn next_boundary(bytes: &[u8], at: usize) -> usize {
    (at + 1..bytes.len()).find(|&at| starts_char(bytes[at])).unwrap_or(bytes.len())
}

/// The offset of the character before `at`, or 0.
#[inline]
pub fn previous_boundary(bytes: &[u8], at: usize) -> usize {
    bytes[..at].iter().rposition(|&byte| starts_char(byte)).unwrap_or(0)
}

/// The offset of the first `needle` that starts at or after `from`.
#[inline]
pub fn find(bytes: &[u8], needle: &[u8], from: usize) -> Option<usize> {
    let rest = bytes.get(from..)?;
    let found = if let &[byte] = needle { memchr::memchr(byte, rest) } else { memmem::find(rest, needle) };
    found.map(|at| from + at)
}

/// The offset of the last `needle`.
#[inline]
pub fn rfind(bytes: &[u8], needle: &[u8]) -> Option<usize> {
    memmem::rfind(bytes, needle)
}

/// The offsets of each `needle`, without overlaps. An empty one is found at every byte.
pub fn find_all<'a>(bytes: &'a [u8], needle: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    memmem::find_iter(bytes, needle)
}

/// These read the bytes as UTF-8, whatever the encoding, and take constant time for ASCII.
impl Gc<Text> {
    /// The number of characters.
    #[inline]
    pub fn char_count(self, cx: &Context) -> usize {
        self.char_index(cx, self.bytes(cx).len())
    }

    /// The number of characters before the byte offset `at`.
    #[inline]
    pub fn char_index(self, cx: &Context, at: usize) -> usize {
        if self.is_ascii(cx) { at } else { count(&self.bytes(cx)[..at]) }
    }

    /// The byte offset of character `index`: the length if that is the count, and `None` beyond.
    #[inline]
    pub fn char_offset(self, cx: &Context, index: usize) -> Option<usize> {
        let bytes = self.bytes(cx);
        if self.is_ascii(cx) { (index <= bytes.len()).then_some(index) } else { offset(bytes, index) }
    }

    /// The bytes of the characters in `range`, which is cut to fit.
    pub fn char_slice(self, cx: &Context, range: Range<usize>) -> &[u8] {
        let bytes = self.bytes(cx);
        let rest = &bytes[self.char_offset(cx, range.start).unwrap_or(bytes.len())..];
        let length = if self.is_ascii(cx) { Some(range.len()) } else { offset(rest, range.len()) };
        length.and_then(|length| rest.get(..length)).unwrap_or(rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_agree_with_the_standard_library() {
        let text = "aé€😀".repeat(40);
        let expected = text.char_indices().map(|(at, _)| Some(at)).chain([Some(text.len()), None]);
        assert!((0..162).map(|index| offset(text.as_bytes(), index)).eq(expected));
        assert_eq!(count(text.as_bytes()), 160);
        assert_eq!(find(text.as_bytes(), "€".as_bytes(), 4), Some(13));
    }
}
