//! A String as characters. In UTF-8 each invalid byte is a character; in the other encodings every byte is.

use dlr_core::Encoding;

use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Characters<'cx> {
    pub bytes: &'cx [u8],
    is_narrow: bool,
}

/// The character that `bytes` start with, if they start with valid UTF-8.
pub fn leading_char(bytes: &[u8]) -> Option<char> {
    bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

impl<'cx> Characters<'cx> {
    #[inline]
    pub fn of(cx: &'cx Context, text: Gc<Text>) -> Self {
        Self { bytes: text.bytes(cx), is_narrow: text.is_ascii(cx) || text.encoding(cx) != Encoding::UTF8 }
    }

    /// The length in bytes of the character at the offset `at`; 1 at the end.
    #[inline]
    pub fn width_at(self, at: usize) -> usize {
        match self.bytes.get(at) {
            Some(0x80..) if !self.is_narrow => leading_char(&self.bytes[at..]).map_or(1, char::len_utf8),
            _ => 1,
        }
    }

    pub fn iter(self) -> impl Iterator<Item = &'cx [u8]> {
        let mut at = 0;
        std::iter::from_fn(move || {
            let character = self.bytes.get(at..at + self.width_at(at))?;
            at += character.len();
            Some(character)
        })
    }

    #[inline]
    pub fn count(self) -> usize {
        self.index_of(self.bytes.len())
    }

    /// The number of characters before the offset `at`.
    #[inline]
    pub fn index_of(self, at: usize) -> usize {
        if self.is_narrow {
            return at;
        }
        self.bytes[..at].utf8_chunks().map(|chunk| chunk.valid().chars().count() + chunk.invalid().len()).sum()
    }

    /// The bytes of `count` characters from `start`, cut to fit.
    #[inline]
    pub fn span(self, start: usize, count: usize) -> std::ops::Range<usize> {
        let advance = |from: usize, count: usize| {
            let rest = Self { bytes: &self.bytes[from..], ..self };
            from + if self.is_narrow {
                count.min(rest.bytes.len())
            } else {
                rest.iter().take(count).map(<[u8]>::len).sum()
            }
        };
        let from = advance(0, start);
        from..advance(from, count)
    }

    /// The code of `character`, which is one of these, unless it is invalid.
    pub fn code(self, character: &[u8]) -> Option<u32> {
        if self.is_narrow { character.first().map(|&byte| byte.into()) } else { leading_char(character).map(u32::from) }
    }
}

pub fn invalid_bytes(cx: &Context) -> Error {
    argument_error(cx, "invalid byte sequence in UTF-8")
}

/// The code of each character.
pub fn codes(cx: &Context, text: Str) -> Result<Vec<u32>> {
    let characters = Characters::of(cx, text.0);
    characters.iter().map(|character| characters.code(character).ok_or_else(|| invalid_bytes(cx))).collect()
}

/// Appends the character `code`, in `encoding`. Returns false if it has none.
pub fn push_code(bytes: &mut Vec<u8>, encoding: Encoding, code: u32) -> bool {
    if encoding == Encoding::UTF8 {
        char::from_u32(code).map(|character| bytes.extend(character.encode_utf8(&mut [0; 4]).bytes())).is_some()
    } else {
        u8::try_from(code).map(|byte| bytes.push(byte)).is_ok()
    }
}

/// A String of `codes`, in the encoding of `model`.
pub fn from_codes(cx: &Context, model: Str, codes: impl IntoIterator<Item = u32>) -> Str {
    let mut bytes = Vec::new();
    codes.into_iter().for_each(|code| _ = push_code(&mut bytes, model.encoding(cx), code));
    model.derived(cx, &bytes)
}
