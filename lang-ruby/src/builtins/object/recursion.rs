//! Noticing that `inspect`, `==` or `hash` has come back to an object that it is already working on.

use crate::prelude::*;

/// Runs `work`, unless it is already running for this `key`, whose values the caller keeps alive.
pub fn unless_recursive<T>(
    cx: &mut Context,
    key: [Value; 3],
    work: impl FnOnce(&mut Context) -> Result<T>,
) -> Result<Option<T>> {
    cx.poll()?;
    if !state(cx).active_recursions.borrow_mut().insert(key) {
        return Ok(None);
    }
    let result = work(cx);
    state(cx).active_recursions.borrow_mut().remove(&key);
    result.map(Some)
}
