//! Keeping a scope for the length of a closure, and lending it references meanwhile.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use dlr_core::{Context, Lease};

use crate::host::{Shareable, lent_object};
use crate::{FromScript, Result, ScriptScope, ScriptValue};

impl ScriptScope {
    /// Runs `work` as one entry: no other thread enters the scope meanwhile, one timeout covers it all, and the calls
    /// that it makes into the scope are cheaper.
    pub fn hold<R>(&self, work: impl FnOnce() -> Result<R>) -> Result<R> {
        self.enter(|cx| Ok(call_host(cx, work)))?.unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// Lets scripts read `data` while `work` runs, with no copy. `work` gets the object to pass to them, and runs as in
    /// [`ScriptScope::hold`]. A script that keeps the object gets an exception when it uses it afterwards.
    ///
    /// `data` is a [`HostObject`](crate::HostObject), a `Vec` or a map.
    pub fn lend<T: Shareable, R>(&self, data: &T, work: impl FnOnce(&ScriptValue) -> Result<R>) -> Result<R> {
        let outcome = self.enter(|cx| Lease::shared(data, |lease| call_with_object(cx, lease, false, work)))?;
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// As [`ScriptScope::lend`], and scripts can change `data`.
    pub fn lend_mut<T: Shareable, R>(&self, data: &mut T, work: impl FnOnce(&ScriptValue) -> Result<R>) -> Result<R> {
        let outcome = self.enter(|cx| Lease::exclusive(data, |lease| call_with_object(cx, lease, true, work)))?;
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }
}

/// A panic belongs to the caller, and must not close the scope.
fn call_host<R>(cx: &mut Context, work: impl FnOnce() -> R) -> std::thread::Result<R> {
    cx.call_host(|| catch_unwind(AssertUnwindSafe(work)))
}

fn call_with_object<T: Shareable, R>(
    cx: &mut Context,
    lease: Rc<Lease<T>>,
    is_writable: bool,
    work: impl FnOnce(&ScriptValue) -> R,
) -> dlr_core::Result<std::thread::Result<R>> {
    let object = lent_object(cx, lease, is_writable);
    let object = ScriptValue::from_script(cx, object)?;
    Ok(call_host(cx, || work(&object)))
}
