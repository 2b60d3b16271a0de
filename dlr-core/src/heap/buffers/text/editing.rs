//! Changing a text in place.

use std::ops::Range;

use super::{Text, bytes};
use crate::{Context, Gc, Result, Value};

impl Text {
    /// # Safety
    /// The storage has room for `part`.
    #[inline(always)]
    unsafe fn append_unchecked(&mut self, part: &[u8], is_known_ascii: bool) {
        let length = self.as_slice().len();
        // SAFETY: the caller made room, and a slice cannot cover the unused part of the storage.
        let is_ascii = unsafe { bytes::copy(part, self.bytes.add(length), is_known_ascii) };
        self.length = Value::int((length + part.len()) as i64);
        self.is_ascii = Value::bool(self.is_ascii == Value::TRUE && is_ascii);
        self.hash.set(0);
        self.is_known_utf8.update(|was_valid| was_valid && (is_ascii || str::from_utf8(part).is_ok()));
    }
}

impl Gc<Text> {
    /// Appends `part`.
    #[inline]
    pub fn append(self, cx: &mut Context, part: &[u8]) {
        self.make_room(cx, part.len());
        // SAFETY: there is room now.
        unsafe { self.get_mut(cx).append_unchecked(part, false) }
    }

    /// Appends the bytes of `other`, which may be this text.
    #[inline]
    pub fn append_text(self, cx: &mut Context, other: Self) {
        self.make_room(cx, other.bytes(cx).len());
        let (part, is_ascii) = (std::ptr::from_ref(other.bytes(cx)), other.is_ascii(cx));
        // SAFETY: there is room, and nothing has moved or freed the bytes, which are not among those written.
        unsafe { self.get_mut(cx).append_unchecked(&*part, is_ascii) }
    }

    /// Asks the memory limit for what appending `additional` bytes would take, if there is no room for them yet.
    #[inline]
    pub fn reserve(self, cx: &mut Context, additional: usize) -> Result<()> {
        let length = self.bytes(cx).len() + additional;
        if length <= self.get(cx).capacity as usize { Ok(()) } else { cx.reserve(length) }
    }

    #[inline(always)]
    fn make_room(self, cx: &mut Context, additional: usize) {
        let length = self.bytes(cx).len();
        if length + additional > self.get(cx).capacity as usize && additional > 0 {
            self.move_to_own_buffer(cx, (length + additional).max(length * 2).max(48));
        }
    }

    /// `room` is at least the length.
    #[inline(never)]
    pub(super) fn move_to_own_buffer(self, cx: &mut Context, room: usize) {
        let (bytes, capacity) = cx.heap.allocate_buffer(self.value(), room);
        let text = self.get_mut(cx);
        // SAFETY: the new buffer is at least as large as the bytes, and separate from them.
        unsafe { bytes.copy_from_nonoverlapping(text.bytes, text.as_slice().len()) };
        (text.bytes, text.skipped, text.capacity) = (bytes, 0, capacity.try_into().unwrap_or(u32::MAX));
        text.is_shared.set(false);
    }

    /// Overwrites the bytes from `at` with `part`.
    ///
    /// # Panics
    /// If they are not all within the text.
    #[inline(always)]
    pub fn write(self, cx: &mut Context, at: usize, part: &[u8]) {
        let (text, range) = (self.get(cx), at..at + part.len());
        let may_become_ascii = !text.as_slice()[range.clone()].is_ascii() && part.is_ascii();
        if text.is_shared.get() || may_become_ascii {
            return self.splice(cx, range, part);
        }
        let text = self.get_mut(cx);
        // SAFETY: the range was found to be within the bytes, which are borrowed mutably and not shared.
        let is_ascii = unsafe { bytes::copy(part, text.bytes.add(at), false) };
        text.is_ascii = Value::bool(is_ascii && text.is_ascii == Value::TRUE);
        (text.hash, text.is_known_utf8, text.is_indexed) = Default::default();
    }

    /// Replaces the bytes in `range` with `part`. Removing either end moves none of the rest.
    ///
    /// # Panics
    /// If `range` is not within the text.
    pub fn splice(self, cx: &mut Context, range: Range<usize>, part: &[u8]) {
        let (text, old) = (self.get(cx), self.bytes(cx).len());
        let removes_wide = !self.is_ascii(cx) && !text.as_slice()[range.clone()].is_ascii();
        let stays_ascii = self.is_ascii(cx) && part.is_ascii();
        let stays_valid = text.splits_validly(&range) && str::from_utf8(part).is_ok();
        let length = old - text.as_slice()[range.clone()].len() + part.len();
        let skipped = text.skipping(range.end).filter(|_| range.start == 0 && part.is_empty());
        if range.end == old && part.is_empty() {
            // What is given up may still be part of another text.
            let text = self.get_mut(cx);
            text.capacity = if text.is_shared.get() { 0 } else { text.capacity };
        } else if let Some(skipped) = skipped {
            let text = self.get_mut(cx);
            (text.bytes, text.skipped) = (text.bytes.wrapping_add(range.end), skipped);
            text.capacity = text.capacity.saturating_sub(range.end as u32);
        } else {
            self.overwrite(cx, range, part);
        }
        let text = self.get_mut(cx);
        text.length = Value::int(length as i64);
        let is_ascii = stays_ascii || removes_wide && text.as_slice().is_ascii();
        text.is_ascii = Value::bool(is_ascii && text.encoding.extends_ascii());
        text.hash.set(0);
        text.is_known_utf8.set(stays_valid);
        text.is_indexed.set(false);
    }

    /// Puts `part` in place of `range`, and leaves all that describes the bytes for the caller to set.
    fn overwrite(self, cx: &mut Context, range: Range<usize>, part: &[u8]) {
        let old = self.bytes(cx).len();
        let growth = part.len().saturating_sub(range.len());
        if self.get(cx).is_shared.get() {
            self.move_to_own_buffer(cx, old + growth);
        }
        self.append(cx, &part[..growth]);
        // SAFETY: as in `as_slice`, and the text is borrowed mutably and shares nothing.
        let bytes = unsafe { std::slice::from_raw_parts_mut(self.get_mut(cx).bytes, old + growth) };
        if part.len() != range.len() {
            bytes.copy_within(range.end..old, range.start + part.len());
        }
        bytes[range.start..][..part.len()].copy_from_slice(part);
    }
}
