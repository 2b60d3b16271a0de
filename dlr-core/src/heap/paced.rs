//! Data outside the heap that is freed at the pace at which more is made.
//!
//! A system allocator is several times faster when each release is followed by a request than when a collection releases
//! thousands of blocks at once. So a minor collection only queues such data, and each new piece frees an old one.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::Context;

/// An `Rc` for a heap object to hold. It is dropped by the collection after the one that frees the object, at the latest.
pub struct Paced<T: 'static> {
    data: Rc<T>,
    queue: Rc<Queue>,
}

#[derive(Default)]
pub(super) struct Queue {
    dead: RefCell<Vec<Rc<dyn Any>>>,
    is_open: Cell<bool>,
}

impl<T: Default> Paced<T> {
    /// A `T` that `fill` sets. It is given a dead one if one is next in the queue, and otherwise the default.
    #[inline(always)]
    pub fn new(cx: &Context, fill: impl FnOnce(&mut T)) -> Self {
        let queue = cx.heap.paced.get_or_init(Rc::default).clone();
        let dead = queue.dead.borrow_mut().pop().and_then(|dead| dead.downcast::<T>().ok());
        let is_unshared = |dead: &Rc<T>| Rc::strong_count(dead) == 1 && Rc::weak_count(dead) == 0;
        let mut data = dead.filter(is_unshared).unwrap_or_default();
        fill(Rc::get_mut(&mut data).expect("nothing else has it"));
        Self { data, queue }
    }
}

impl<T> std::ops::Deref for Paced<T> {
    type Target = Rc<T>;

    #[inline(always)]
    fn deref(&self) -> &Rc<T> {
        &self.data
    }
}

impl<T> Drop for Paced<T> {
    fn drop(&mut self) {
        if self.queue.is_open.get() {
            self.queue.dead.borrow_mut().push(self.data.clone());
        }
    }
}

impl Queue {
    /// Drops what is left from the last collection. What `sweep` then drops is queued, unless it is wanted `at_once`.
    pub fn refill(&self, at_once: bool, sweep: impl FnOnce()) {
        self.dead.borrow_mut().clear();
        self.is_open.set(!at_once);
        sweep();
        self.is_open.set(false);
    }
}
