//! A growable string of bytes.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

use super::{bytes, mark_buffer};
use crate::heap::Header;
use crate::value::FieldKind;
use crate::{Context, Field, Gc, LanguageId, Shape, Trace, Tracer, Value};

/// How a text's bytes are to be read. Values that are not named here are for a language's own use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub u8);

impl Encoding {
    /// UTF-8, not necessarily valid.
    pub const UTF8: Self = Self(0);
    /// Bytes that are not characters.
    pub const BINARY: Self = Self(1);

    /// Whether a byte below 128 is that ASCII character. Encodings such as UTF-16, where it is not, count from 128.
    #[inline]
    pub const fn extends_ascii(self) -> bool {
        self.0 < 128
    }
}

/// The storage of every language's strings and byte strings, which differ only in shape.
#[repr(C)]
pub struct Text {
    length: Value,
    is_ascii: Value,
    bytes: *mut u8,
    capacity: u32,
    /// Zero until it is asked for.
    hash: Cell<u32>,
    /// Whether the bytes have been found to be valid UTF-8 since they last changed.
    is_known_utf8: Cell<bool>,
    encoding: Encoding,
}

impl Text {
    /// Where expression trees find the length in bytes. They must not store to it.
    pub const LENGTH: Field = Field::new(0, FieldKind::Length);
    /// Where expression trees find whether every byte is ASCII. They must not store to it.
    pub const IS_ASCII: Field = Field::new(1, FieldKind::Storage);
    #[cfg(feature = "jit")]
    pub(crate) const BYTES: Field = Field::new(2, FieldKind::Storage);

    /// A text of `bytes`. `shape` is [`Shape::TEXT`] or comes from [`Context::text_shape`].
    #[inline]
    pub fn new(cx: &Context, shape: Shape, encoding: Encoding, bytes: &[u8]) -> Gc<Self> {
        Self::concat(cx, shape, encoding, &[bytes])
    }

    /// A text of `parts`, one after another.
    #[inline(always)]
    pub fn concat(cx: &Context, shape: Shape, encoding: Encoding, parts: &[&[u8]]) -> Gc<Self> {
        debug_assert!(shape.holds::<Self>(cx));
        let length = parts.iter().map(|part| part.len()).sum();
        let header = Header::new(shape, Self::owner_flags(shape.owner(cx)), 0);
        let (object, (bytes, capacity)) = cx.heap.allocate_owner::<Self>(header, length);
        let mut text = Self {
            length: Value::int(0),
            is_ascii: Value::bool(encoding.extends_ascii()),
            bytes,
            capacity: capacity.try_into().unwrap_or(u32::MAX),
            hash: Cell::new(0),
            is_known_utf8: Cell::new(false),
            encoding,
        };
        // SAFETY: the storage has room for all the parts, and the object was allocated for a `Text`.
        unsafe {
            parts.iter().for_each(|part| text.append_unchecked(part));
            Header::payload::<Self>(object).write(text);
        }
        Gc::assume(Value::from_header(object))
    }

    pub(crate) const fn owner_flags(owner: LanguageId) -> u8 {
        (owner.0 + 1) << Header::TEXT_OWNER_SHIFT
    }

    /// Whether `value` is a text that `language` does not own.
    #[inline(always)]
    pub(crate) fn is_foreign(value: Value, language: LanguageId) -> bool {
        value.is_object() && {
            // SAFETY: the object is live.
            let owner = unsafe { (*value.header()).flags } >> Header::TEXT_OWNER_SHIFT;
            owner != 0 && owner != language.0 + 1
        }
    }

    #[inline(always)]
    fn as_slice(&self) -> &[u8] {
        // SAFETY: the first `length` bytes are initialised, and the text keeps their storage alive.
        unsafe { std::slice::from_raw_parts(self.bytes, self.length.assume_int() as usize) }
    }

    /// # Safety
    /// The storage has room for `part`.
    #[inline(always)]
    unsafe fn append_unchecked(&mut self, part: &[u8]) {
        let length = self.as_slice().len();
        // SAFETY: the caller made room, and a slice cannot cover the unused part of the storage.
        let is_ascii = unsafe { bytes::copy(part, self.bytes.add(length)) };
        self.length = Value::int((length + part.len()) as i64);
        self.is_ascii = Value::bool(self.is_ascii == Value::TRUE && is_ascii);
        self.hash.set(0);
        self.is_known_utf8.set(false);
    }
}

impl Gc<Text> {
    /// The bytes.
    #[inline(always)]
    pub fn bytes(self, cx: &Context) -> &[u8] {
        self.get(cx).as_slice()
    }

    /// Whether the two have the same bytes.
    #[inline]
    pub fn has_same_bytes(self, cx: &Context, other: Self) -> bool {
        bytes::are_equal(self.bytes(cx), other.bytes(cx))
    }

    /// Whether every character is ASCII and takes one byte, in constant time.
    #[inline]
    pub fn is_ascii(self, cx: &Context) -> bool {
        self.get(cx).is_ascii == Value::TRUE
    }

    /// The text, if it is valid UTF-8. That is checked once for each change, and never for ASCII.
    #[inline]
    pub fn as_str(self, cx: &Context) -> Option<&str> {
        let text = self.get(cx);
        if self.is_ascii(cx) || text.is_known_utf8.get() {
            // SAFETY: ASCII is valid UTF-8, and every change to the bytes clears `is_known_utf8`.
            Some(unsafe { str::from_utf8_unchecked(text.as_slice()) })
        } else {
            str::from_utf8(text.as_slice()).ok().inspect(|_| text.is_known_utf8.set(true))
        }
    }

    /// The text, with U+FFFD for whatever is not valid UTF-8.
    pub fn to_string_lossy(self, cx: &Context) -> Cow<'_, str> {
        self.as_str(cx).map_or_else(|| String::from_utf8_lossy(self.bytes(cx)), Cow::Borrowed)
    }

    /// How the bytes are to be read.
    #[inline]
    pub fn encoding(self, cx: &Context) -> Encoding {
        self.get(cx).encoding
    }

    /// Reads the same bytes in another way.
    pub fn set_encoding(self, cx: &mut Context, encoding: Encoding) {
        let text = self.get_mut(cx);
        if text.encoding.extends_ascii() != encoding.extends_ascii() {
            text.is_ascii = Value::bool(encoding.extends_ascii() && text.as_slice().is_ascii());
        }
        text.encoding = encoding;
    }

    /// [`Context::hash_bytes`] of the bytes, remembered until they change.
    #[inline]
    pub fn hash_code(self, cx: &Context) -> u32 {
        let text = self.get(cx);
        if text.hash.get() == 0 {
            text.hash.set(cx.hash_bytes(text.as_slice()));
        }
        text.hash.get()
    }

    /// Appends `part`.
    #[inline]
    pub fn append(self, cx: &mut Context, part: &[u8]) {
        let length = self.bytes(cx).len();
        if length + part.len() > self.get(cx).capacity as usize {
            let (bytes, capacity) = cx.heap.allocate_buffer(self.value(), (length + part.len()).max(length * 2));
            let text = self.get_mut(cx);
            // SAFETY: the new buffer is larger than the bytes, and separate from them.
            unsafe { bytes.copy_from_nonoverlapping(text.bytes, length) };
            (text.bytes, text.capacity) = (bytes, capacity.try_into().unwrap_or(u32::MAX));
        }
        // SAFETY: there is room now.
        unsafe { self.get_mut(cx).append_unchecked(part) }
    }

    /// Replaces the bytes in `range` with `part`.
    ///
    /// # Panics
    /// If `range` is not within the text.
    pub fn splice(self, cx: &mut Context, range: Range<usize>, part: &[u8]) {
        let old = self.bytes(cx).len();
        let removed = &self.bytes(cx)[range.clone()];
        let (length, removes_wide) = (old - removed.len() + part.len(), !removed.is_ascii());
        self.append(cx, &part[part.len() - length.saturating_sub(old)..]);
        let text = self.get_mut(cx);
        // SAFETY: as in `as_slice`, and the text is borrowed mutably.
        let bytes = unsafe { std::slice::from_raw_parts_mut(text.bytes, length.max(old)) };
        bytes.copy_within(range.end..old, range.start + part.len());
        bytes[range.start..][..part.len()].copy_from_slice(part);
        let is_ascii =
            if removes_wide { bytes[..length].is_ascii() } else { text.is_ascii == Value::TRUE && part.is_ascii() };
        (text.length, text.is_ascii) =
            (Value::int(length as i64), Value::bool(is_ascii && text.encoding.extends_ascii()));
    }
}

impl Trace for Text {
    fn trace(&self, tracer: &mut Tracer) {
        mark_buffer(self, self.bytes, tracer);
    }
}
