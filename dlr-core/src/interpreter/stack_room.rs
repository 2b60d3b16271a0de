//! Room on the stack for code that recurses without polling, such as a parser.
//!
//! `stacker` maps a new stack whenever the thread's own is short of room. That costs more than parsing a short source,
//! and it cannot tell how much room a script's stack has.

use super::stack::{SEGMENT, Segment, stack_pointer};

/// What a stack must have beyond what was asked for: its guard page, and the frames that lead to the work.
const SLACK_BYTES: usize = 64 << 10;

/// Passes `look` the script stack that is running, if one is.
fn with_running_segment<R>(look: impl FnOnce(&Segment) -> Option<R>) -> Option<R> {
    // SAFETY: a segment is unlinked before the frame that holds it returns.
    unsafe { SEGMENT.get().as_ref() }.filter(|segment| segment.stack.contains(&stack_pointer())).and_then(look)
}

/// Runs `work` with at least `bytes` of stack.
pub fn with_stack<R>(bytes: usize, work: impl FnOnce() -> R) -> R {
    let needed = bytes + SLACK_BYTES;
    // A fiber's stack is counted toward the memory limit as polls find it used, so it is not lent.
    match with_running_segment(|segment| Some(segment.host_top != 0 && stack_pointer() - segment.stack.start > needed))
    {
        Some(true) => work(),
        Some(false) => stacker::grow(needed, work),
        None => stacker::maybe_grow(needed, needed, work),
    }
}

/// Runs `work` where `stacker` knows how much room there is, for a crate that relies on it.
pub fn with_growable_stack<R>(work: impl FnOnce() -> R) -> R {
    let host_top = with_running_segment(|segment| {
        // SAFETY: a segment outlives those that are linked to it.
        let mut segments = std::iter::successors(Some(segment), |segment| unsafe { segment.parent.as_ref() });
        segments.find(|segment| segment.host_top != 0).map(|segment| segment.host_top)
    });
    let work = || stacker::maybe_grow(2 * SLACK_BYTES, 1 << 20, work);
    match host_top {
        Some(top) => below(top, work),
        None => work(),
    }
}

/// Runs `work` on the part of the host's stack that is idle while a script runs.
#[cfg(unix)]
fn below<R>(top: usize, work: impl FnOnce() -> R) -> R {
    use corosensei::stack::{STACK_ALIGNMENT, Stack, StackPointer};

    /// More than the frames that switched to the script's stack take, below where `top` was read.
    const SWITCH_BYTES: usize = 4096;

    struct Idle(StackPointer);

    // SAFETY: nothing uses the host's stack below this until the script returns, and it has the thread's guard page.
    unsafe impl Stack for Idle {
        fn base(&self) -> StackPointer {
            self.0
        }

        /// Only coroutines ask for it.
        fn limit(&self) -> StackPointer {
            self.0
        }
    }
    let base = StackPointer::new((top - SWITCH_BYTES) & !(STACK_ALIGNMENT - 1)).expect("a stack is not at zero");
    corosensei::on_stack(Idle(base), work)
}

#[cfg(not(unix))]
fn below<R>(_top: usize, work: impl FnOnce() -> R) -> R {
    stacker::grow(1 << 20, work)
}

/// The processor's own stack pointer, below which the running function keeps nothing but a red zone.
#[inline(always)]
pub(super) fn top_of_stack() -> usize {
    let top;
    // SAFETY: this only reads a register.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::asm!("mov {}, rsp", out(reg) top, options(nomem, nostack, preserves_flags));
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("mov {}, sp", out(reg) top, options(nomem, nostack, preserves_flags));
    }
    top
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Options, Runtime, Scope};

    #[test]
    fn stacker_sees_the_room_that_there_is() {
        let scope = Scope::new(&Runtime::new(Vec::new(), Options::default()));
        for bytes in [128 << 10, 4 << 20] {
            let measure = || scope.enter(|_| Ok(with_growable_stack(stacker::remaining_stack))).unwrap().unwrap();
            let room = std::thread::scope(|threads| {
                std::thread::Builder::new().stack_size(bytes).spawn_scoped(threads, measure).unwrap().join().unwrap()
            });
            assert!((SLACK_BYTES..16 << 20).contains(&room), "{room}");
        }
    }
}
