//! Putting a String together from parts in compatible encodings.

use dlr_core::Encoding;
use smallvec::SmallVec;

use crate::builtins::encoding::US_ASCII;
use crate::builtins::encoding::compatibility::Traits;
use crate::prelude::*;

/// Bytes for a String that is being made. A short one's take nothing from the system's allocator.
pub type Bytes = SmallVec<[u8; 192]>;

pub struct Builder {
    bytes: Bytes,
    traits: Traits,
}

impl Builder {
    #[inline]
    pub fn new(encoding: Encoding) -> Self {
        Self { bytes: Bytes::new(), traits: Traits { encoding, is_empty: true, is_ascii: encoding.extends_ascii() } }
    }

    /// An empty one, in the encoding of `model`.
    pub fn like(cx: &Context, model: Str) -> Self {
        Self::new(model.encoding(cx))
    }

    #[inline]
    fn add_bytes(&mut self, cx: &Context, bytes: &[u8], encoding: Encoding, is_ascii: bool) -> Result<()> {
        if encoding == self.traits.encoding || is_ascii && self.traits.encoding.extends_ascii() {
            self.traits.is_ascii &= is_ascii || bytes.is_empty();
            self.traits.is_empty &= bytes.is_empty();
        } else {
            self.traits = self.traits.join(cx, Traits { encoding, is_empty: bytes.is_empty(), is_ascii })?;
        }
        if self.bytes.spilled() {
            cx.check_limits(self.bytes.len() + bytes.len())?;
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    /// Adds `bytes`, which are in the encoding of `source`.
    #[inline]
    pub fn add(&mut self, cx: &Context, source: Str, bytes: &[u8]) -> Result<()> {
        let encoding = source.encoding(cx);
        self.add_bytes(cx, bytes, encoding, source.is_ascii(cx) || encoding.extends_ascii() && bytes.is_ascii())
    }

    #[inline]
    pub fn add_text(&mut self, cx: &Context, text: Str) -> Result<()> {
        self.add_bytes(cx, text.bytes(cx), text.encoding(cx), text.is_ascii(cx))
    }

    #[inline]
    pub fn add_ascii(&mut self, cx: &Context, text: &str) -> Result<()> {
        self.add_bytes(cx, text.as_bytes(), US_ASCII, true)
    }

    /// Takes on the encoding of `model`, if all that it has so far is ASCII.
    pub fn adopt_encoding(&mut self, cx: &Context, model: Str) {
        let encoding = model.encoding(cx);
        if self.traits.is_empty || self.traits.is_ascii && encoding.extends_ascii() {
            self.traits = Traits { encoding, is_ascii: encoding.extends_ascii(), ..self.traits };
        }
    }

    pub fn length(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub fn finish(&self, cx: &Context) -> Str {
        Str::new(cx, self.traits.encoding, &self.bytes)
    }
}
