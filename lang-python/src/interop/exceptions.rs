//! Which of Python's exception classes are like which of other languages'.

use dlr_core::protocol::{CallShape, ExceptionKind, Message};

use super::ask;
use super::foreign::helper;
use crate::objects::class::is_foreign;
use crate::objects::exception::{self, Exception};
use crate::prelude::*;

/// Each comes before any whose class is a base of its own.
const KINDS: [ExceptionKind; 17] = {
    use ExceptionKind::{Exceptional, Exit, Like, Ordinary};
    use FaultKind::*;
    [
        Like(Type),
        Like(Value),
        Like(Index),
        Like(Key),
        Like(Member),
        Like(ZeroDivision),
        Like(Overflow),
        Like(Recursion),
        Like(Memory),
        Like(Syntax),
        Like(Permission),
        Like(Io),
        Like(NotImplemented),
        Like(Runtime),
        Ordinary,
        Exit,
        Exceptional,
    ]
};

fn counterpart(kind: ExceptionKind) -> &'static TypeDef {
    match kind {
        ExceptionKind::Like(kind) => errors::for_fault(kind),
        ExceptionKind::Ordinary => &errors::EXCEPTION,
        ExceptionKind::Exit => &errors::SYSTEM_EXIT,
        ExceptionKind::Exceptional => &errors::BASE_EXCEPTION,
    }
}

/// What other languages should take instances of `class` for, if they are exceptions.
pub(super) fn kind(cx: &mut Context, rule: &mut RuleBuilder, class: Gc<Type>) -> Option<Expr> {
    class.assume_hierarchy(cx, rule);
    let kind = KINDS.into_iter().find(|&kind| class.extends(cx, counterpart(kind)))?;
    Some(Expr::constant(cx.alloc_internal(kind)))
}

/// The built-in class of a like kind, if `value` is a foreign exception.
pub(super) fn like_class(cx: &mut Context, value: Value) -> Result<Option<&'static TypeDef>> {
    Ok(if is_foreign(cx, value) { cx.exception_kind(value)?.map(counterpart) } else { None })
}

/// The class that `except` goes by.
pub(crate) fn exception_class(cx: &mut Context, exception: Value) -> Result<Gc<Type>> {
    if !is_foreign(cx, exception) {
        return Ok(class_of(cx, exception));
    }
    Ok(like_class(cx, exception)?.unwrap_or(&errors::EXCEPTION).class(cx))
}

/// The exception that `raise` makes of the foreign `value`: itself, or an instance if it is a class.
pub(crate) fn to_raise(cx: &mut Context, value: Value) -> Result<Option<Value>> {
    let exception = ask(cx, Message::CreateInstance(CallShape::default()), &[value])?.unwrap_or(value);
    Ok(cx.exception_kind(exception)?.map(|_| exception))
}

pub(super) fn cause(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let Exception { cause, context, suppresses_context, .. } = *Gc::<Exception>::from_value(cx, args[0])?.get(cx);
    Ok(if cause.is_nil() && !suppresses_context { context } else { cause })
}

pub(super) fn advice(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let is_about_a_name = [&errors::NAME_ERROR, &errors::ATTRIBUTE_ERROR].iter().any(|it| it.has_instance(cx, args[0]));
    let mut has = |name| ops::try_get_attr(cx, args[0], name).map(|found| found.is_some());
    if !(is_about_a_name || has("__notes__")? || has("exceptions")?) {
        return Ok(Value::NIL);
    }
    let mut names = cx.variables().names(cx);
    if errors::NAME_ERROR.has_instance(cx, args[0]) {
        names.extend(
            exception::report(cx, args[0])?.frames.first().into_iter().flat_map(|at| at.lambda.variable_names()),
        );
    }
    let variables = List::from_fn(cx, crate::objects::list::LIST.shape(cx), names.len(), |at| new_str(cx, &names[at]));
    helper(cx, "advice", &[args[0], variables.into()])
}
