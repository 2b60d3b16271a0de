//! The one way from the host into a scope, and what hosting keeps there.

use std::any::TypeId;
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use dlr_core::{Context, FaultKind, Gc, HostNames, Native, Shape, Trace};

use super::Shared;
use super::variables::resolve;
use crate::code::Instances;
use crate::host::{Registry, global};
use crate::invokers::Invokers;
use crate::task::Awaited;
use crate::{Result, ScriptError, ScriptScope, WeakScope};

/// An exception is described, with all its frames, at each entry that it leaves. That work is quadratic in this.
const MAX_NESTED_ENTRIES: usize = 200;

#[derive(Trace)]
pub(crate) struct HostState {
    #[trace(skip)]
    pub scope: WeakScope,
    pub instances: Gc<Instances>,
    pub registry: Gc<Registry>,
    /// The payload type that was last looked up in the registry, which keeps its shapes alive.
    #[trace(skip)]
    pub latest_shapes: Option<(TypeId, [Shape; 2])>,
    pub invokers: Invokers,
    #[trace(skip)]
    pub resolver: Option<Native>,
    /// What the task that has just suspended is waiting for.
    #[trace(skip)]
    pub awaited: Option<Awaited>,
    /// The running total that a `Tally` reads.
    #[trace(skip)]
    pub copied_bytes: Cell<usize>,
}

impl HostState {
    #[inline]
    pub fn of(cx: &Context) -> &Self {
        cx.state().expect("the first entry prepared the scope")
    }

    #[inline]
    pub fn of_mut(cx: &mut Context) -> &mut Self {
        cx.state_mut().expect("the first entry prepared the scope")
    }

    /// The scope that `cx` is of.
    #[inline]
    pub fn scope(cx: &Context) -> Arc<Shared> {
        Self::of(cx).scope.0.upgrade().expect("whoever entered the scope holds it")
    }
}

impl ScriptScope {
    /// See [`Shared::enter`].
    #[inline(always)]
    pub(crate) fn enter<R>(&self, work: impl FnOnce(&mut Context) -> dlr_core::Result<R>) -> Result<R> {
        self.0.enter(work)
    }
}

impl Shared {
    /// Runs `work` inside the scope and under its limits, flushes the output, and describes any error while the
    /// exception can still be read.
    #[inline(always)]
    pub fn enter<R>(self: &Arc<Self>, work: impl FnOnce(&mut Context) -> dlr_core::Result<R>) -> Result<R> {
        let (mut result, mut failure) = (None, None);
        let (returned, failed) = (&mut result, &mut failure);
        let entered = self.core.enter(move |cx| {
            self.prepare(cx);
            let _watched = self.watch.begin(|| &self.runtime.0.watchdog)?;
            if cx.entry_depth() > MAX_NESTED_ENTRIES {
                return Err(nested_too_deep());
            }
            // Without this poll, a host that only ever sets variables would never collect.
            let outcome = cx.poll().and_then(|()| work(cx)).map(|value| *returned = Some(value));
            if outcome.is_err() || !cx.is_ready_to_leave() {
                *failed = leave(cx, outcome.err());
            }
            Ok(())
        });
        entered.map_err(ScriptError::of_failed_entry)?;
        failure.map_or_else(|| Ok(result.expect("the work succeeded")), Err)
    }

    #[inline(always)]
    pub(super) fn prepare(self: &Arc<Self>, cx: &mut Context) {
        if !self.is_prepared.load(Relaxed) {
            self.prepare_first_entry(cx);
        }
    }

    #[cold]
    fn prepare_first_entry(self: &Arc<Self>, cx: &mut Context) {
        // This is set first, since states are searched in order and it is wanted on every call.
        cx.set_state(HostState {
            scope: WeakScope(Arc::downgrade(self)),
            instances: cx.alloc_internal(Instances::default()),
            registry: cx.alloc_internal(Registry::default()),
            latest_shapes: None,
            invokers: Invokers::default(),
            resolver: None,
            awaited: None,
            copied_bytes: Cell::new(0),
        });
        cx.set_platform(self.runtime.0.setup.clone());
        cx.set_memory_limit(self.runtime.0.limits.memory);
        cx.set_host_names(HostNames { global, variable: resolve });
        self.is_prepared.store(true, Relaxed);
    }
}

#[cold]
fn nested_too_deep() -> dlr_core::Error {
    FaultKind::Recursion.error("calls between the host and scripts are nested too deep")
}

/// Ends an entry, and describes its first error. Describing one may print, so that comes before the flush.
#[cold]
fn leave(cx: &mut Context, error: Option<dlr_core::Error>) -> Option<ScriptError> {
    let (failure, left) = (error.map(|error| ScriptError::capture(cx, error)), cx.leave());
    failure.or_else(|| left.err().map(|error| ScriptError::capture(cx, error)))
}
