//! Stopping an async entry while it waits.

use std::sync::OnceLock;
use std::task::Waker;

use dlr_core::Stop;
use parking_lot::Mutex;

#[derive(Default)]
pub(crate) struct Alarm {
    reason: OnceLock<Stop>,
    waker: Mutex<Option<Waker>>,
}

impl Alarm {
    /// The first reason is the one that counts.
    pub fn ring(&self, reason: Stop) {
        _ = self.reason.set(reason);
        let waker = self.waker.lock().take();
        waker.into_iter().for_each(Waker::wake);
    }

    /// Why it has rung. If it has not, it will wake `waker` when it does.
    pub fn check(&self, waker: &Waker) -> Option<Stop> {
        *self.waker.lock() = Some(waker.clone());
        self.reason.get().copied()
    }
}
