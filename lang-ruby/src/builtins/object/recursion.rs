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

/// Runs `switch`, which goes to another fiber or thread. What this one is working on is no recursion for that one.
#[inline]
pub fn set_aside<T>(cx: &mut Context, switch: impl FnOnce(&mut Context) -> T) -> T {
    let is_working = !state(cx).active_recursions.borrow().is_empty();
    let active = is_working.then(|| state(cx).active_recursions.take());
    let has_hash_recursed = state(cx).has_hash_recursed.take();
    let outcome = switch(cx);
    if let Some(active) = active {
        *state(cx).active_recursions.borrow_mut() = active;
    }
    state(cx).has_hash_recursed.set(has_hash_recursed);
    outcome
}

/// The hash that `work` computes for `object`. All that contain themselves get one hash, however far they are unrolled.
pub fn hash_once(cx: &mut Context, object: Value, work: impl FnOnce(&mut Context) -> Result<i64>) -> Result<i64> {
    let is_outermost = state(cx).has_hash_recursed.get().is_none();
    if is_outermost {
        state(cx).has_hash_recursed.set(Some(false));
    }
    let hash = unless_recursive(cx, [Value::NIL, object, Value::NIL], work);
    let has_recursed = matches!(hash, Ok(None)) || state(cx).has_hash_recursed.get() == Some(true);
    state(cx).has_hash_recursed.set((!is_outermost).then_some(has_recursed));
    Ok(hash?.filter(|_| !has_recursed).unwrap_or_default())
}
