//! How much a conversion has copied off the heap. A list can hold one text, or one other list, many times over, so the
//! host's copy may be far larger than what the script holds.

use dlr_core::{Context, Result};

use crate::scope::HostState;

/// What the scope had copied when a conversion began.
#[derive(Clone, Copy)]
pub(crate) struct Tally(usize);

impl Tally {
    #[inline]
    pub fn start(cx: &Context) -> Self {
        Self(HostState::of(cx).copied_bytes.get())
    }

    /// Counts `bytes` toward every conversion that is in progress.
    #[inline]
    pub fn count(cx: &Context, bytes: usize) {
        HostState::of(cx).copied_bytes.update(|total| total.wrapping_add(bytes));
    }

    /// Counts `bytes`, and fails if this conversion is then larger than the memory limit.
    #[inline]
    pub fn add(self, cx: &Context, bytes: usize) -> Result<()> {
        let total = &HostState::of(cx).copied_bytes;
        total.update(|total| total.wrapping_add(bytes));
        cx.check_limits(total.get().wrapping_sub(self.0))
    }
}
