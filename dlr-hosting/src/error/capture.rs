//! Errors crossing between the machine and the host, in both directions.

use std::sync::Arc;

use dlr_core::protocol::{ExceptionKind, Message};
use dlr_core::{
    Context, Deadlock, Error, ErrorReport, Fault, FaultKind, LanguageId, List, Shape, Stop, SyntaxError, Text, Value,
};

use super::{Details, ErrorKind, ScriptError};
use crate::convert::ConversionError;
use crate::scope::HostState;

/// How many of the exceptions that led to one are kept with it.
const MAX_CAUSES: usize = 8;

impl ScriptError {
    /// Describes `error`, which may run script code.
    #[cold]
    pub(crate) fn capture(cx: &mut Context, error: Error) -> Self {
        let thrown = |cx: &Context, value| Some((HostState::of(cx).scope.clone(), cx.root(value)));
        Self(Arc::new(match error {
            Error::Raise(exception) => match describe_with_causes(cx, exception) {
                Ok(details) => Details { thrown: thrown(cx, exception), ..details },
                Err(stop) => return Self::capture(cx, Error::Stop(stop)),
            },
            Error::Fault(fault) => Details::from(*fault),
            Error::Leave(escape) => {
                let details = Details::new(ErrorKind::Jump, "a script's jump is passing through the host");
                Details { thrown: thrown(cx, escape.into()), ..details }
            }
            Error::Stop(stop) => {
                Details { frames: cx.stop_locations().iter().map(Into::into).collect(), ..stop.into() }
            }
        }))
    }

    /// Describes why a scope could not be entered, or was abandoned.
    #[cold]
    pub(crate) fn of_failed_entry(error: Error) -> Self {
        Self(Arc::new(match error {
            Error::Fault(fault) => Details::from(*fault),
            Error::Stop(stop) => stop.into(),
            Error::Raise(_) | Error::Leave(_) => Stop::Internal.into(),
        }))
    }
}

/// The answer to a question about an exception. Failing to give one must not hide the exception itself.
fn inquire(cx: &mut Context, message: Message, exception: Value) -> Result<Value, Stop> {
    match cx.ask(LanguageId::CORE, message, &[exception]) {
        Err(Error::Stop(stop)) => Err(stop),
        answer => Ok(answer.ok().flatten().unwrap_or_default()),
    }
}

fn describe_with_causes(cx: &mut Context, exception: Value) -> Result<Details, Stop> {
    let mut details = describe(cx, exception)?;
    let (seen, mut latest) = (List::new(cx, Shape::LIST, &[exception]), exception);
    while details.earlier.len() < MAX_CAUSES {
        latest = inquire(cx, Message::Cause, latest)?;
        if !latest.is_object() || seen.items(cx).contains(&latest) {
            break;
        }
        seen.push(cx, latest);
        details.earlier.push(describe(cx, latest)?);
    }
    Ok(details)
}

fn describe(cx: &mut Context, exception: Value) -> Result<Details, Stop> {
    let report = match cx.runtime().language(exception.owner(cx)).clone().report(cx, exception) {
        Ok(report) => report,
        Err(Error::Stop(stop)) => return Err(stop),
        Err(_) => {
            let message = "describing the exception raised another".into();
            ErrorReport { type_name: "Error".into(), message, ..ErrorReport::default() }
        }
    };
    let ErrorReport { type_name, message, frames, exit_status, fault } = report;
    let host_calls = super::passage::host_calls(cx, exception, &frames);
    let (frames, cause) = (frames.iter().map(Into::into).collect(), fault.and_then(|fault| fault.source));
    let kind = match cause.as_deref() {
        _ if exit_status.is_some() => ErrorKind::Exit,
        Some(cause) if is_deadlock(cause) => ErrorKind::Deadlock,
        _ => ErrorKind::Exception,
    };
    let fault_kind =
        if let Ok(Some(ExceptionKind::Like(kind))) = cx.exception_kind(exception) { Some(kind) } else { None };
    let advice = inquire(cx, Message::Advice, exception)?.downcast::<Text>(cx).map(|it| it.to_string_lossy(cx).into());
    Ok(Details { type_name, frames, host_calls, exit_status, advice, cause, fault_kind, ..Details::new(kind, message) })
}

fn is_deadlock(cause: &(dyn std::error::Error + Send + Sync + 'static)) -> bool {
    cause.is::<Deadlock>() || cause.downcast_ref::<ScriptError>().is_some_and(|it| it.kind() == ErrorKind::Deadlock)
}

impl From<Stop> for Details {
    fn from(stop: Stop) -> Self {
        let kind = match stop {
            Stop::Timeout => ErrorKind::Timeout,
            Stop::Interrupted => ErrorKind::Interrupted,
            Stop::MemoryLimit => ErrorKind::MemoryLimit,
            Stop::Internal => ErrorKind::Internal,
            Stop::Unavailable => ErrorKind::Closed,
        };
        Self::new(kind, stop.to_string())
    }
}

/// A fault that no script frame has made an exception of.
impl From<Fault> for Details {
    fn from(fault: Fault) -> Self {
        let Fault { kind, message, source } = fault;
        let details = match source.as_deref() {
            Some(cause) if let Some(error) = cause.downcast_ref::<SyntaxError>() => error.into(),
            Some(cause) if cause.is::<ConversionError>() => Self::new(ErrorKind::Conversion, message),
            Some(cause) if is_deadlock(cause) => Self::new(ErrorKind::Deadlock, message),
            Some(cause) if cause.is::<std::io::Error>() => Self { cause: source, ..Self::new(ErrorKind::Io, message) },
            _ => {
                Self { type_name: format!("{kind:?}Error"), cause: source, ..Self::new(ErrorKind::Exception, message) }
            }
        };
        Self { fault_kind: Some(kind), ..details }
    }
}

/// What a script sees of an error that a host function returned.
#[cold]
pub(crate) fn raise(cx: &Context, error: Box<dyn std::error::Error + Send + Sync>) -> Error {
    let script_error = error.downcast_ref::<ScriptError>();
    // The exception may have started here, and have passed through other scopes since.
    let passed = std::iter::successors(script_error, |error| error.downcast_ref::<ScriptError>());
    let mut thrown = passed.filter_map(|error| error.0.thrown.as_ref());
    if let Some((_, root)) = thrown.find(|(scope, _)| scope.0.ptr_eq(&HostState::of(cx).scope.0)) {
        return root.value().downcast(cx).map_or(Error::Raise(root.value()), Error::Leave);
    }
    let (kind, message) = match script_error.map(|error| &error.0) {
        Some(details) if let Some(kind) = details.fault_kind => (kind, details.message.clone()),
        _ if let Some(error) = error.downcast_ref::<std::io::Error>() => (FaultKind::of_io(error), error.to_string()),
        _ => (FaultKind::Runtime, error.to_string()),
    };
    match error.downcast::<Fault>() {
        Ok(fault) => Error::Fault(fault),
        Err(error) => Fault { kind, message, source: Some(error.into()) }.into(),
    }
}
