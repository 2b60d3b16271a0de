//! Limits on what a script may use, and stopping one.

mod alarm;
mod watchdog;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use alarm::Alarm;
pub(crate) use watchdog::{Watch, Watchdog};

/// What a scope may use. A script that passes a limit is stopped: it cannot catch that, and the scope stays usable.
///
/// The default is 1 GiB of memory and no timeout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    pub(crate) timeout: Option<Duration>,
    pub(crate) memory: Option<usize>,
}

impl Default for Limits {
    fn default() -> Self {
        Self::none().memory(1 << 30)
    }
}

impl Limits {
    /// No limits at all.
    pub fn none() -> Self {
        Self { timeout: None, memory: None }
    }

    /// Limits the wall-clock time of each entry from the host, host functions that it calls included.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Limits the live objects of the scope's heap to `bytes`.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }
}

/// Stops a scope's running script from any thread. It does not keep the scope alive.
#[derive(Clone)]
pub struct InterruptHandle(pub(crate) Arc<Watch>);

impl InterruptHandle {
    /// Ends the running entry, and any async ones that are waiting, with
    /// [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted). If there are none, it does nothing.
    pub fn interrupt(&self) {
        self.0.interrupt();
    }
}

impl fmt::Debug for InterruptHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InterruptHandle").finish_non_exhaustive()
    }
}
