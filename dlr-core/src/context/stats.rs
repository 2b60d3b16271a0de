//! Counts of what the machine has done.

use std::fmt;

/// Counts for one scope. Hits in a site's first cache are not counted, since that would slow every operation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Rules found among the ten at a site.
    pub l1_hits: u64,
    /// Rules found on a canonical binder.
    pub l2_hits: u64,
    /// Rules that a binder had to make.
    pub rules_bound: u64,
    /// Functions and loops compiled to native code.
    pub compilations: u64,
    /// Calls that those compilations inlined.
    pub calls_inlined: u64,
    /// Times that a running loop moved into native code.
    pub loop_entries: u64,
    /// Times that native code fell back to the interpreter because a guard or an assumption failed.
    pub deoptimizations: u64,
    /// Collections of young objects.
    pub minor_collections: u64,
    /// Collections of the whole heap.
    pub full_collections: u64,
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = [
            ("L1 cache hits", self.l1_hits),
            ("L2 cache hits", self.l2_hits),
            ("rules bound", self.rules_bound),
            ("compilations", self.compilations),
            ("calls inlined", self.calls_inlined),
            ("loop entries", self.loop_entries),
            ("deoptimisations", self.deoptimizations),
            ("minor collections", self.minor_collections),
            ("full collections", self.full_collections),
        ];
        rows.iter().try_for_each(|(title, count)| writeln!(f, "{title:<18}{count:>12}"))
    }
}
