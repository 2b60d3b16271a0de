//! A String as characters. Each byte, or unit, that is not part of a valid character counts as one.

use std::ops::Range;

use dlr_core::Encoding;
use dlr_core::library::utf8;

use crate::builtins::encoding::Described;
use crate::builtins::encoding::scheme::{Scan, Scheme};
use crate::prelude::*;

/// The quickest way to find a text's characters.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    OneByteEach,
    ValidUtf8,
    Scanning,
}

#[derive(Clone, Copy)]
pub struct Characters<'cx> {
    pub bytes: &'cx [u8],
    pub scheme: Scheme,
    method: Method,
}

impl<'cx> Characters<'cx> {
    #[inline]
    pub fn of(cx: &'cx Context, text: Gc<Text>) -> Self {
        let scheme = text.encoding(cx).scheme();
        let method = match scheme {
            _ if text.is_ascii(cx) || scheme.is_single_byte() => Method::OneByteEach,
            Scheme::Utf8 if text.as_str(cx).is_some() => Method::ValidUtf8,
            _ => Method::Scanning,
        };
        Self { bytes: text.bytes(cx), scheme, method }
    }

    /// The length in bytes of the character at the offset `at`; 1 at the end.
    #[inline]
    pub fn width_at(self, at: usize) -> usize {
        match self.method {
            _ if at >= self.bytes.len() => 1,
            Method::OneByteEach => 1,
            Method::ValidUtf8 => utf8::next_boundary(self.bytes, at) - at,
            Method::Scanning => match self.scheme.scan(&self.bytes[at..]) {
                Scan::Valid(length) => length,
                _ => self.scheme.unit().min(self.bytes.len() - at),
            },
        }
    }

    pub fn iter(self) -> impl Iterator<Item = &'cx [u8]> + Clone {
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
        let before = &self.bytes[..at.min(self.bytes.len())];
        match self.method {
            Method::OneByteEach => at,
            Method::ValidUtf8 => utf8::count(before),
            Method::Scanning => Self { bytes: before, ..self }.iter().count(),
        }
    }

    /// The offset that is `count` characters after the offset `from`, or else the end.
    #[inline]
    fn advance(self, from: usize, count: usize) -> usize {
        let rest = &self.bytes[from..];
        from + match self.method {
            Method::OneByteEach => count.min(rest.len()),
            Method::ValidUtf8 => utf8::offset(rest, count).unwrap_or(rest.len()),
            Method::Scanning => Self { bytes: rest, ..self }.iter().take(count).map(<[u8]>::len).sum(),
        }
    }

    /// The bytes of `count` characters from `start`, cut to fit.
    #[inline]
    pub fn span(self, start: usize, count: usize) -> Range<usize> {
        let from = self.advance(0, start);
        from..self.advance(from, count)
    }

    /// The offset of the character that holds the byte `at`; the end for one that is beyond it.
    pub fn start_of(self, at: usize) -> usize {
        if at >= self.bytes.len() {
            return self.bytes.len();
        }
        let mut start = match (self.method, self.scheme) {
            (Method::OneByteEach, _) => return at,
            (_, Scheme::Utf8) => utf8::previous_boundary(self.bytes, at + 1).max(at.saturating_sub(3)),
            _ => 0,
        };
        while start + self.width_at(start) <= at {
            start += self.width_at(start);
        }
        start
    }

    pub fn is_boundary(self, at: usize) -> bool {
        self.start_of(at) == at
    }

    /// The character that ends at the offset `end`.
    pub fn before(self, end: usize) -> Option<&'cx [u8]> {
        self.bytes.get(self.start_of(end.checked_sub(1)?)..end)
    }

    /// The code of `character`, which is one of these, unless it is invalid.
    #[inline]
    pub fn code(self, character: &[u8]) -> Option<u32> {
        match character {
            &[byte @ ..0x80] if self.method != Method::Scanning => Some(byte.into()),
            _ => self.scheme.code(character),
        }
    }

    pub fn are_valid(self) -> bool {
        match (self.method, self.scheme) {
            (_, Scheme::Ascii) => self.bytes.is_ascii(),
            (Method::Scanning, Scheme::Utf8) => false,
            (Method::Scanning, _) => self.iter().all(|character| self.code(character).is_some()),
            _ => true,
        }
    }

    /// The offset of the first `needle` that starts a character at or after `from`.
    pub fn find(self, needle: &[u8], mut from: usize) -> Option<usize> {
        loop {
            let found = utf8::find(self.bytes, needle, from)?;
            if self.is_boundary(found) && self.is_boundary(found + needle.len()) {
                return Some(found);
            }
            from = found + 1;
        }
    }

    /// The offset of the last `needle` that starts a character at or before `last`.
    pub fn rfind(self, needle: &[u8], mut last: usize) -> Option<usize> {
        loop {
            let found = utf8::rfind(&self.bytes[..(last + needle.len()).min(self.bytes.len())], needle)?;
            if self.is_boundary(found) && self.is_boundary(found + needle.len()) {
                return Some(found);
            }
            last = found.checked_sub(1)?;
        }
    }

    pub fn starts_with(self, prefix: &[u8]) -> bool {
        self.bytes.starts_with(prefix) && self.is_boundary(prefix.len())
    }

    pub fn ends_with(self, suffix: &[u8]) -> bool {
        self.bytes.ends_with(suffix) && self.is_boundary(self.bytes.len() - suffix.len())
    }
}

pub fn invalid_bytes(cx: &Context, text: Str) -> Error {
    argument_error(cx, format!("invalid byte sequence in {}", text.encoding(cx).name()))
}

pub fn check_valid(cx: &Context, text: Str) -> Result<()> {
    if text.is_ascii(cx) || Characters::of(cx, text.0).are_valid() { Ok(()) } else { Err(invalid_bytes(cx, text)) }
}

/// The code of each character. In a single-byte encoding, that is each byte, valid or not.
pub fn codes(cx: &Context, text: Str) -> Result<Vec<u32>> {
    let characters = Characters::of(cx, text.0);
    if characters.method == Method::OneByteEach {
        return Ok(characters.bytes.iter().map(|&byte| byte.into()).collect());
    }
    characters.iter().map(|character| characters.code(character).ok_or_else(|| invalid_bytes(cx, text))).collect()
}

/// A String of `codes`, which came from [`codes`].
pub fn from_codes(cx: &Context, encoding: Encoding, codes: impl IntoIterator<Item = u32>) -> Str {
    let (mut bytes, scheme) = (Vec::new(), encoding.scheme());
    for code in codes {
        if scheme.is_single_byte() || code < 0x80 && encoding.extends_ascii() {
            bytes.push(code as u8);
        } else {
            scheme.push(&mut bytes, code);
        }
    }
    Str::new(cx, encoding, &bytes)
}

/// The bytes of the character `code`.
pub fn character_bytes(cx: &Context, encoding: Encoding, code: Value) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let problem = match code.as_int().map(|code| (code, u32::try_from(code))) {
        Some((_, Ok(code))) if encoding.scheme().push(&mut bytes, code) => return Ok(bytes),
        Some((code, Ok(_))) if !encoding.scheme().is_single_byte() => {
            format!("invalid codepoint 0x{code:X} in {}", encoding.name())
        }
        Some((code, _)) => format!("{code} out of char range"),
        None => "bignum out of char range".into(),
    };
    Err(Builtin::RangeError.error(cx, problem))
}
