//! The handle to a scope.

use std::sync::Arc;

use super::Interrupter;
use crate::interpreter::EntryLock;
use crate::{Context, Result, Runtime};

/// A heap with everything in it. One thread is inside at a time; dropping the last handle frees it all.
#[derive(Clone)]
pub struct Scope(Arc<Shared>);

pub(super) struct Shared {
    context: EntryLock,
    runtime: Arc<Runtime>,
}

impl Scope {
    /// An empty scope.
    pub fn new(runtime: &Arc<Runtime>) -> Self {
        Self(Arc::new_cyclic(|shared| Shared {
            context: EntryLock::new(Context::new(runtime, shared.clone())),
            runtime: runtime.clone(),
        }))
    }

    /// Locks the scope and runs `work` on a script stack, where the collector sees local variables.
    ///
    /// A value that leaves `work`, in its result or its error, is safe only in a [`Root`](crate::Root). A thread that
    /// is already inside can enter again from within [`Context::call_host`]. A panic closes the scope.
    ///
    /// For a thread that is inside another scope, that one's timeouts and interrupts end the wait and `work` too, and a
    /// wait that could never end fails with a [`Deadlock`](crate::Deadlock).
    #[inline(always)]
    pub fn enter<R>(&self, work: impl FnOnce(&mut Context) -> Result<R>) -> Result<R> {
        self.0.context.enter(work)
    }

    /// As [`Scope::enter`], unless a thread is inside. It never waits.
    pub fn enter_if_idle<R>(&self, work: impl FnOnce(&mut Context) -> Result<R>) -> Option<Result<R>> {
        self.0.context.enter_if_idle(work)
    }

    /// Frees the heap now, whatever still holds the scope. Returns false if this thread is inside it.
    pub fn close(&self) -> Result<bool> {
        self.0.context.close()
    }

    /// A handle that stops this scope's scripts.
    pub fn interrupter(&self) -> Interrupter {
        Interrupter(self.0.context.signals.clone())
    }

    /// The runtime that the scope belongs to.
    pub fn runtime(&self) -> &Arc<Runtime> {
        &self.0.runtime
    }
}

impl PartialEq for Scope {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Scope {}

impl Context {
    /// A handle to this scope.
    pub fn scope(&self) -> Scope {
        Scope(self.scope.upgrade().expect("whoever entered the scope holds it"))
    }

    /// How many entries from the host are in progress, one inside another.
    #[inline]
    pub fn entry_depth(&self) -> usize {
        self.thread.entry_depth()
    }

    /// Runs host code that may enter this scope again through [`Scope::enter`].
    #[inline(always)]
    pub fn call_host<R>(&mut self, work: impl FnOnce() -> R) -> R {
        EntryLock::lend(self, work).0
    }

    /// As [`Context::call_host`], then repeats any stop that `work` met in this scope and may have swallowed.
    #[inline(always)]
    pub fn call_host_function<R>(&mut self, work: impl FnOnce() -> R) -> Result<R> {
        let (result, has_entered) = EntryLock::lend(self, work);
        if has_entered { self.poll().map(|()| result) } else { Ok(result) }
    }

    /// Whether the host can be called with no poll and no flush of the output first.
    #[inline(always)]
    pub fn is_ready_for_host(&self) -> bool {
        !self.has_written_output && !self.needs_attention()
    }
}
