//! The warning for a coroutine that is never awaited.
//!
//! Most are awaited as soon as they are made. So the newest is only remembered, and gets a finaliser if it has still
//! not started when the next is made.

use std::cell::Cell;

use dlr_core::ResumeState;

use super::{Generator, asynchronous};
use crate::import::call_library;
use crate::objects::descriptor::set_member;
use crate::objects::{function, object};
use crate::prelude::*;
use crate::state::state;

/// How many calls a new coroutine records as its `cr_origin`.
pub fn origin_depth(cx: &Context) -> &Cell<usize> {
    &state(cx).origin_depth
}

fn is_unstarted(cx: &Context, awaitable: Value) -> bool {
    match awaitable.downcast::<dlr_core::Closure>(cx) {
        Some(coroutine) => coroutine.resume_state(cx) == Some(ResumeState::Created),
        None => asynchronous::unstarted_step(cx, awaitable).is_some(),
    }
}

/// `[awaitable]`: a new coroutine, or a step of an asynchronous generator.
pub(crate) fn watch(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let_go(cx);
    state(cx).newest_awaitable.set(args[0]);
    if origin_depth(cx).get() > 0 {
        let describe = |call: dlr_core::Location| {
            new_tuple(
                cx,
                &[new_str(cx, call.source_name()), Value::int(call.line.into()), new_str(cx, call.lambda.name())],
            )
        };
        let origin = new_tuple(cx, &cx.backtrace().take(origin_depth(cx).get()).map(describe).collect::<Vec<_>>());
        set_member(cx, args[0], "origin", origin);
    }
    Ok(args[0])
}

/// Leaves the newest to the collector.
pub fn let_go(cx: &mut Context) {
    let newest = state(cx).newest_awaitable.take();
    if is_unstarted(cx, newest) {
        cx.on_unreachable(newest, object::ALSO_AT_EXIT, warn);
    }
}

fn warn(cx: &mut Context, awaitable: Value, _: Value) -> Result<()> {
    if !is_unstarted(cx, awaitable) {
        return Ok(());
    }
    let name = |cx: &Context, owner| Generator::from_value(cx, owner).map(|owner| function::qualname(cx, owner.0));
    let message = match asynchronous::unstarted_step(cx, awaitable) {
        Some((method, generator)) => format!("coroutine method '{method}' of '{}'", name(cx, generator)?),
        None => format!("coroutine '{}'", name(cx, awaitable)?),
    };
    let message = new_str(cx, &format!("{message} was never awaited"));
    let outcome = call_library(cx, "_warnings", "_warn_unawaited", &[awaitable, message]);
    object::ignore_error(cx, outcome, "while finalizing coroutine", awaitable)
}
