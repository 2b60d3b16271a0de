//! The calls that pattern matching makes.

use crate::prelude::*;

/// `[subject]`: its elements, or nil.
pub fn deconstruct(cx: &mut Context, args: &[Value]) -> Result<Value> {
    match try_send(cx, args[0], "deconstruct", &[])? {
        Some(parts) if Array::of(cx, parts).is_none() => Err(type_error(cx, "deconstruct must return Array")),
        parts => Ok(parts.unwrap_or_default()),
    }
}

/// `[subject, keys]`: its members, or nil.
pub fn deconstruct_keys(cx: &mut Context, args: &[Value]) -> Result<Value> {
    match try_send(cx, args[0], "deconstruct_keys", &args[1..])? {
        Some(parts) if !is_a(cx, parts, Builtin::Hash.module(cx)) => {
            Err(type_error(cx, "deconstruct_keys must return Hash"))
        }
        parts => Ok(parts.unwrap_or_default()),
    }
}

/// `[subject]`
pub fn no_match(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let shown = to_s(cx, args[0])?;
    Err(Builtin::NoMatchingPatternError.error(cx, shown.to_string_lossy(cx)))
}
