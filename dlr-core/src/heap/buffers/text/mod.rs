//! A growable string of bytes.

mod editing;

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

use super::{bytes, is_in_own_cell, mark_buffer};
use crate::heap::Header;
use crate::library::utf8::starts_char;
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

/// A part of a text that is shorter than this is copied rather than shared.
const MIN_SHARED_BYTES: usize = 256;

/// The storage of every language's strings and byte strings, which differ only in shape.
///
/// Long texts may share a buffer. Only one of them then has room to append in it, and none overwrites what is there.
#[repr(C)]
pub struct Text {
    length: Value,
    is_ascii: Value,
    bytes: *mut u8,
    capacity: u32,
    /// How far into their buffer the bytes start.
    skipped: u32,
    /// Zero until it is asked for.
    hash: Cell<u32>,
    /// Whether the bytes have been found to be valid UTF-8 since they last changed.
    is_known_utf8: Cell<bool>,
    is_shared: Cell<bool>,
    /// Whether it has an index of its characters, and has only grown since that was made.
    pub(crate) is_indexed: Cell<bool>,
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

    /// A text of `bytes`, `count` times over. A long one is never held twice.
    pub fn repeated(cx: &Context, shape: Shape, encoding: Encoding, bytes: &[u8], count: usize) -> Gc<Self> {
        const BLOCK_BYTES: usize = 1 << 16;
        if count <= 8 {
            return Self::from_parts(cx, shape, encoding, bytes.len() * count, std::iter::repeat_n(bytes, count));
        }
        let per_block = (BLOCK_BYTES / bytes.len().max(1)).max(1);
        if count <= per_block || bytes.is_empty() {
            return Self::new(cx, shape, encoding, &bytes.repeat(count));
        }
        let block = bytes.repeat(per_block);
        let mut parts = vec![&block[..]; count / per_block];
        parts.push(&block[..count % per_block * bytes.len()]);
        Self::concat(cx, shape, encoding, &parts)
    }

    /// A text of `parts`, one after another.
    #[inline(always)]
    pub fn concat(cx: &Context, shape: Shape, encoding: Encoding, parts: &[&[u8]]) -> Gc<Self> {
        let length = parts.iter().map(|part| part.len()).sum();
        Self::from_parts(cx, shape, encoding, length, parts.iter().copied())
    }

    /// A text of `parts`, which must not have more than `length` bytes in all.
    #[inline(always)]
    pub fn from_parts<'a>(
        cx: &Context,
        shape: Shape,
        encoding: Encoding,
        length: usize,
        parts: impl Iterator<Item = &'a [u8]>,
    ) -> Gc<Self> {
        debug_assert!(shape.holds::<Self>(cx));
        let header = Header::new(shape, Self::owner_flags(shape.owner(cx)), 0);
        let (object, (bytes, capacity)) = cx.heap.allocate_owner::<Self>(header, length);
        let (mut filled, mut is_ascii) = (0, encoding.extends_ascii());
        for part in parts {
            assert!(part.len() <= length - filled);
            // SAFETY: the storage is new, and has room for `length` bytes.
            is_ascii &= unsafe { bytes::copy(part, bytes.add(filled), false) };
            filled += part.len();
        }
        let text = Self {
            length: Value::int(filled as i64),
            is_ascii: Value::bool(is_ascii),
            bytes,
            capacity: capacity.try_into().unwrap_or(u32::MAX),
            skipped: 0,
            hash: Cell::new(0),
            is_known_utf8: Cell::new(false),
            is_shared: Cell::new(false),
            is_indexed: Cell::new(false),
            encoding,
        };
        // SAFETY: the object was allocated for a `Text`.
        unsafe { Header::payload::<Self>(object).write(text) };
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

    fn has_buffer(&self) -> bool {
        !is_in_own_cell(self, self.bytes)
    }

    /// Whether the bytes are known to be valid UTF-8, and still would be if they were cut at both ends of `range`.
    fn splits_validly(&self, range: &Range<usize>) -> bool {
        let is_boundary = |at: usize| self.as_slice().get(at).is_none_or(|&byte| starts_char(byte));
        self.is_known_utf8.get() && is_boundary(range.start) && is_boundary(range.end)
    }

    /// What `skipped` would be if the bytes started `count` later, unless they cannot.
    fn skipping(&self, count: usize) -> Option<u32> {
        u32::try_from(count).ok().filter(|_| self.has_buffer())?.checked_add(self.skipped)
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
            // SAFETY: ASCII is valid UTF-8, and every change to the bytes that might spoil them clears `is_known_utf8`.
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

    /// A new text of the bytes in `range`, in the same encoding. If they are most of a long text, it shares them.
    ///
    /// # Panics
    /// If `range` is not within the text.
    #[inline]
    pub fn part(self, cx: &Context, shape: Shape, range: Range<usize>) -> Self {
        let whole = self.get(cx);
        let bytes = &whole.as_slice()[range.clone()];
        let is_long = bytes.len() >= MIN_SHARED_BYTES.max(whole.as_slice().len() / 2);
        let part = match is_long.then(|| whole.skipping(range.start)).flatten() {
            Some(skipped) => self.share(cx, shape, bytes, skipped),
            None => Text::new(cx, shape, whole.encoding, bytes),
        };
        part.get(cx).is_known_utf8.set(whole.splits_validly(&range));
        part
    }

    /// A new text in the same encoding, with each byte converted. ASCII must become ASCII, and nothing else may.
    #[inline]
    pub fn converted(self, cx: &Context, shape: Shape, convert: impl Fn(u8) -> u8) -> Self {
        let (source, copy) = (self.bytes(cx), Text::new(cx, shape, self.encoding(cx), self.bytes(cx)));
        // SAFETY: the copy is new, so not borrowed, and has as many bytes of its own.
        let bytes = unsafe { std::slice::from_raw_parts_mut(copy.get(cx).bytes, source.len()) };
        // The high bit is kept, so that what the text knows of itself stays true whatever `convert` does.
        bytes.iter_mut().zip(source).for_each(|(to, &from)| *to = convert(from) & 0x7f | from & 0x80);
        copy
    }

    /// A text of `bytes`, which are `skipped` into this one's buffer.
    fn share(self, cx: &Context, shape: Shape, bytes: &[u8], skipped: u32) -> Self {
        let whole = self.get(cx);
        let is_less = bytes.len() < whole.as_slice().len();
        let is_ascii = self.is_ascii(cx) || is_less && whole.encoding.extends_ascii() && bytes.is_ascii();
        let part = Text::new(cx, shape, whole.encoding, b"");
        // SAFETY: the text is new, so not borrowed. Tracing it keeps the buffer alive, and no text overwrites it now.
        let text = unsafe { &mut *part.as_ptr() };
        (text.bytes, text.skipped, text.capacity) = (bytes.as_ptr().cast_mut(), skipped, 0);
        (text.length, text.is_ascii) = (Value::int(bytes.len() as i64), Value::bool(is_ascii));
        text.is_shared.set(true);
        whole.is_shared.set(true);
        part
    }

    /// Lends `work` the bytes as they are now, though it may run script code that changes the text. A long text is not
    /// copied.
    pub fn with_bytes<R>(self, cx: &mut Context, work: impl FnOnce(&mut Context, &[u8]) -> R) -> R {
        let text = self.get(cx);
        if text.as_slice().len() < MIN_SHARED_BYTES || !text.has_buffer() {
            let copy = text.as_slice().to_vec();
            return work(cx, &copy);
        }
        text.is_shared.set(true);
        let bytes = std::ptr::from_ref(text.as_slice());
        // SAFETY: shared bytes are never overwritten, and the pointer that stays on the stack keeps their buffer alive.
        let result = work(cx, unsafe { &*bytes });
        std::hint::black_box(bytes);
        result
    }

    /// A new text of this one's bytes and then those of `other`, in this one's encoding. A long text hands its spare room
    /// on to the result, so a text that is built up in this way takes time in proportion to its length.
    #[inline]
    pub fn followed_by(self, cx: &mut Context, shape: Shape, other: Self) -> Self {
        let (text, added) = (self.get(cx), other.bytes(cx).len());
        let (length, capacity, skipped) = (text.as_slice().len(), text.capacity, text.skipped);
        if length < MIN_SHARED_BYTES.max(added) || !text.has_buffer() {
            return Text::concat(cx, shape, text.encoding, &[text.as_slice(), other.bytes(cx)]);
        }
        let result = if length + added <= capacity as usize {
            let heir = self.share(cx, shape, self.bytes(cx), skipped);
            self.get_mut(cx).capacity = 0;
            heir.get_mut(cx).capacity = capacity;
            heir
        } else {
            // Only a text that has been handed on is known to be growing.
            let spare = if text.is_shared.get() { length / 2 } else { (2 * added).min(length / 2) };
            let copy = Text::new(cx, shape, text.encoding, b"");
            copy.move_to_own_buffer(cx, length + added + spare);
            copy.append_text(cx, self);
            copy
        };
        result.get(cx).is_known_utf8.set(self.get(cx).is_known_utf8.get());
        result.append_text(cx, other);
        self.hand_index_on(cx, result);
        result
    }
}

impl Trace for Text {
    fn trace(&self, tracer: &mut Tracer) {
        mark_buffer(self, self.bytes.wrapping_sub(self.skipped as usize), tracer);
    }
}
