//! Which of Ruby's exception classes are like which of other languages'.

use dlr_core::FaultKind;
use dlr_core::protocol::ExceptionKind;

use super::receiver::Receiver;
use crate::builtins::exception::{Exception, LIKE_KINDS, class_for_kind, report};
use crate::model::module::inherits;
use crate::prelude::*;

/// The classes that stand for a kind although no fault raises them. They are tried after [`LIKE_KINDS`].
const OTHER_KINDS: &[(ExceptionKind, Builtin)] = &[
    (ExceptionKind::Like(FaultKind::Type), Builtin::FrozenError),
    (ExceptionKind::Like(FaultKind::Io), Builtin::SystemCallError),
    (ExceptionKind::Like(FaultKind::Runtime), Builtin::RuntimeError),
    (ExceptionKind::Exit, Builtin::SystemExit),
    (ExceptionKind::Ordinary, Builtin::StandardError),
    (ExceptionKind::Ordinary, Builtin::ScriptError),
    (ExceptionKind::Exceptional, Builtin::Exception),
];

/// What other languages should take the receiver for, if it is an exception.
pub(super) fn kind(receiver: &mut Receiver) -> Option<Expr> {
    receiver.args[0].value.downcast::<Exception>(receiver.cx)?;
    let like = LIKE_KINDS.iter().map(|&(kind, class)| (ExceptionKind::Like(kind), class));
    let (kind, _) = like.chain(OTHER_KINDS.iter().copied()).find(|&(_, class)| receiver.is_a(class))?;
    Some(Expr::constant(receiver.cx.alloc_internal(kind)))
}

/// Whether the foreign `exception`, which has been raised, is of a kind that `class` stands for.
pub fn is_like(cx: &mut Context, exception: Value, class: Gc<Module>) -> Result<bool> {
    let kind = cx.exception_kind(exception)?.unwrap_or(ExceptionKind::Ordinary);
    let counterpart = match kind {
        ExceptionKind::Like(kind) => class_for_kind(kind),
        ExceptionKind::Ordinary => Builtin::StandardError,
        ExceptionKind::Exit => Builtin::SystemExit,
        ExceptionKind::Exceptional => Builtin::Exception,
    };
    // Some counterparts, such as NotImplementedError, are outside StandardError, but a bare `rescue` takes any error.
    let is_error = matches!(kind, ExceptionKind::Like(_)) && class == Builtin::StandardError.module(cx);
    Ok(is_error || inherits(cx, counterpart.module(cx), class))
}

pub(super) fn advice(cx: &mut Context, args: &[Value]) -> Result<Value> {
    if !is_a(cx, args[0], Builtin::NameError.module(cx)) {
        return Ok(Value::NIL);
    }
    let mut names = report(cx, args[0])?.frames.first().map(|at| at.lambda.variable_names()).unwrap_or_default();
    names.extend(cx.variables().names(cx));
    let variables = Array::collect(cx, names.iter().map(|name| string(cx, name.as_bytes())));
    send(cx, Builtin::DLR.module(cx).into(), "__advice", &[args[0], variables.into()])
}
