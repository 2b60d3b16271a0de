//! The handle to a scope.

use std::sync::Arc;

use super::{Interrupter, Signals};
use crate::interpreter::{EntryLock, with_script_stacks};
use crate::{Context, Error, Result, Runtime, Stop};

/// A heap with everything in it. One thread is inside at a time; dropping the last handle frees it all.
#[derive(Clone)]
pub struct Scope(Arc<Shared>);

pub(super) struct Shared {
    context: EntryLock,
    signals: Arc<Signals>,
    runtime: Arc<Runtime>,
}

impl Scope {
    /// An empty scope.
    pub fn new(runtime: &Arc<Runtime>) -> Self {
        let signals = Arc::<Signals>::default();
        Self(Arc::new_cyclic(|shared| Shared {
            context: EntryLock::new(Context::new(runtime, signals.clone(), shared.clone())),
            signals,
            runtime: runtime.clone(),
        }))
    }

    /// Locks the scope and runs `work` on a script stack, where the collector sees local variables.
    ///
    /// A value that leaves `work`, in its result or its error, is safe only in a [`Root`](crate::Root). A thread that
    /// is already inside can enter again from within [`Context::call_host`]. A panic closes the scope.
    #[inline]
    pub fn enter<R>(&self, work: impl FnOnce(&mut Context) -> Result<R>) -> Result<R> {
        let entered = self.0.context.enter(|cx, is_outermost| {
            if cx.has_panicked() {
                return Err(Error::Stop(Stop::Unavailable));
            }
            with_script_stacks(cx, |cx| {
                if is_outermost {
                    cx.begin_entry();
                }
                work(cx)
            })
        });
        entered.unwrap_or(Err(Error::Stop(Stop::Unavailable)))
    }

    /// Frees the heap now, whatever still holds the scope. Returns false if this thread is inside it.
    pub fn close(&self) -> bool {
        self.0.context.close()
    }

    /// A handle that stops this scope's scripts.
    pub fn interrupter(&self) -> Interrupter {
        Interrupter(self.0.signals.clone())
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

    /// Runs host code that may enter this scope again through [`Scope::enter`].
    #[inline]
    pub fn call_host<R>(&mut self, work: impl FnOnce() -> R) -> R {
        EntryLock::lend(self, work)
    }
}
