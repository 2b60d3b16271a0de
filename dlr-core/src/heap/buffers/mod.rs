//! Growable storage that every language shares: lists of values and strings of bytes.
//!
//! Contents start inside the owner's own cell, so a small list or text is one allocation, and move to a buffer object
//! when they outgrow it. A buffer points back at its owner: compiled code may hold nothing but a pointer to the
//! elements, and it is the owner that traces them.

mod bytes;
mod digits;
mod list;
mod short_text;
mod text;

pub use digits::BigInt;
pub use list::List;
pub use short_text::ShortText;
pub use text::{Encoding, Text};

use super::block::{MAX_CELL_BYTES, rounded_to_cell};
use super::{Header, Heap};
use crate::{Shape, Tracer, Value};

/// A buffer's header and its pointer to its owner.
const BUFFER_PREFIX_BYTES: usize = 16;

/// Memory for contents, and how many bytes of it there are.
type Storage = (*mut u8, usize);

impl Heap {
    /// Allocates a `T`, uninitialised, with storage for at least `bytes` of contents.
    #[inline(always)]
    fn allocate_owner<T>(&self, header: Header, bytes: usize) -> (*mut Header, Storage) {
        let fixed = size_of::<Header>() + size_of::<T>();
        if fixed + bytes <= MAX_CELL_BYTES {
            let total = rounded_to_cell(fixed + bytes);
            let owner = self.allocate(total, header);
            (owner, (owner.cast::<u8>().wrapping_add(fixed), total - fixed))
        } else {
            let owner = self.allocate(fixed, header);
            (owner, self.allocate_buffer(Value::from_header(owner), bytes))
        }
    }

    fn allocate_buffer(&self, owner: Value, bytes: usize) -> Storage {
        let total = rounded_to_cell(BUFFER_PREFIX_BYTES + bytes);
        let buffer = self.allocate(total, Header::new(Shape::BUFFER, Header::RECORD, 1));
        // SAFETY: the buffer has room for its prefix.
        unsafe { Header::word(buffer, 0).write(owner) };
        (buffer.cast::<u8>().wrapping_add(BUFFER_PREFIX_BYTES), total - BUFFER_PREFIX_BYTES)
    }
}

fn is_in_own_cell<T>(owner: &T, contents: *mut u8) -> bool {
    contents.addr() == std::ptr::from_ref(owner).addr() + size_of::<T>()
}

/// Marks the buffer that holds `owner`'s contents, unless they follow it in its own cell.
fn mark_buffer<T>(owner: &T, contents: *mut u8, tracer: &mut Tracer) {
    if !is_in_own_cell(owner, contents) {
        tracer.mark_object(contents.wrapping_sub(BUFFER_PREFIX_BYTES).cast());
    }
}
