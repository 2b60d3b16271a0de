//! A thread that is inside one scope and enters another.
//!
//! Each scope that a thread is inside links to the one that it went to next. A stop follows those links, so that it
//! reaches the code that is running, and a thread that has to wait follows them to see whether it waits for itself.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::{Request, Signals};
use crate::{Error, Fault, FaultKind, Result, Stop};

/// How long a thread waits for a scope between checks.
const PATIENCE: Duration = Duration::from_millis(2);
/// A longer chain is a cycle among other threads, which they will find themselves.
const MAX_LINKS: usize = 1000;

/// Threads wait for each other's scopes, so one of them was refused.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("entering the scope would deadlock: the thread inside it is waiting for this one")]
pub struct Deadlock;

/// Where the thread inside a scope has gone from there.
#[derive(Default)]
pub(crate) struct Link(Mutex<Option<Next>>);

#[derive(Clone)]
struct Next {
    scope: Arc<Signals>,
    is_entered: bool,
}

impl Link {
    fn replace(&self, next: Option<Next>) -> Option<Next> {
        std::mem::replace(&mut self.0.lock(), next)
    }

    /// Passes a stop on. The lock is held throughout, so that it cannot reach a later entry of that scope.
    pub fn forward(&self, request: Request) {
        if let Some(Next { scope, is_entered: true }) = &*self.0.lock() {
            scope.request_stop(request);
        }
    }
}

impl Signals {
    /// Repeats `attempt` to lock `wanted`, for a thread that is inside this scope.
    pub(crate) fn wait_for<G>(&self, wanted: &Arc<Self>, attempt: impl Fn(Duration) -> Option<G>) -> Result<G> {
        self.link.replace(Some(Next { scope: wanted.clone(), is_entered: false }));
        let outcome = loop {
            if let Some(guard) = attempt(PATIENCE) {
                break Ok(guard);
            }
            if let Some(stop) = self.pending_stop() {
                break Err(Error::Stop(stop));
            }
            let next = |scope: &Arc<Self>| scope.link.0.lock().as_ref().map(|next| next.scope.clone());
            let mut chain = std::iter::successors(Some(wanted.clone()), next).take(MAX_LINKS);
            if chain.any(|scope| std::ptr::eq(&*scope, self)) {
                break Err(Fault::caused_by(FaultKind::Runtime, Deadlock).into());
            }
        };
        self.link.replace(None);
        outcome
    }

    /// Notes that the thread inside this scope has entered `inner`, until the result is dropped.
    #[cold]
    pub(crate) fn visit<'a>(&'a self, inner: &'a Arc<Self>) -> Visit<'a> {
        // The thread may have come through `inner` already, and is back there now.
        let earlier = inner.link.replace(None);
        self.link.replace(Some(Next { scope: inner.clone(), is_entered: true }));
        match self.pending_stop() {
            Some(Stop::Timeout) => inner.request_stop(Request::Timeout),
            Some(_) => inner.request_stop(Request::Interrupt),
            None => {}
        }
        Visit { outer: self, inner, earlier }
    }
}

pub(crate) struct Visit<'a> {
    outer: &'a Signals,
    inner: &'a Signals,
    earlier: Option<Next>,
}

impl Drop for Visit<'_> {
    #[cold]
    fn drop(&mut self) {
        self.outer.link.replace(None);
        self.inner.link.replace(self.earlier.take());
    }
}
