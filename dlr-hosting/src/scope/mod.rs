//! Scopes.

mod entry;
mod holding;
mod surroundings;
mod variables;

use std::fmt;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Weak};

use dlr_core::{Context, Profile, Scope, Stats};
pub(crate) use entry::HostState;

use crate::limits::Watch;
use crate::{ErrorKind, InterruptHandle, Limits, Result, ScriptError, ScriptRuntime};

/// Variables that the host and every language share, with a heap of their own.
///
/// Scopes are isolated: each has its own modules, classes and limits. One thread is inside a scope at a time, and others
/// wait their turn, so give each thread its own. Clones are the same scope, and dropping the last frees it.
pub struct ScriptScope(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub core: Scope,
    pub runtime: ScriptRuntime,
    pub watch: Arc<Watch>,
    /// Whether the first entry has happened. It changes only under the scope's lock.
    is_prepared: AtomicBool,
    /// How many [`ScriptScope`]s there are. Proxies in other scopes hold it without being counted here.
    pub handles: AtomicUsize,
    /// Whether another scope has ever had a proxy for one of its objects.
    pub is_linked: AtomicBool,
}

/// A handle that does not keep its scope alive.
///
/// A host function that calls back into its own scope holds one of these. If it held the [`ScriptScope`], or a
/// [`ScriptValue`](crate::ScriptValue) from it, only [`ScriptScope::close`] would free the scope.
#[derive(Clone, Debug)]
pub struct WeakScope(pub(crate) Weak<Shared>);

impl WeakScope {
    /// The scope, unless it has been dropped.
    pub fn upgrade(&self) -> Result<ScriptScope> {
        self.0
            .upgrade()
            .map(ScriptScope::of)
            .ok_or_else(|| ScriptError::new(ErrorKind::Closed, "the scope has been dropped"))
    }
}

impl ScriptScope {
    pub(crate) fn new(runtime: &ScriptRuntime) -> Self {
        let core = Scope::new(&runtime.0.core);
        let watch = Watch::new(core.interrupter(), runtime.0.limits.timeout);
        Self(Arc::new(Shared {
            core,
            runtime: runtime.clone(),
            watch,
            is_prepared: false.into(),
            handles: 1.into(),
            is_linked: false.into(),
        }))
    }

    #[inline]
    pub(crate) fn of(shared: Arc<Shared>) -> Self {
        shared.handles.fetch_add(1, Relaxed);
        Self(shared)
    }

    /// The runtime that it belongs to.
    pub fn runtime(&self) -> &ScriptRuntime {
        &self.0.runtime
    }

    /// Replaces the limits, from the next entry on.
    pub fn set_limits(&self, limits: Limits) {
        self.0.watch.set_timeout(limits.timeout);
        // A closed scope runs nothing, so it has no use for limits.
        _ = self.0.core.enter(|cx| {
            self.0.prepare(cx);
            cx.set_memory_limit(limits.memory);
            Ok(())
        });
    }

    /// A handle that stops this scope's running script from any thread.
    pub fn interrupt_handle(&self) -> InterruptHandle {
        InterruptHandle(self.0.watch.clone())
    }

    /// Counts of what the machine has done in this scope.
    pub fn stats(&self) -> Result<Stats> {
        self.enter(|cx| Ok(cx.stats()))
    }

    /// Starts to sample which script functions are running, every millisecond.
    pub fn start_profile(&self) -> Result<()> {
        self.enter(Context::start_profile)
    }

    /// Ends the sampling, and returns what it found.
    pub fn finish_profile(&self) -> Result<Profile> {
        self.enter(|cx| Ok(cx.finish_profile()))
    }

    /// The size of the heap in bytes, with whatever has died since the last collection.
    pub fn memory_used(&self) -> Result<usize> {
        self.enter(|cx| Ok(cx.heap_bytes()))
    }

    /// Frees whatever neither scripts nor the host can reach.
    pub fn collect_garbage(&self) -> Result<()> {
        self.enter(|cx| {
            cx.collect_garbage()?;
            let registry = HostState::of(cx).registry;
            registry.get_mut(cx).forget_dead_objects();
            Ok(())
        })
    }

    /// Frees the scope now, whatever still holds it. Later use is an error of kind [`ErrorKind::Closed`].
    pub fn close(&self) -> Result<()> {
        if self.0.core.close().map_err(ScriptError::of_failed_entry)? {
            Ok(())
        } else {
            Err(ScriptError::usage("a scope cannot be closed from inside itself"))
        }
    }

    /// A handle that does not keep the scope alive.
    pub fn downgrade(&self) -> WeakScope {
        WeakScope(Arc::downgrade(&self.0))
    }

    #[inline]
    pub(crate) fn is(&self, other: &WeakScope) -> bool {
        Arc::as_ptr(&self.0) == other.0.as_ptr()
    }

    #[inline]
    pub(crate) fn check_runtime(&self, runtime: &ScriptRuntime) -> Result<()> {
        if self.0.runtime == *runtime {
            return Ok(());
        }
        Err(ScriptError::usage("the scope belongs to another runtime"))
    }
}

impl Clone for ScriptScope {
    #[inline]
    fn clone(&self) -> Self {
        Self::of(self.0.clone())
    }
}

impl Drop for ScriptScope {
    #[inline]
    fn drop(&mut self) {
        if self.0.handles.fetch_sub(1, SeqCst) == 1 && self.0.is_linked.load(SeqCst) {
            self.0.runtime.0.links.free_if_unreachable(&self.0);
        }
    }
}

impl PartialEq for ScriptScope {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for ScriptScope {}

impl fmt::Debug for ScriptScope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ScriptScope({:p})", Arc::as_ptr(&self.0))
    }
}
