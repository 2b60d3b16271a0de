//! One collection, from roots to sweep.

use std::sync::Arc;

use super::trace::survives;
use super::{Age, Header, Heap};
use crate::context::Request;
use crate::{Context, Trace, Tracer, Value};

pub(super) const MIN_NURSERY_BYTES: usize = 2 << 20;
const MAX_NURSERY_BYTES: usize = 64 << 20;
pub(super) const FIRST_FULL_COLLECTION_BYTES: usize = 16 << 20;
/// Under stress, one collection in this many is full.
const STRESS_FULL_PERIOD: u64 = 512;

impl Context {
    pub(crate) fn collect(&mut self, force_full: bool) {
        let is_full = force_full || self.heap.wants_full_collection();
        let mut tracer = Tracer { is_full, ..Tracer::default() };
        self.drop_needless_finalizations(is_full);
        self.heap.return_runs();
        self.scan_stacks(&mut tracer);
        self.scan_fibers(&mut tracer);
        self.heap.begin(&mut tracer);
        self.trace_roots(&mut tracer);
        self.heap.mark(&mut tracer);
        if is_full {
            self.sites.retain(|site| survives(site.into()));
        }
        match self.heap.paced.get().cloned() {
            Some(queue) => queue.refill(is_full, || self.heap.sweep(&tracer)),
            None => self.heap.sweep(&tracer),
        }
        if is_full {
            self.stats.full_collections += 1;
        } else {
            self.stats.minor_collections += 1;
        }
    }
}

impl Heap {
    fn wants_full_collection(&self) -> bool {
        self.old_bytes > self.next_full_collection
            || self.memory_limit.is_some_and(|limit| self.old_bytes + self.unverified_bytes.get() > limit)
            || (self.is_stressed && self.collections.is_multiple_of(STRESS_FULL_PERIOD))
    }

    fn return_runs(&mut self) {
        self.runs.iter().for_each(|run| self.space.get_mut().return_run(run.take()));
    }

    /// The objects that some scanned stacks point to. It is called before marking begins.
    pub(crate) fn objects_on(&mut self, mut stacks: Tracer) -> Vec<Value> {
        self.space.get_mut().objects_among(&mut stacks.stack_words, true).into_iter().map(Value::from_header).collect()
    }

    fn begin(&mut self, tracer: &mut Tracer) {
        let space = self.space.get_mut();
        // Marks tell objects from free cells, so stacks are searched before the marks are cleared.
        let on_stacks = space.objects_among(&mut tracer.stack_words, tracer.is_full);
        tracer.stack_words.clear();
        if tracer.is_full {
            space.begin_full_collection();
            (self.old_bytes, self.old_droppables) = (0, 0);
            self.unverified_bytes.set(0);
            self.remembered.clear();
        }
        on_stacks.into_iter().for_each(|object| tracer.mark_object(object));
        self.shapes.get_mut().begin_collection(tracer.is_full, tracer);
        self.roots.get_mut().retain(|root| Arc::strong_count(root) > 1);
        self.roots.get_mut().iter().for_each(|root| root.trace(tracer));
        self.finalizations[self.old_finalizations..].iter().for_each(|finalization| tracer.mark(finalization.data));
        self.due_finalizations.trace(tracer);
    }

    fn mark(&mut self, tracer: &mut Tracer) {
        tracer.is_retracing = true;
        while let Some(object) = self.remembered.pop() {
            // SAFETY: an old object lives until the next full collection, which empties this set first.
            unsafe { (*object).age = Age::Old };
            self.trace_object(object, tracer);
        }
        tracer.is_retracing = false;
        self.mark_reachable(tracer);

        let dead = self.finalizations.extract_if(self.old_finalizations.., |it| !survives(it.object));
        self.due_finalizations.extend(dead);
        self.old_finalizations = self.finalizations.len();
        if !self.due_finalizations.is_empty() {
            self.due_finalizations.trace(tracer);
            self.mark_reachable(tracer);
            self.signals.request(Request::Finalize);
        }
        // SAFETY: these were reported by marked objects, which do not move or change during a collection.
        tracer.ephemerons.drain(..).for_each(|ephemeron| unsafe { &*ephemeron }.0.set(None));
    }

    /// Marks all that the grey objects lead to, then clears the weak references to the rest.
    fn mark_reachable(&mut self, tracer: &mut Tracer) {
        loop {
            while let Some(object) = tracer.grey_objects.pop() {
                self.trace_object(object, tracer);
            }
            while let Some(shape) = tracer.grey_shapes.pop() {
                self.shapes.get_mut().mark(shape, tracer);
            }
            if tracer.grey_objects.is_empty() {
                self.mark_ephemeron_values(tracer);
            }
            if tracer.grey_objects.is_empty() {
                break;
            }
        }
        // SAFETY: these were reported by marked objects, which do not move or change during a collection.
        tracer.weaks.drain(..).for_each(|weak| unsafe { &*weak }.clear_if_dead());
    }

    fn mark_ephemeron_values(&mut self, tracer: &mut Tracer) {
        let mut waiting = std::mem::take(&mut tracer.ephemerons);
        // SAFETY: these were reported by marked objects, which do not move or change during a collection.
        waiting.retain(|&ephemeron| match unsafe { &*ephemeron }.get() {
            Some((key, _)) if !survives(key) => true,
            entry => {
                entry.trace(tracer);
                false
            }
        });
        tracer.ephemerons = waiting;
    }

    #[inline]
    fn trace_object(&mut self, object: *mut Header, tracer: &mut Tracer) {
        // SAFETY: the object is live.
        let header = unsafe { *object };
        if tracer.is_full && !self.shapes().is_marked(header.shape) {
            self.shapes.get_mut().mark(header.shape, tracer);
        }
        let mut first_word = 0;
        if header.flags & Header::RECORD == 0 {
            let kind = self.shapes().get(header.shape).kind;
            first_word = kind.words.into();
            // SAFETY: the shape's kind is the type of the payload.
            unsafe { (kind.trace)(object, tracer) };
        }
        for index in first_word..first_word + usize::from(header.words) {
            // SAFETY: the header counts the values that follow the payload.
            tracer.mark(unsafe { *Header::word(object, index) });
        }
        if header.flags & Header::HAS_SIDE_ENTRY != 0 {
            self.side_entry(Value::from_header(object)).trace(tracer);
        }
    }

    fn sweep(&mut self, tracer: &Tracer) {
        let shape_bytes = self.shapes.get_mut().settle_young();
        self.old_bytes += if tracer.is_full { 0 } else { shape_bytes };
        self.side_table.retain(|&object, _| survives(object));
        let droppables = self.droppables.get_mut();
        let is_dead = |&mut (object, _): &mut super::Droppable| !survives(Value::from_header(object));
        for (object, destroy) in droppables.extract_if(self.old_droppables.., is_dead) {
            // SAFETY: the object is dead but not yet freed, and has just left the list.
            unsafe { destroy(object) }
        }
        self.old_droppables = droppables.len();
        if tracer.is_full {
            self.shapes.get_mut().sweep();
        }
        self.old_bytes += tracer.marked_bytes + self.space.get_mut().sweep(self.is_stressed);
        self.old_bytes += self.charges.settle(tracer.is_full);
        self.young_bytes.set(0);
        self.collections += 1;
        if tracer.is_full {
            self.next_full_collection = FIRST_FULL_COLLECTION_BYTES.max(self.old_bytes * 2);
        }
        if !self.is_stressed {
            // A large heap means large remembered objects to retrace, so it is collected less often.
            self.nursery_bytes = (self.old_bytes / 2).clamp(MIN_NURSERY_BYTES, MAX_NURSERY_BYTES);
        }
    }
}
