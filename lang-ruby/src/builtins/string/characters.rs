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
    /// The text that has these bytes, and keeps an index of them.
    source: (&'cx Context, Gc<Text>),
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
        Self { bytes: text.bytes(cx), scheme, method, source: (cx, text) }
    }

    /// Whether each takes one byte.
    #[inline]
    pub fn are_bytes(self) -> bool {
        self.method == Method::OneByteEach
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
        self.iter_from(0)
    }

    /// Those from the offset `at`, where one starts.
    pub fn iter_from(self, mut at: usize) -> impl Iterator<Item = &'cx [u8]> + Clone {
        std::iter::from_fn(move || {
            let character = self.bytes.get(at..at + self.width_at(at))?;
            at += character.len();
            Some(character)
        })
    }

    /// Passes up to `count` characters from the offset `at`. Returns the offset after them, and how many there were.
    fn skip(self, mut at: usize, count: usize) -> (usize, usize) {
        let (mut passed, has_ascii) = (0, self.scheme.unit() == 1);
        while passed < count && at < self.bytes.len() {
            at += if has_ascii && self.bytes[at].is_ascii() { 1 } else { self.width_at(at) };
            passed += 1;
        }
        (at, passed)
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
            Method::ValidUtf8 => self.source.1.char_index(self.source.0, before.len()),
            Method::Scanning => Self { bytes: before, ..self }.skip(0, usize::MAX).1,
        }
    }

    /// The bytes of `count` characters from `start`, cut to fit.
    #[inline]
    pub fn span(self, start: usize, count: usize) -> Range<usize> {
        let (end, length) = (start.saturating_add(count), self.bytes.len());
        match self.method {
            Method::OneByteEach => start.min(length)..end.min(length),
            Method::ValidUtf8 => self.source.1.char_span(self.source.0, start..end),
            Method::Scanning => {
                let first = self.skip(0, start).0;
                first..self.skip(first, count).0
            }
        }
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

    #[inline]
    pub fn is_boundary(self, at: usize) -> bool {
        if self.are_bytes() {
            return at <= self.bytes.len();
        }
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
    cx.check_limits(characters.bytes.len() * size_of::<u32>())?;
    if characters.are_bytes() {
        return Ok(characters.bytes.iter().map(|&byte| byte.into()).collect());
    }
    if let (Method::ValidUtf8, Some(valid)) = (characters.method, text.as_str(cx)) {
        let mut codes = Vec::with_capacity(valid.len());
        codes.extend(valid.chars().map(u32::from));
        return Ok(codes);
    }
    characters.iter().map(|character| characters.code(character).ok_or_else(|| invalid_bytes(cx, text))).collect()
}

/// A String of `codes`, which came from [`codes`].
pub fn from_codes(cx: &Context, encoding: Encoding, codes: impl IntoIterator<Item = u32>) -> Str {
    let (codes, scheme) = (codes.into_iter(), encoding.scheme());
    let mut bytes = Vec::with_capacity(codes.size_hint().1.unwrap_or_default() * 2);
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
