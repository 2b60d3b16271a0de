//! The digits of big integers, which come from the system's allocator and are freed as [`super::paced`] describes.

use std::mem::ManuallyDrop;

use super::trace::survives;
use crate::library::{BigInt, IBig};
use crate::{Context, Gc, Shape, Value};

/// An [`IBig`] keeps this many bytes of digits inside itself, and then has nothing to free.
const INLINE_BYTES: usize = 16;
/// Larger blocks gain nothing by waiting.
const MAX_PACED_BYTES: usize = 1024;

#[derive(Default)]
pub(super) struct Digits {
    shape: Option<Shape>,
    /// The integers that have digits to free. The old ones come first.
    owners: Vec<Gc<BigInt>>,
    old_owners: usize,
    dead: Vec<IBig>,
}

impl Context {
    /// The shape of every [`BigInt`] in this scope.
    #[inline]
    pub fn big_int_shape(&self) -> Shape {
        let shape = || self.heap.change_shapes(|shapes| shapes.internal::<BigInt>());
        *self.heap.digits.borrow_mut().shape.get_or_insert_with(shape)
    }

    #[inline(never)]
    pub(crate) fn big_integer(&self, number: IBig) -> Value {
        let big = self.alloc(self.big_int_shape(), BigInt(ManuallyDrop::new(number)));
        let bytes = big.get(self).bytes();
        if bytes > INLINE_BYTES {
            self.account(bytes);
            let mut digits = self.heap.digits.borrow_mut();
            digits.owners.push(big);
            digits.dead.pop();
        }
        big.into()
    }
}

/// # Safety
/// The integer is dead but not yet freed, and has just left the list of owners.
unsafe fn take(big: Gc<BigInt>) -> (usize, IBig) {
    // SAFETY: as the caller says, so nothing uses the number again.
    unsafe { ((*big.as_ptr()).bytes(), ManuallyDrop::take(&mut (*big.as_ptr()).0)) }
}

impl Digits {
    pub fn sweep(&mut self, is_full: bool) {
        self.dead.clear();
        let first = if is_full { 0 } else { self.old_owners };
        for big in self.owners.extract_if(first.., |big| !survives(big.value())) {
            // SAFETY: it did not survive, and its cell has not been swept.
            let (bytes, number) = unsafe { take(big) };
            if !is_full && bytes <= MAX_PACED_BYTES {
                self.dead.push(number);
            }
        }
        self.old_owners = self.owners.len();
    }

    /// # Safety
    /// The heap is being dropped, and still holds its memory.
    pub unsafe fn free_all(&mut self) {
        // SAFETY: as the caller says.
        self.owners.drain(..).for_each(|big| drop(unsafe { take(big) }));
    }
}
