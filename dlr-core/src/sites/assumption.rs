//! Facts that rarely change, which rules and compiled code rely on without checking.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use crate::library::prune_list;

/// Something that must be discarded when an assumption breaks.
pub(crate) trait Dependent {
    fn invalidate(&self);
}

/// A fact that holds until it is invalidated, once and for all. To assume the new state of things, make another.
#[derive(Clone, Default)]
pub struct Assumption(Rc<Watchers>);

#[derive(Default)]
struct Watchers {
    is_broken: Cell<bool>,
    dependents: RefCell<Vec<Weak<dyn Dependent>>>,
}

impl Assumption {
    /// Whether the fact still holds.
    pub fn is_valid(&self) -> bool {
        !self.0.is_broken.get()
    }

    /// Discards every rule and all compiled code that relied on the fact.
    pub fn invalidate(&self) {
        self.0.is_broken.set(true);
        self.0.dependents.take().iter().filter_map(Weak::upgrade).for_each(|dependent| dependent.invalidate());
    }

    /// Invalidates the fact, and starts to stand for the new state of things.
    pub fn renew(&mut self) {
        std::mem::take(self).invalidate();
    }

    pub(crate) fn add_dependent(&self, dependent: Weak<dyn Dependent>) {
        if !self.is_valid() {
            return dependent.upgrade().iter().for_each(|dependent| dependent.invalidate());
        }
        let mut dependents = self.0.dependents.borrow_mut();
        prune_list(&mut dependents, |dependent| dependent.strong_count() > 0);
        dependents.push(dependent);
    }

    /// Whether anything but its owner needs it. Compiled code depends on it without holding it, and may outlive the
    /// rules that it was made from.
    pub(crate) fn is_relied_on(&self) -> bool {
        Rc::strong_count(&self.0) > 1 || self.0.dependents.borrow().iter().any(|dependent| dependent.strong_count() > 0)
    }

    #[cfg(feature = "jit")]
    pub(crate) fn identity(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }
}

impl crate::Trace for Assumption {
    fn trace(&self, _: &mut crate::Tracer) {}
}
