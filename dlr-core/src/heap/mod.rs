//! A scope's heap: a non-moving, generational mark-and-sweep collector over blocks of equal cells.
//!
//! Invariants:
//! - Allocation never collects. It asks for a collection at the next poll, which needs `&mut Context`.
//! - Stacks are scanned conservatively, interior pointers included; everything else is traced exactly.
//! - Storing a pointer in an old object runs [`Heap::write_barrier`] on that object.

mod allocate;
pub(crate) mod block;
mod buffers;
mod collect;
mod header;
mod lease;
mod paced;
mod root;
mod space;
mod states;
mod trace;
mod weak;

use std::cell::{Cell, OnceCell, RefCell, UnsafeCell};
use std::rc::Rc;
use std::sync::Arc;

pub use buffers::{BigInt, Encoding, List, ShortText, Text};
pub(crate) use header::{Age, Header, Kind};
pub use lease::Lease;
pub use paced::Paced;
pub use root::Root;
pub(crate) use space::Run;
pub(crate) use states::States;
pub(crate) use trace::survives;
pub use trace::{Trace, Tracer};
pub(crate) use weak::Finalization;
pub use weak::{Ephemeron, Finalizer, IsDone, Weak};

use crate::context::Signals;
use crate::shape::ShapeTable;
use crate::{FastMap, Value};

/// An object whose payload has a destructor.
type Droppable = (*mut Header, unsafe fn(*mut Header));

#[repr(C)]
pub(crate) struct Heap {
    pub runs: [Cell<Run>; block::CELL_BYTES.len()],
    space: RefCell<space::Space>,
    shapes: UnsafeCell<ShapeTable>,
    remembered: Vec<*mut Header>,
    /// The old ones come first.
    droppables: RefCell<Vec<Droppable>>,
    old_droppables: usize,
    big_int_shape: OnceCell<crate::Shape>,
    paced: OnceCell<Rc<paced::Queue>>,
    roots: RefCell<Vec<Arc<Value>>>,
    /// For objects with no room for what is attached to them. An entry lives as long as its key.
    side_table: FastMap<Value, Value>,
    /// The old ones come first.
    finalizations: Vec<Finalization>,
    old_finalizations: usize,
    pub due_finalizations: std::collections::VecDeque<Finalization>,
    pub is_finalizing: bool,
    /// Bytes allocated since the last collection.
    young_bytes: Cell<usize>,
    old_bytes: usize,
    /// Bytes taken outside the heap since the last full collection. Only that can tell how many old objects have kept.
    unverified_bytes: Cell<usize>,
    nursery_bytes: usize,
    next_full_collection: usize,
    collections: u64,
    pub memory_limit: Option<usize>,
    pub charges: crate::context::Charges,
    is_stressed: bool,
    signals: Arc<Signals>,
}

impl Heap {
    pub fn new(signals: Arc<Signals>, options: &crate::Options) -> Self {
        let is_stressed = options.gc_stress;
        Self {
            runs: Default::default(),
            space: RefCell::default(),
            shapes: UnsafeCell::new(ShapeTable::new()),
            remembered: Vec::new(),
            droppables: RefCell::default(),
            old_droppables: 0,
            big_int_shape: OnceCell::new(),
            paced: OnceCell::new(),
            roots: RefCell::default(),
            side_table: FastMap::default(),
            finalizations: Vec::new(),
            old_finalizations: 0,
            due_finalizations: Default::default(),
            is_finalizing: false,
            young_bytes: Cell::new(0),
            old_bytes: 0,
            unverified_bytes: Cell::new(0),
            nursery_bytes: if is_stressed { options.gc_stress_bytes } else { collect::MIN_NURSERY_BYTES },
            next_full_collection: collect::FIRST_FULL_COLLECTION_BYTES,
            collections: 0,
            memory_limit: None,
            charges: Default::default(),
            is_stressed,
            signals,
        }
    }

    /// The borrow must end before the next call of [`Heap::change_shapes`], so callers copy out what they need.
    #[inline(always)]
    pub fn shapes(&self) -> &ShapeTable {
        // SAFETY: the only mutable borrow is confined to `change_shapes`.
        unsafe { &*self.shapes.get() }
    }

    #[inline(always)]
    pub fn change_shapes<R>(&self, change: impl FnOnce(&mut ShapeTable) -> R) -> R {
        // SAFETY: no borrow from `shapes` is kept, and the table's methods cannot reach the heap.
        change(unsafe { &mut *self.shapes.get() })
    }

    #[inline(always)]
    pub fn write_barrier(&mut self, object: Value) {
        // SAFETY: the object is live.
        if unsafe { (*object.header()).age } == Age::Old {
            self.remember(object);
        }
    }

    #[cold]
    pub fn remember(&mut self, object: Value) {
        // SAFETY: the object is live, and no reference covers its header.
        unsafe { (*object.header()).age = Age::Remembered };
        self.remembered.push(object.header());
    }

    pub fn side_entry(&self, object: Value) -> Option<Value> {
        self.side_table.get(&object).copied()
    }

    pub fn set_side_entry(&mut self, object: Value, entry: Value) {
        self.write_barrier(object);
        // SAFETY: the object is live, and no reference covers its header.
        unsafe { (*object.header()).flags |= Header::HAS_SIDE_ENTRY };
        self.side_table.insert(object, entry);
    }

    pub fn used_bytes(&self) -> usize {
        self.old_bytes + self.young_bytes.get()
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        for (object, destroy) in self.droppables.get_mut().drain(..) {
            // SAFETY: each object is listed once, with its own destructor, and its memory is still held.
            unsafe { destroy(object) }
        }
    }
}
