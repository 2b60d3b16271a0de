//! The digits of big integers. They are copied onto the heap, so that a dead integer leaves nothing to free.

use std::mem::ManuallyDrop;

use dashu_int::Word;

use super::mark_buffer;
use crate::heap::Header;
use crate::library::IBig;
use crate::{Context, Shape, Trace, Tracer, Value};

/// An [`IBig`] keeps this many digits inside itself.
const INLINE_WORDS: usize = 2;
/// So many are copied one by one. A wider load would wait for the stores that have just computed them.
const FEW_WORDS: usize = 16;

/// An integer that does not fit in 63 bits. Its shape is [`Context::big_int_shape`], which the core owns.
pub struct BigInt(ManuallyDrop<IBig>);

impl BigInt {
    /// The number.
    #[inline]
    pub fn as_ibig(&self) -> &IBig {
        &self.0
    }
}

impl Trace for BigInt {
    fn trace(&self, tracer: &mut Tracer) {
        let words = self.0.as_sign_words().1;
        if words.len() > INLINE_WORDS {
            mark_buffer(self, words.as_ptr().cast_mut().cast(), tracer);
        }
    }
}

impl Context {
    /// The shape of every [`BigInt`] in this scope.
    #[inline]
    pub fn big_int_shape(&self) -> Shape {
        *self.heap.big_int_shape.get_or_init(|| self.heap.change_shapes(|shapes| shapes.internal::<BigInt>()))
    }

    #[inline]
    pub(crate) fn big_integer(&self, number: &IBig) -> Value {
        let (sign, words) = number.as_sign_words();
        let outside = if words.len() > INLINE_WORDS { words } else { &[] };
        let header = Header::new(self.big_int_shape(), 0, 0);
        let (object, (storage, _)) = self.heap.allocate_owner::<BigInt>(header, size_of_val(outside));
        // SAFETY: the storage is aligned, has room, and lives as long as the object. The number that borrows it is
        // never changed or dropped, and no reference to it outlives the object. A short number borrows nothing.
        unsafe {
            let storage = storage.cast::<Word>();
            if outside.len() <= FEW_WORDS {
                outside.iter().enumerate().for_each(|(index, &word)| storage.add(index).write_volatile(word));
            } else {
                storage.copy_from_nonoverlapping(outside.as_ptr(), outside.len());
            }
            let start = if outside.is_empty() { words.as_ptr() } else { storage };
            let kept = IBig::from_static_words(sign, std::slice::from_raw_parts(start, words.len()));
            Header::payload::<BigInt>(object).write(BigInt(ManuallyDrop::new(kept)));
        }
        Value::from_header(object)
    }
}
