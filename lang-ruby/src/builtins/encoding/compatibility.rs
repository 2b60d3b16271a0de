//! Whether texts in different encodings can be joined or compared.

use dlr_core::Encoding;

use super::Described;
use crate::prelude::*;

/// What decides how a text combines with another.
#[derive(Clone, Copy)]
pub struct Traits {
    pub encoding: Encoding,
    pub is_empty: bool,
    pub is_ascii: bool,
}

impl Traits {
    #[inline]
    pub fn of(cx: &Context, text: Gc<Text>) -> Self {
        Self { encoding: text.encoding(cx), is_empty: text.bytes(cx).is_empty(), is_ascii: text.is_ascii(cx) }
    }

    /// The encoding of the two joined, if they can be.
    #[inline]
    pub fn compatible(self, other: Self) -> Option<Encoding> {
        match () {
            _ if self.encoding == other.encoding || other.is_empty => Some(self.encoding),
            _ if self.is_empty => Some(if self.is_ascii && other.is_ascii { self.encoding } else { other.encoding }),
            _ if !self.encoding.extends_ascii() || !other.encoding.extends_ascii() => None,
            _ if other.is_ascii => Some(self.encoding),
            _ => self.is_ascii.then_some(other.encoding),
        }
    }

    /// Those of the two joined.
    #[inline]
    pub fn join(self, cx: &Context, other: Self) -> Result<Self> {
        let encoding = self.compatible(other).ok_or_else(|| incompatible(cx, self.encoding, other.encoding))?;
        let is_ascii = encoding.extends_ascii() && [self, other].iter().all(|part| part.is_ascii || part.is_empty);
        Ok(Self { encoding, is_empty: self.is_empty && other.is_empty, is_ascii })
    }
}

#[cold]
pub fn incompatible(cx: &Context, first: Encoding, second: Encoding) -> Error {
    let message = format!("incompatible character encodings: {} and {}", first.label(), second.label());
    Builtin::CompatibilityError.error(cx, message)
}

/// The encoding of `first` and `second` joined together.
#[inline]
pub fn common_encoding(cx: &Context, first: Str, second: Str) -> Result<Encoding> {
    Ok(Traits::of(cx, first.0).join(cx, Traits::of(cx, second.0))?.encoding)
}

/// Raises for a text that cannot be read as ASCII.
pub fn check_extends_ascii(cx: &Context, text: Str) -> Result<()> {
    match text.encoding(cx) {
        encoding if encoding.extends_ascii() => Ok(()),
        wide => Err(Builtin::CompatibilityError.error(cx, format!("ASCII incompatible encoding: {}", wide.name()))),
    }
}
