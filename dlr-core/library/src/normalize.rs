//! Unicode's normal forms.

use dlr_core::{Context, Result};
use unicode_normalization::UnicodeNormalization;

/// A normal form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Canonical composition.
    Nfc,
    /// Canonical decomposition.
    Nfd,
    /// Compatibility composition.
    Nfkc,
    /// Compatibility decomposition.
    Nfkd,
}

impl Form {
    /// The form with a name such as `NFC`, in either case.
    pub fn named(name: &str) -> Option<Self> {
        let forms = [("nfc", Self::Nfc), ("nfd", Self::Nfd), ("nfkc", Self::Nfkc), ("nfkd", Self::Nfkd)];
        forms.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, form)| form)
    }

    /// `text` in this form, which can be eleven times as long. What is not UTF-8, such as a surrogate, is kept.
    pub fn apply(self, cx: &Context, text: &[u8]) -> Result<Vec<u8>> {
        if text.is_ascii() {
            return Ok(text.to_vec());
        }
        let mut normal = Vec::with_capacity(text.len());
        for chunk in text.utf8_chunks() {
            let characters = chunk.valid().chars().take_while(|_| cx.check_stop().is_ok());
            let push = |character: char| normal.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
            match self {
                Self::Nfc => characters.nfc().for_each(push),
                Self::Nfd => characters.nfd().for_each(push),
                Self::Nfkc => characters.nfkc().for_each(push),
                Self::Nfkd => characters.nfkd().for_each(push),
            }
            cx.check_stop()?;
            normal.extend_from_slice(chunk.invalid());
        }
        Ok(normal)
    }
}
