//! References that do not keep their target alive, and finalisers.

use std::cell::Cell;

use super::trace::survives;
use crate::{Context, Result, Trace, Tracer, Value};

/// A field that the collector clears when nothing else refers to its target.
pub struct Weak(Cell<Option<Value>>);

impl Weak {
    /// A weak reference to `target`.
    pub fn new(target: Value) -> Self {
        Self(Cell::new(Some(target)))
    }

    /// The target, unless it has died.
    pub fn get(&self) -> Option<Value> {
        self.0.get()
    }

    pub(super) fn clear_if_dead(&self) {
        self.0.set(self.0.get().filter(|&target| survives(target)));
    }
}

impl Trace for Weak {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.weaks.push(self);
    }
}

/// A weak key with a value that lives as long as the key does, even if it refers to the key.
pub struct Ephemeron(pub(super) Cell<Option<(Value, Value)>>);

impl Ephemeron {
    /// Attaches `value` to `key`.
    pub fn new(key: Value, value: Value) -> Self {
        Self(Cell::new(Some((key, value))))
    }

    /// The key and the value, unless the key has died.
    pub fn get(&self) -> Option<(Value, Value)> {
        self.0.get()
    }
}

impl Trace for Ephemeron {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.ephemerons.push(self);
    }
}

/// Takes the dead object and the data that it was registered with. It may run script code, and may keep the object.
pub type Finalizer = fn(&mut Context, Value, Value) -> Result<()>;

/// Whether an object will never need its finaliser.
pub type IsDone = fn(&Context, Value) -> bool;

#[derive(Clone, Copy, Trace)]
pub(crate) struct Finalization {
    pub object: Value,
    pub data: Value,
    #[trace(skip)]
    pub finalizer: Finalizer,
    #[trace(skip)]
    is_done: IsDone,
}

impl super::Heap {
    /// Queues the finalisers that were registered with `data`.
    pub(crate) fn make_due(&mut self, data: Value) {
        self.due_finalizations.extend(self.finalizations.extract_if(.., |finalization| finalization.data == data));
        self.old_finalizations = 0;
    }
}

impl Context {
    /// Runs `finalizer` once, at a poll after `object` has become unreachable and weak references to it have been
    /// cleared. `data` is kept alive until then, so it must not refer to `object`.
    pub fn on_unreachable(&mut self, object: Value, data: Value, finalizer: Finalizer) {
        self.on_unreachable_unless(|_, _| false, object, data, finalizer);
    }

    /// As [`Context::on_unreachable`], but an object that `is_done` dies at once, without being revived for the finaliser.
    pub fn on_unreachable_unless(&mut self, is_done: IsDone, object: Value, data: Value, finalizer: Finalizer) {
        self.heap.finalizations.push(Finalization { object, data, finalizer, is_done });
    }

    /// The first step of a collection. A minor one has no use for the finalisers of old objects.
    pub(super) fn drop_needless_finalizations(&mut self, is_full: bool) {
        if is_full {
            self.heap.old_finalizations = 0;
        }
        let mut all = std::mem::take(&mut self.heap.finalizations);
        all.extract_if(self.heap.old_finalizations.., |it| (it.is_done)(self, it.object)).for_each(drop);
        self.heap.finalizations = all;
    }
}
