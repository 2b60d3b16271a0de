//! Work that must be done before control returns to the host, which may then drop the scope without another entry.

use crate::{Context, Result};

/// It may run scripts.
pub type PartingWork = fn(&mut Context) -> Result<()>;

impl Context {
    /// Has `work`, such as flushing files, done once as the outermost entry ends. It replaces any of the same `name`.
    pub fn before_leaving(&mut self, name: &'static str, work: PartingWork) {
        self.parting_work.retain(|(known, _)| *known != name);
        self.parting_work.push((name, work));
    }

    /// Whether [`Context::leave`] has nothing to do.
    #[inline(always)]
    pub fn is_ready_to_leave(&self) -> bool {
        self.is_ready_for_host() && self.parting_work.is_empty()
    }

    /// Ends an entry from the host: does the parting work, flushes the output, and reports a stop that no poll has met.
    /// Work that fails, as it does once the script has been stopped, is tried again at the end of the next entry.
    #[cold]
    pub fn leave(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        if self.entry_depth() == 1 {
            for (name, work) in std::mem::take(&mut self.parting_work) {
                if outcome.is_ok() {
                    outcome = work(self);
                }
                if outcome.is_err() {
                    self.before_leaving(name, work);
                }
            }
        }
        outcome.and(self.flush_output()).and_then(|()| self.check_stop())
    }
}
