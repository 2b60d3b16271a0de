//! The word that starts every object, and the description of what follows it.

use std::any::TypeId;

use crate::{Shape, Trace, Tracer, Value};

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Header {
    pub shape: Shape,
    pub age: Age,
    pub flags: u8,
    /// How many values a record holds, or how many follow the payload of any other object.
    pub words: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Age {
    /// Allocated since the last collection.
    Young,
    /// A survivor. Storing to it takes the write barrier's slow path.
    Old,
    /// A survivor that may point to young objects.
    Remembered,
}

impl Header {
    /// Nothing but `words` values to trace.
    pub const RECORD: u8 = 1;
    /// Allocated on its own rather than in a block.
    pub const LARGE: u8 = 2;
    /// A large object's mark bit. Blocks keep theirs in a bitmap.
    pub const MARKED: u8 = 4;
    /// Has an entry in the heap's side table.
    pub const HAS_SIDE_ENTRY: u8 = 8;
    /// The high bits of a text's flags hold its language's index plus one; other objects have zero there.
    pub const TEXT_OWNER_SHIFT: u32 = 4;

    #[inline(always)]
    pub fn new(shape: Shape, flags: u8, words: usize) -> Self {
        Self { shape, age: Age::Young, flags, words: u16::try_from(words).expect("a record has under 65,536 words") }
    }

    #[cfg(feature = "jit")]
    pub fn bits(self) -> u64 {
        // SAFETY: a header is eight bytes with no padding.
        unsafe { std::mem::transmute(self) }
    }

    /// How many values `value` holds if it is a record, and otherwise zero.
    #[cfg(feature = "jit")]
    pub fn record_words(value: Value) -> usize {
        // SAFETY: an object is live.
        let header = value.is_object().then(|| unsafe { *value.header() });
        header.filter(|header| header.flags & Self::RECORD != 0).map_or(0, |header| header.words.into())
    }

    #[inline(always)]
    pub fn payload<T>(header: *mut Self) -> *mut T {
        header.wrapping_add(1).cast()
    }

    #[inline(always)]
    pub fn word(header: *mut Self, index: usize) -> *mut Value {
        Self::payload::<Value>(header).wrapping_add(index)
    }
}

/// The Rust type of an object's payload.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub type_id: TypeId,
    /// The payload's size in words.
    pub words: u16,
    pub is_record: bool,
    pub trace: unsafe fn(*mut Header, &mut Tracer),
}

impl Kind {
    pub const fn of<T: Trace>() -> Self {
        const { assert!(align_of::<T>() <= 8 && size_of::<T>() < 1 << 16, "box the large or over-aligned part") };
        Self {
            type_id: TypeId::of::<T>(),
            words: size_of::<T>().div_ceil(8) as u16,
            is_record: T::IS_RECORD,
            trace: trace_payload::<T>,
        }
    }
}

unsafe fn trace_payload<T: Trace>(header: *mut Header, tracer: &mut Tracer) {
    // SAFETY: the caller found this function through the live object's shape.
    unsafe { &*Header::payload::<T>(header) }.trace(tracer);
}
