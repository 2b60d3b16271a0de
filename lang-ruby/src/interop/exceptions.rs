//! Which of Ruby's classes rescue another language's exception.

use dlr_core::protocol::Message;
use dlr_core::{Fault, FaultKind};

use super::foreign::Ask;
use crate::builtins::exception::{LIKE_KINDS, class_for_kind};
use crate::model::module::inherits;
use crate::prelude::*;

/// Whether the foreign `exception` is of a kind that `class` stands for.
pub fn is_like(cx: &mut Context, exception: Value, class: Gc<Module>) -> Result<bool> {
    let counterpart = counterpart(cx, exception)?.module(cx);
    Ok(inherits(cx, counterpart, class))
}

/// The owner shows its class for each kind of fault by making an exception of it.
fn counterpart(cx: &mut Context, exception: Value) -> Result<Builtin> {
    let owner = cx.runtime().language(exception.owner(cx)).clone();
    let general = owner.exception_for(cx, Fault::new(FaultKind::Runtime, ""))?.shape().class(cx);
    for &(kind, like) in LIKE_KINDS {
        let class = owner.exception_for(cx, Fault::new(kind, ""))?.shape().class(cx);
        if class != general && cx.dispatch(&Ask(Message::IsInstance), &[class, exception])?.is_truthy() {
            return Ok(like);
        }
    }
    let report = owner.report(cx, exception)?;
    Ok(match (report.exit_status, report.fault) {
        (Some(_), _) => Builtin::SystemExit,
        (_, Some(fault)) => class_for_kind(fault.kind),
        _ => Builtin::StandardError,
    })
}
