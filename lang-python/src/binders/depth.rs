//! `sys.setrecursionlimit`. Calls are not counted, so usually only the size of the stack limits their depth.

use super::native;
use crate::import::loaded_member;
use crate::prelude::*;
use crate::state::state;

const DEFAULT_LIMIT: usize = 1000;

fn limit(cx: &Context) -> usize {
    let chosen = loaded_member(cx, "sys", "_recursion_limit").and_then(Value::as_int);
    chosen.and_then(|limit| limit.try_into().ok()).unwrap_or(DEFAULT_LIMIT)
}

fn too_deep() -> Error {
    FaultKind::Recursion.error("maximum recursion depth exceeded")
}

/// A script that lowers the limit means to be stopped by it, so the calls that are bound meanwhile count frames.
pub(super) fn guard(cx: &Context, call: Expr) -> Expr {
    let check = |cx: &mut Context, _: &[Value]| match limit(cx) {
        limit @ 1..DEFAULT_LIMIT if cx.frames().nth(limit - 1).is_some() => Err(too_deep()),
        _ => Ok(Value::NIL),
    };
    if limit(cx) < DEFAULT_LIMIT { Expr::sequence([native("check_depth", check, []), call]) } else { call }
}

/// Each value passes through the whole of a chain of `yield from`, so a runaway one would take hours to fill the stack.
/// Counting frames is slow, so this looks only now and then.
pub(crate) fn check_delegation(cx: &Context) -> Result<()> {
    const INTERVAL: u32 = 1024;
    let count = &state(cx).delegations;
    count.set((count.get() + 1) % INTERVAL);
    let mut chain = std::iter::once_with(|| cx.frames()).flatten().filter(|frame| frame.lambda().is_resumable());
    if count.get() == 0 && chain.nth(limit(cx)).is_some() { Err(too_deep()) } else { Ok(()) }
}
