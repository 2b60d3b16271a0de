//! Characters and searching in UTF-8.
//!
//! A character starts at each byte that is not a continuation byte. That is exact for valid UTF-8 and for encoded
//! surrogates; a language that allows other invalid text takes its own path for it.

use memchr::memmem;

mod index;

pub(crate) use index::Indexes;

/// How much is searched in the plainest way.
const NEAR_BYTES: usize = 96;

/// Whether a character starts at `byte`.
#[inline(always)]
pub fn starts_char(byte: u8) -> bool {
    byte as i8 >= -0x40
}

/// The number of characters.
pub fn count(bytes: &[u8]) -> usize {
    // A sum that fits in a byte is vectorised best.
    let in_chunk = |chunk: &[u8]| chunk.iter().fold(0u8, |sum, &byte| sum.wrapping_add(starts_char(byte).into()));
    bytes.chunks(224).map(|chunk| usize::from(in_chunk(chunk))).sum()
}

/// The byte offset of character `index`: the length if that is the count, and `None` beyond.
pub fn offset(bytes: &[u8], mut index: usize) -> Option<usize> {
    let mut start = 0;
    for &chunk in bytes.as_chunks::<8>().0 {
        let word = u64::from_ne_bytes(chunk);
        let starts = (!word >> 7 | word >> 6) & 0x0101_0101_0101_0101;
        let Some(remaining) = index.checked_sub((starts.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize) else {
            break;
        };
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
    let found = match *needle {
        [byte] => memchr::memchr(byte, rest),
        // A match that is near is found before a searcher could be made.
        [first, ..] if needle.len() <= NEAR_BYTES => {
            let near = &rest[..rest.len().min(NEAR_BYTES)];
            let is_match = |&at: &usize| rest.get(at + 1) == needle.get(1) && rest[at..].starts_with(needle);
            let beyond = || memmem::find(&rest[near.len()..], needle).map(|at| near.len() + at);
            memchr::memchr_iter(first, near).find(is_match).or_else(|| (near.len() < rest.len()).then(beyond)?)
        }
        _ => memmem::find(rest, needle),
    };
    found.map(|at| from + at)
}

/// The offset of the last `needle`.
#[inline]
pub fn rfind(bytes: &[u8], needle: &[u8]) -> Option<usize> {
    if let &[byte] = needle { memchr::memrchr(byte, bytes) } else { memmem::rfind(bytes, needle) }
}

/// The offsets of each `needle`, without overlaps. An empty one is found at every byte.
pub fn find_all<'a>(bytes: &'a [u8], needle: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    let searcher = (bytes.len() > NEAR_BYTES && needle.len() > 1).then(|| memmem::Finder::new(needle));
    let mut from = 0;
    std::iter::from_fn(move || {
        let found = match &searcher {
            Some(searcher) => from + searcher.find(bytes.get(from..)?)?,
            None => find(bytes, needle, from)?,
        };
        from = found + needle.len().max(1);
        Some(found)
    })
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
