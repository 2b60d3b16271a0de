//! Errors. `catch` takes those of every language, and theirs take these.

use dlr_core::protocol::ExceptionKind;
use dlr_core::{Context, ErrorReport, Fault, FaultKind, Gc, Location, Result, Trace, Value};

use super::values::{World, display, new_text};

/// Sprig's exception. Scripts see its `message`, and the `value` that was thrown.
#[derive(Trace)]
pub struct Failure {
    #[trace(skip)]
    pub fault: Fault,
    frames: Vec<Location>,
}

pub fn new_failure(cx: &mut Context, fault: Fault) -> Value {
    let message = new_text(cx, &fault.message);
    let failure = cx.alloc(World::of(cx).failure, Failure { fault, frames: Vec::new() }).value();
    failure.set_property(cx, "message", message);
    failure
}

/// What `throw` raises: an exception of any language as it is, and anything else in a failure.
pub fn to_exception(cx: &mut Context, args: &[Value]) -> Result<Value> {
    if cx.exception_kind(args[0])?.is_some() {
        return Ok(args[0]);
    }
    let message = display(cx, args[0])?;
    let failure = new_failure(cx, Fault::new(FaultKind::Runtime, message));
    failure.set_property(cx, "value", args[0]);
    Ok(failure)
}

fn as_failure(cx: &Context, exception: Value) -> Gc<Failure> {
    exception.downcast(cx).expect("Sprig raises nothing else of its own")
}

/// This is how `except ZeroDivisionError` in Python takes a division by zero in Sprig.
pub fn kind(cx: &Context, args: &[Value]) -> Result<Value> {
    Ok(cx.alloc_internal(ExceptionKind::Like(as_failure(cx, args[0]).get(cx).fault.kind)).into())
}

pub fn record_frame(cx: &mut Context, exception: Value, location: Location) {
    if let Some(failure) = exception.downcast::<Failure>(cx) {
        failure.get_mut(cx).frames.push(location);
    }
}

pub fn report(cx: &Context, exception: Value) -> ErrorReport {
    let Failure { fault, frames } = as_failure(cx, exception).get(cx);
    let (message, frames, fault) = (fault.message.clone(), frames.clone(), Some(fault.clone()));
    ErrorReport { type_name: "Error".into(), message, frames, fault, ..ErrorReport::default() }
}
