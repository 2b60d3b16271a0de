//! The buffer protocol, and `memoryview`.
//!
//! Every buffer's bytes are in a [`Text`]. Nothing counts references, so a view that is no longer used cannot be told
//! from one that is. So a view forbids resizing only while it is plainly in use, as it is in a `with` statement, and
//! it checks its bounds on each use.

pub mod element;
mod memoryview;

use std::borrow::Cow;

use dlr_core::library::index;
pub use element::Element;
pub use memoryview::MEMORYVIEW;
use smallvec::{SmallVec, smallvec};

use super::bytes::Bytes;
use crate::prelude::*;
use crate::state::state;

/// What an instance of a built-in class exports.
#[derive(Clone, Copy)]
pub struct Storage {
    pub bytes: Gc<Text>,
    pub element: Element,
    pub is_readonly: bool,
}

/// See [`TypeDef::buffer`].
pub type Export = fn(&Context, Value) -> Option<Storage>;

impl Storage {
    pub fn of_bytes(cx: &Context, bytes: Value, is_readonly: bool) -> Option<Self> {
        Some(Self { bytes: bytes.downcast(cx)?, element: Element::BYTE, is_readonly })
    }
}

/// Some of the elements of a buffer.
#[derive(Clone, Trace)]
pub struct View {
    owner: Value,
    bytes: Gc<Text>,
    #[trace(skip)]
    element: Element,
    /// The offset of the first element.
    start: usize,
    /// The extent of each dimension. Only the first can have been sliced, so the others are contiguous.
    #[trace(skip)]
    shape: SmallVec<[usize; 1]>,
    /// The distance in bytes between two indices of the first dimension.
    stride: i64,
    pub is_readonly: bool,
    is_released: bool,
}

/// The bytes that must not be resized, and the views that must not be released, once for each reason.
pub(crate) type Locks = std::cell::RefCell<Vec<Value>>;

fn lock(cx: &Context, subject: Value) {
    state(cx).buffer_locks.borrow_mut().push(subject);
}

fn unlock(cx: &Context, subject: Value) {
    let mut locks = state(cx).buffer_locks.borrow_mut();
    if let Some(index) = locks.iter().rposition(|&other| other == subject) {
        locks.remove(index);
    }
}

/// Does `work`, which may run script code, with `subject` locked.
pub(crate) fn locked<T>(cx: &mut Context, subject: Value, work: impl FnOnce(&mut Context) -> T) -> T {
    lock(cx, subject);
    let result = work(cx);
    unlock(cx, subject);
    result
}

/// Replaces `range` of a mutable buffer, unless that would resize one that is locked.
pub fn splice(cx: &mut Context, bytes: Gc<Text>, range: std::ops::Range<usize>, part: &[u8]) -> Result<()> {
    if range.len() != part.len() && state(cx).buffer_locks.borrow().contains(&bytes.into()) {
        return Err(errors::BUFFER_ERROR.error(cx, "Existing exports of data: object cannot be re-sized"));
    }
    if range.start == bytes.bytes(cx).len() {
        bytes.append(cx, part)
    } else {
        bytes.splice(cx, range, part)
    }
    Ok(())
}

/// The same at its end.
pub fn append(cx: &mut Context, bytes: Gc<Text>, part: &[u8]) -> Result<()> {
    splice(cx, bytes, bytes.bytes(cx).len()..bytes.bytes(cx).len(), part)
}
/// The contents of a built-in buffer. No script code runs.
pub(crate) fn builtin_contents(cx: &Context, value: Value) -> Option<Bytes> {
    Some(Bytes::new(cx, &View::of_builtin(cx, value)?.to_bytes(cx).ok()?))
}

impl View {
    fn of_builtin(cx: &Context, value: Value) -> Option<Self> {
        if let Some(view) = value.downcast::<Self>(cx) {
            return Some(view.get(cx).clone());
        }
        let Storage { bytes, element, is_readonly } = class_of(cx, value).get(cx).layout.export?(cx, value)?;
        let (shape, stride) = (smallvec![bytes.bytes(cx).len() / element.size()], element.size() as i64);
        Some(Self { owner: value, bytes, element, start: 0, shape, stride, is_readonly, is_released: false })
    }

    /// A view of the whole of `value`, if that is a buffer.
    pub fn of(cx: &mut Context, value: Value) -> Result<Option<Self>> {
        /// `inspect.BufferFlags.FULL_RO`.
        const ANY_LAYOUT: i64 = 0x11c;
        let is_builtin = class_of(cx, value).get(cx).definition.is_some();
        let exported =
            if is_builtin { None } else { ops::call_special(cx, "__buffer__", &[value, Value::int(ANY_LAYOUT)])? };
        if exported.is_some_and(|view| !view.is::<Self>(cx)) {
            return Err(type_error("__buffer__ returned non-memoryview object"));
        }
        Self::of_builtin(cx, exported.unwrap_or(value)).map(|view| view.check(cx).map(|()| view)).transpose()
    }

    /// A view for a function to write bytes into.
    pub fn writable(cx: &mut Context, value: Value) -> Result<Self> {
        let view = Self::of(cx, value)?.filter(|view| !view.is_readonly && view.is_contiguous());
        view.ok_or_else(|| {
            type_error(format!("argument must be read-write bytes-like object, not {}", type_name(cx, value)))
        })
    }

    fn length(&self) -> usize {
        self.shape.first().copied().unwrap_or(1)
    }

    /// The bytes for each index of the first dimension.
    fn row_size(&self) -> usize {
        self.shape.iter().skip(1).product::<usize>() * self.element.size()
    }

    pub fn size(&self) -> usize {
        self.length() * self.row_size()
    }

    pub fn is_contiguous(&self) -> bool {
        self.length() == 1 || self.stride == self.row_size() as i64
    }

    fn offset(&self, index: usize) -> usize {
        (self.start as i64 + index as i64 * self.stride) as usize
    }

    /// Whether it can be used. Offsets are valid from then until script code runs.
    fn check(&self, cx: &Context) -> Result<()> {
        if self.is_released {
            return Err(value_error("operation forbidden on released memoryview object"));
        }
        let end = self.length().checked_sub(1).map_or(0, |last| self.start.max(self.offset(last)) + self.row_size());
        if end > self.bytes.bytes(cx).len() {
            return Err(errors::BUFFER_ERROR.error(cx, "the object was made smaller while this view of it existed"));
        }
        Ok(())
    }

    fn sliced(&self, slice: index::Slice) -> Self {
        let mut view = self.clone();
        view.start = if slice.count == 0 { 0 } else { self.offset(slice.position(0)) };
        (view.shape[0], view.stride) = (slice.count, self.stride.saturating_mul(slice.step));
        view
    }

    pub fn to_bytes(&self, cx: &Context) -> Result<Vec<u8>> {
        self.contents(cx).map(Cow::into_owned)
    }

    /// The bytes, which are copied only if they are not contiguous.
    pub fn contents<'cx>(&self, cx: &'cx Context) -> Result<Cow<'cx, [u8]>> {
        self.check(cx)?;
        let bytes = self.bytes.bytes(cx);
        if self.is_contiguous() {
            return Ok(Cow::Borrowed(bytes.get(self.start..self.start + self.size()).unwrap_or_default()));
        }
        let rows = (0..self.length()).flat_map(|index| &bytes[self.offset(index)..][..self.row_size()]);
        Ok(Cow::Owned(rows.copied().collect()))
    }

    /// Overwrites the bytes from `at`, in a view that is contiguous and has room.
    pub fn write(&self, cx: &mut Context, at: usize, bytes: &[u8]) -> Result<()> {
        self.check(cx)?;
        if !bytes.is_empty() {
            self.bytes.write(cx, self.start + at, bytes);
        }
        Ok(())
    }
}

/// For a class that has [`TypeDef::buffer`].
#[natives]
pub mod exporter {
    #[native]
    fn __buffer__(cx: &Context, this: Value, flags: i32) -> Result<Value> {
        const WRITABLE: i32 = 1;
        let view = View::of_builtin(cx, this).ok_or_else(|| type_error("the object has no buffer"))?;
        if view.is_readonly && flags & WRITABLE != 0 {
            return Err(errors::BUFFER_ERROR.error(cx, "Object is not writable."));
        }
        view.check(cx).map(|()| MEMORYVIEW.alloc(cx, view))
    }
}
