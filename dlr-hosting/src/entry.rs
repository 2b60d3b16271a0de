//! The one way from the host into a scope, and what hosting keeps there.

use std::sync::atomic::Ordering::Relaxed;

use dlr_core::{Context, FaultKind, Gc, Trace};

use crate::code::Instances;
use crate::host::Registry;
use crate::{Result, ScriptError, ScriptScope, WeakScope};

/// An exception is described, with all its frames, at each entry that it leaves. That work is quadratic in this.
const MAX_NESTED_ENTRIES: u32 = 200;

#[derive(Trace)]
pub(crate) struct HostState {
    #[trace(skip)]
    pub scope: WeakScope,
    pub instances: Gc<Instances>,
    pub registry: Gc<Registry>,
}

impl HostState {
    #[inline]
    pub fn of(cx: &Context) -> &Self {
        cx.state().expect("the first entry prepared the scope")
    }
}

impl ScriptScope {
    /// Runs `work` inside the scope and under its limits, flushes the output, and describes any error while the
    /// exception can still be read.
    #[inline]
    pub(crate) fn enter<R>(&self, work: impl FnOnce(&mut Context) -> dlr_core::Result<R>) -> Result<R> {
        let entered = self.0.core.enter(|cx| {
            self.prepare(cx);
            let _watched = self.0.watch.begin(&self.0.runtime.0.watchdog)?;
            let depth = self.0.depth.load(Relaxed);
            if depth == MAX_NESTED_ENTRIES {
                return Err(FaultKind::Recursion.error("calls between the host and scripts are nested too deep"));
            }
            self.0.depth.store(depth + 1, Relaxed);
            // Without this poll, a host that only ever sets variables would never collect.
            let outcome = cx.poll().and_then(|()| work(cx)).map_err(|error| ScriptError::capture(cx, error));
            self.0.depth.store(depth, Relaxed);
            let flushed = cx.flush_output();
            Ok(outcome.and_then(|result| flushed.map(|()| result).map_err(|error| ScriptError::capture(cx, error))))
        });
        entered.unwrap_or_else(|error| Err(ScriptError::of_failed_entry(error)))
    }

    #[inline]
    pub(crate) fn prepare(&self, cx: &mut Context) {
        if !self.0.is_prepared.load(Relaxed) {
            self.prepare_first_entry(cx);
        }
    }

    #[cold]
    fn prepare_first_entry(&self, cx: &mut Context) {
        let runtime = &self.0.runtime.0;
        cx.set_platform(runtime.setup.clone());
        cx.set_memory_limit(runtime.limits.memory);
        let (instances, registry) = (cx.alloc_internal(Instances::default()), cx.alloc_internal(Registry::default()));
        cx.set_state(HostState { scope: self.downgrade(), instances, registry });
        self.0.is_prepared.store(true, Relaxed);
    }
}
