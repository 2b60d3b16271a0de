//! Code points. A string is UTF-8, except that it may also hold surrogates, each encoded by itself in three bytes.

use std::ops::Range;

use dlr_core::library::utf8;

/// The highest code point.
pub const MAX: u32 = 0x10_ffff;

pub fn is_surrogate(point: u32) -> bool {
    (0xd800..0xe000).contains(&point)
}

/// The code point that starts at `at`, and the offset of the next.
#[inline]
pub fn decode_at(bytes: &[u8], at: usize) -> (u32, usize) {
    let first = bytes[at];
    if first.is_ascii() {
        return (first.into(), at + 1);
    }
    let length = first.leading_ones() as usize;
    let end = bytes.len().min(at + length);
    let high = u32::from(first) & (0x7f >> length.min(7));
    (bytes[at + 1..end].iter().fold(high, |point, &byte| point << 6 | u32::from(byte & 0x3f)), end)
}

/// Appends the encoding of `point`.
#[inline]
pub fn push(bytes: &mut Vec<u8>, point: u32) {
    match char::from_u32(point) {
        Some(character) => bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        None => {
            bytes.extend([0xe0 | (point >> 12) as u8, 0x80 | (point >> 6 & 0x3f) as u8, 0x80 | (point & 0x3f) as u8])
        }
    }
}

/// The encoding of `points`.
pub fn encode(points: impl IntoIterator<Item = u32>) -> Vec<u8> {
    let mut bytes = Vec::new();
    points.into_iter().for_each(|point| push(&mut bytes, point));
    bytes
}

/// Each code point, with the range of its bytes.
#[derive(Clone)]
pub struct Spans<'a> {
    bytes: &'a [u8],
    rest: Range<usize>,
}

pub fn spans(bytes: &[u8]) -> Spans<'_> {
    Spans { bytes, rest: 0..bytes.len() }
}

pub fn of(bytes: &[u8]) -> impl DoubleEndedIterator<Item = u32> + Clone {
    spans(bytes).map(|(_, point)| point)
}

impl Iterator for Spans<'_> {
    type Item = (Range<usize>, u32);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let start = Some(self.rest.start).filter(|&start| start < self.rest.end)?;
        let (point, end) = decode_at(self.bytes, start);
        self.rest.start = end;
        Some((start..end, point))
    }
}

impl DoubleEndedIterator for Spans<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let end = Some(self.rest.end).filter(|&end| end > self.rest.start)?;
        self.rest.end = utf8::previous_boundary(self.bytes, end);
        Some((self.rest.end..end, decode_at(self.bytes, self.rest.end).0))
    }
}
