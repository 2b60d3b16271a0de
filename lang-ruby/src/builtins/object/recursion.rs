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
