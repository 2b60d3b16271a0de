//! Ctrl-C. It stops the running code, so that output is flushed and the traceback shows where the script was.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use dlr::ScriptScope;

use crate::reporting::INTERRUPTED;

/// Whether a Ctrl-C has yet to take effect.
static IS_PENDING: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C interrupt `scope`. A second one ends the process, in case the first cannot get through.
pub fn forward_to(scope: &ScriptScope) {
    let handle = scope.interrupt_handle();
    // This fails if the signal is ignored, as it is for a job in the background, and then it should stay so.
    _ = ctrlc::try_set_handler(move || {
        if IS_PENDING.swap(true, Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
        handle.interrupt();
    });
}

/// Notes that no code is running, so that the next Ctrl-C counts as a first.
pub fn settle() {
    IS_PENDING.store(false, Relaxed);
}
