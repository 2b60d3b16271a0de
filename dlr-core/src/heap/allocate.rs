//! Allocation.

use std::any::TypeId;

use super::block::{CELL_BYTES, MAX_CELL_BYTES, size_class};
use super::{Header, Heap, Run};
use crate::context::Request;
use crate::{Context, Error, Fault, FaultKind, Gc, Result, Shape, Stop, Trace, Value};

/// No request this large can succeed, and the system's allocator would abort rather than say so.
const MAX_REQUEST_BYTES: usize = 1 << 34;
/// How many items [`Context::collect_checked`] takes between checks.
const CHECKED_BATCH: usize = 1 << 12;

impl Heap {
    /// Returns an object of `bytes` bytes, header included, with only its header written.
    #[inline(always)]
    pub(crate) fn allocate(&self, bytes: usize, mut header: Header) -> *mut Header {
        let object = if bytes <= MAX_CELL_BYTES {
            self.allocate_cell(size_class(bytes))
        } else {
            header.flags |= Header::LARGE;
            self.allocate_large(bytes)
        };
        // SAFETY: the memory is fresh, aligned and at least 16 bytes long.
        unsafe { object.write(header) };
        object
    }

    #[inline(always)]
    fn allocate_cell(&self, class: usize) -> *mut Header {
        if self.runs[class].get().cursor == self.runs[class].get().end {
            self.refill(class);
        }
        let Run { cursor, end } = self.runs[class].get();
        self.runs[class].set(Run { cursor: cursor + CELL_BYTES[class], end });
        std::ptr::with_exposed_provenance_mut(cursor)
    }

    #[inline(never)]
    pub(crate) fn refill(&self, class: usize) {
        let run = self.space.borrow_mut().next_run(class, if self.is_stressed { 1 } else { usize::MAX });
        self.runs[class].set(run);
        self.account(run.end - run.cursor);
    }

    #[inline(never)]
    fn allocate_large(&self, bytes: usize) -> *mut Header {
        self.account(bytes);
        self.space.borrow_mut().allocate_large(bytes)
    }

    #[inline]
    fn account(&self, bytes: usize) {
        self.young_bytes.set(self.young_bytes.get() + bytes);
        if self.young_bytes.get() > self.nursery_bytes {
            self.signals.request(Request::Collect);
        }
    }

    /// A record of `words` values: `values`, then [`Value::MISSING`].
    #[inline(always)]
    pub(crate) fn allocate_record(&self, shape: Shape, words: usize, mut values: impl Iterator<Item = Value>) -> Value {
        let object = self.allocate(8 + words * 8, Header::new(shape, Header::RECORD, words));
        for index in 0..words {
            // SAFETY: the object has `words` words.
            unsafe { Header::word(object, index).write(values.next().unwrap_or(Value::MISSING)) };
        }
        Value::from_header(object)
    }
}

impl Context {
    /// Moves `payload` to the heap. This never collects, so values in Rust containers survive it.
    ///
    /// # Panics
    /// If `shape` was made for another type.
    #[inline(always)]
    pub fn alloc<T: Trace>(&self, shape: Shape, payload: T) -> Gc<T> {
        let (kind, is_fixed) = (self.heap.shapes().get(shape).kind, self.heap.shapes().get(shape).is_fixed);
        assert!(kind.type_id == TypeId::of::<T>(), "the shape is not for {}", std::any::type_name::<T>());
        let own = usize::from(kind.words);
        let words = if is_fixed { own } else { self.heap.change_shapes(|shapes| shapes.words_to_allocate(shape)) };
        let header =
            if T::IS_RECORD { Header::new(shape, Header::RECORD, words) } else { Header::new(shape, 0, words - own) };
        let object = self.heap.allocate(8 + words * 8, header);
        // SAFETY: the object has `words` words, and a `T` takes the first `own`.
        unsafe {
            Header::payload::<T>(object).write(payload);
            (own..words).for_each(|index| Header::word(object, index).write(Value::MISSING));
        }
        if std::mem::needs_drop::<T>() {
            self.heap.droppables.borrow_mut().push((object, drop_payload::<T>));
        }
        Gc::assume(Value::from_header(object))
    }

    /// Moves `payload` to the heap as an object of no language or class, for an implementation's own use.
    pub fn alloc_internal<T: Trace>(&self, payload: T) -> Gc<T> {
        self.alloc(self.heap.change_shapes(|shapes| shapes.internal::<T>()), payload)
    }

    /// Counts `bytes` that a heap object has taken from the system's allocator toward the next collection.
    #[inline]
    pub fn account(&self, bytes: usize) {
        self.heap.unverified_bytes.update(|unverified| unverified + bytes);
        self.heap.account(bytes);
    }

    /// Checks that `bytes` more can be allocated, collecting if that might help. Call it before any allocation whose
    /// size a script chooses.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        if bytes <= MAX_CELL_BYTES { Ok(()) } else { self.reserve_large(bytes) }
    }

    /// For a long loop that has no `&mut`, and so can neither poll nor reserve. It fails if a stop is waiting, or if
    /// what has been allocated since the last poll, with `scratch_bytes` outside the heap, is itself over the limit.
    #[inline]
    pub fn check_limits(&self, scratch_bytes: usize) -> Result<()> {
        let unpolled_bytes = self.heap.young_bytes.get().saturating_sub(self.heap.nursery_bytes);
        if self.heap.memory_limit.is_some_and(|limit| unpolled_bytes.saturating_add(scratch_bytes) > limit) {
            return Err(Error::Stop(Stop::MemoryLimit));
        }
        self.check_stop()
    }

    /// Collects `items`, of which a script chooses the number, with [`Context::check_limits`] along the way.
    #[inline]
    pub fn collect_checked<T>(&self, items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
        let (mut items, mut all) = (items.into_iter(), Vec::new());
        loop {
            let full = all.len() + CHECKED_BATCH;
            all.extend(items.by_ref().take(CHECKED_BATCH));
            if all.len() < full {
                return Ok(all);
            }
            // The caller will make as much again of them.
            self.check_limits(2 * size_of_val(&all[..]))?;
        }
    }

    fn reserve_large(&mut self, bytes: usize) -> Result<()> {
        let exceeds_limit =
            |heap: &Heap| heap.memory_limit.is_some_and(|limit| heap.used_bytes().saturating_add(bytes) > limit);
        if exceeds_limit(&self.heap) && self.collection_blockers == 0 {
            self.collect(true);
        }
        if exceeds_limit(&self.heap) {
            Err(self.stop(Stop::MemoryLimit))
        } else if bytes > MAX_REQUEST_BYTES {
            Err(Fault::new(FaultKind::Memory, "failed to allocate memory").into())
        } else {
            Ok(())
        }
    }
}

unsafe fn drop_payload<T>(object: *mut Header) {
    // SAFETY: the caller passes a dead `T`, once.
    unsafe { Header::payload::<T>(object).drop_in_place() }
}
