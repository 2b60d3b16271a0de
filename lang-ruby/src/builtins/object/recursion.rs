//! Noticing that `inspect`, `==` or `hash` has come back to an object that it is already working on.

use crate::prelude::*;

/// Runs `work`, unless it is already running for this `key`.
pub fn unless_recursive<T>(
    cx: &mut Context,
    key: [Value; 3],
    work: impl FnOnce(&mut Context) -> Result<T>,
) -> Result<Option<T>> {
    cx.poll()?;
    let globals = state(cx).globals(cx);
    let active = globals.value_of(cx, "active recursions").and_then(|list| list.downcast::<List>(cx));
    let active = active.unwrap_or_else(|| {
        let list = List::new(cx, Shape::LIST, &[]);
        globals.set(cx, "active recursions", list.into());
        list
    });
    if active.items(cx).as_chunks().0.contains(&key) {
        return Ok(None);
    }
    let depth = active.len(cx);
    active.splice(cx, depth..depth, &key);
    let result = work(cx);
    active.truncate(cx, depth);
    result.map(Some)
}
