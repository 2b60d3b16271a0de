//! Finding and marking what an object refers to.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::block::Block;
use super::{Age, Ephemeron, Header, Weak};
use crate::{Gc, Name, Shape, Value};

/// A type that can live on the heap. Derive it: a value that `trace` misses is freed while still in use.
///
/// `Cell` and `RefCell` do not implement it, since a store through them would skip the write barrier.
pub trait Trace: 'static {
    /// Whether the type is nothing but values, in declaration order. `#[derive(Record)]` sets it.
    #[doc(hidden)]
    const IS_RECORD: bool = false;

    /// Reports every value and shape that `self` holds.
    fn trace(&self, tracer: &mut Tracer);
}

/// The marking phase of one collection.
#[derive(Default)]
pub struct Tracer {
    pub(super) is_full: bool,
    pub(super) grey_objects: Vec<*mut Header>,
    pub(super) grey_shapes: Vec<Shape>,
    pub(super) weaks: Vec<*const Weak>,
    pub(super) ephemerons: Vec<*const Ephemeron>,
    /// Words of suspended stacks, to be searched for pointers.
    pub(super) stack_words: Vec<usize>,
    pub(super) marked_bytes: usize,
    /// Whether the object being traced was counted by an earlier collection.
    pub(super) is_retracing: bool,
}

impl Tracer {
    /// Keeps `value` alive.
    #[inline]
    pub fn mark(&mut self, value: Value) {
        if value.is_object() {
            self.mark_object(value.header());
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.is_full
    }

    /// Counts memory outside the heap that the object being traced owns.
    #[inline]
    pub fn count_bytes(&mut self, bytes: usize) {
        if !self.is_retracing {
            self.marked_bytes += bytes;
        }
    }

    /// Keeps alive whatever any word of a stack points to or into.
    ///
    /// # Safety
    /// The range is readable.
    pub(crate) unsafe fn scan_stack(&mut self, range: Range<usize>) {
        let addresses = (range.start.next_multiple_of(8)..range.end).step_by(8);
        // SAFETY: the caller vouches for the range. A stack has uninitialised gaps, so the read is volatile.
        let read = |address| unsafe { std::ptr::with_exposed_provenance::<usize>(address).read_volatile() };
        self.stack_words.extend(addresses.map(read).filter(|&word| word > 0xffff));
    }

    #[inline]
    pub(super) fn mark_object(&mut self, object: *mut Header) {
        // SAFETY: the object is live, and nothing else runs during a collection.
        let header = unsafe { &mut *object };
        if !self.is_full && header.age != Age::Young {
            return;
        }
        if header.flags & Header::LARGE != 0 {
            if header.flags & Header::MARKED != 0 {
                return;
            }
            header.flags |= Header::MARKED;
        } else {
            // SAFETY: an object that is not large lies in a block.
            let block = unsafe { &mut *Block::containing(object.addr()) };
            if !block.mark(block.index_of(object.addr())) {
                return;
            }
            self.marked_bytes += usize::from(block.cell_bytes);
        }
        header.age = Age::Old;
        self.grey_objects.push(object);
    }
}

/// Whether `value` has been marked, now or by an earlier collection.
pub(crate) fn survives(value: Value) -> bool {
    if !value.is_object() {
        return true;
    }
    let object = value.header();
    // SAFETY: nothing is freed until the sweep, and an object that is not large lies in a block.
    unsafe {
        if (*object).flags & Header::LARGE != 0 {
            return (*object).flags & Header::MARKED != 0;
        }
        let block = &*Block::containing(object.addr());
        block.is_marked(block.index_of(object.addr()))
    }
}

impl Trace for Value {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark(*self);
    }
}

impl<T: 'static> Trace for Gc<T> {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark((*self).into());
    }
}

impl Trace for Shape {
    fn trace(&self, tracer: &mut Tracer) {
        if tracer.is_full {
            tracer.grey_shapes.push(*self);
        }
    }
}

impl Trace for String {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.count_bytes(self.capacity());
    }
}

macro_rules! holds_no_values {
    ($($type:ty),*) => {$(
        impl Trace for $type {
            #[inline]
            fn trace(&self, _: &mut Tracer) {}
        }
    )*};
}
holds_no_values!((), bool, char, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, f32, f64, &'static str, str);

impl Trace for Name {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        if self.is_heap_allocated() {
            tracer.count_bytes(self.len());
        }
    }
}

macro_rules! pointers {
    ($($pointer:ident),*) => {$(
        impl<T: Trace + ?Sized> Trace for $pointer<T> {
            fn trace(&self, tracer: &mut Tracer) {
                (**self).trace(tracer);
            }
        }
    )*};
}
pointers!(Box, Rc, Arc);

macro_rules! collections {
    ($([$($generics:tt)*] $type:ty, $item:ty, $pattern:pat => $($part:ident),+;)*) => {$(
        impl<$($generics)*> Trace for $type {
            fn trace(&self, tracer: &mut Tracer) {
                tracer.count_bytes(self.capacity() * size_of::<$item>());
                for $pattern in self {
                    $($part.trace(tracer);)+
                }
            }
        }
    )*};
}
collections! {
    [T: Trace] Vec<T>, T, item => item;
    [T: Trace] VecDeque<T>, T, item => item;
    [T: Trace, S: 'static] HashSet<T, S>, T, item => item;
    [T: Trace, S: 'static] IndexSet<T, S>, T, item => item;
    [K: Trace, V: Trace, S: 'static] HashMap<K, V, S>, (K, V), (key, value) => key, value;
    [K: Trace, V: Trace, S: 'static] IndexMap<K, V, S>, (K, V), (key, value) => key, value;
}

impl<T: Trace> Trace for [T] {
    fn trace(&self, tracer: &mut Tracer) {
        self.iter().for_each(|item| item.trace(tracer));
    }
}

impl<T: Trace, const N: usize> Trace for [T; N] {
    fn trace(&self, tracer: &mut Tracer) {
        self.as_slice().trace(tracer);
    }
}

impl<T: Trace> Trace for Option<T> {
    fn trace(&self, tracer: &mut Tracer) {
        self.as_slice().trace(tracer);
    }
}

impl<A: Trace, B: Trace> Trace for (A, B) {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
        self.1.trace(tracer);
    }
}
