//! A copy of a short text that stays in registers.

use super::{Encoding, Text};
use crate::{Context, Gc};

/// Up to 16 ASCII characters. A string that is copied through memory costs ten nanoseconds more, since the processor
/// must wait for the copy before it can be moved.
#[derive(Clone, Copy)]
pub struct ShortText {
    bytes: [u8; 16],
    length: usize,
}

impl Gc<Text> {
    /// A copy, if this is UTF-8 and fits.
    #[inline(always)]
    pub fn to_short(self, cx: &Context) -> Option<ShortText> {
        let bytes = self.bytes(cx);
        (bytes.len() <= 16 && self.is_ascii(cx) && self.encoding(cx) == Encoding::UTF8).then(|| {
            let word = bytes.iter().rfold(0, |word, &byte| word << 8 | u128::from(byte));
            ShortText { bytes: word.to_le_bytes(), length: bytes.len() }
        })
    }
}

impl std::ops::Deref for ShortText {
    type Target = str;

    #[inline(always)]
    fn deref(&self) -> &str {
        // SAFETY: they are ASCII.
        unsafe { str::from_utf8_unchecked(&self.bytes[..self.length]) }
    }
}
