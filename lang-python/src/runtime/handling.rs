//! Raising and handling exceptions.

use crate::import::call_library;
use crate::interop::exception_class;
use crate::objects::Tuple;
use crate::objects::class::is_foreign;
use crate::objects::exception::{self, Exception};
use crate::prelude::*;

/// The exception that a bare `raise` raises.
pub fn active(cx: &mut Context, _: &[Value]) -> Result<Value> {
    Some(cx.handled_exception())
        .filter(|it| !it.is_nil())
        .ok_or_else(|| runtime_error("No active exception to reraise"))
}

/// An exception from an exception or its class.
pub fn instance(cx: &mut Context, value: Value, complaint: &str) -> Result<Value> {
    let is_class = value.downcast::<Type>(cx).is_some_and(|class| class.extends(cx, &errors::BASE_EXCEPTION));
    let exception = if is_class { ops::call(cx, value, &[])? } else { value };
    if is_foreign(cx, exception) {
        return crate::interop::to_raise(cx, exception)?.ok_or_else(|| type_error(complaint));
    }
    match exception.is::<Exception>(cx) {
        true => Ok(exception),
        false if is_class => {
            let (class, actual) =
                (ops::repr(cx, value)?, ops::repr(cx, crate::prelude::class_of(cx, exception).into())?);
            Err(type_error(format!(
                "calling {} should have returned an instance of BaseException, not {}",
                class.get(cx),
                actual.get(cx)
            )))
        }
        false => Err(type_error(complaint)),
    }
}

/// `[exception]` or `[exception, cause]`.
pub fn prepare_raise(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let raised = instance(cx, args[0], "exceptions must derive from BaseException")?;
    if let Some((&cause, exception)) = args.get(1).zip(raised.downcast::<Exception>(cx)) {
        let cause = if cause.is_nil() {
            cause
        } else {
            instance(cx, cause, "exception causes must derive from BaseException")?
        };
        let exception = exception.get_mut(cx);
        (exception.cause, exception.suppresses_context) = (cause, true);
    }
    exception::chain(cx, raised);
    Ok(raised)
}

/// `[]` or `[message]`.
pub fn assertion_error(cx: &mut Context, args: &[Value]) -> Result<Value> {
    Ok(errors::ASSERTION_ERROR.exception(cx, args))
}

/// `[exception]`: makes it the one being handled, unless it is nil, and yields the one before.
pub fn enter(cx: &mut Context, args: &[Value]) -> Result<Value> {
    Ok(if args[0].is_nil() { cx.handled_exception() } else { cx.replace_handled_exception(args[0]) })
}

/// `[exception, class or tuple]`.
pub fn matches(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let classes = Tuple::of(cx, args[1]).map(|tuple| tuple.0);
    let mut is_match = false;
    for index in 0..classes.map_or(1, |classes| classes.len(cx)) {
        let wanted = classes.map_or(args[1], |classes| classes.items(cx)[index]);
        is_match |= match wanted.downcast::<Type>(cx) {
            Some(wanted) if wanted.extends(cx, &errors::BASE_EXCEPTION) => {
                exception_class(cx, args[0])?.is_subclass(cx, wanted)
            }
            _ if is_foreign(cx, wanted) => ops::is_instance(cx, args[0], wanted)?,
            _ => return Err(type_error("catching classes that do not inherit from BaseException is not allowed")),
        };
    }
    Ok(is_match.into())
}

/// `[exception]`.
pub fn class_of(cx: &mut Context, args: &[Value]) -> Result<Value> {
    ops::reported_class(cx, args[0])
}

/// `[exception]`.
pub fn traceback_of(cx: &mut Context, args: &[Value]) -> Result<Value> {
    Ok(args[0].downcast::<Exception>(cx).map_or(Value::NIL, |exception| exception.get(cx).traceback))
}

pub fn context_name(is_exit: bool, is_async: bool) -> &'static str {
    [["__enter__", "__exit__"], ["__aenter__", "__aexit__"]][usize::from(is_async)][usize::from(is_exit)]
}

/// One of the two methods of a context manager, bound.
pub fn context_method(cx: &mut Context, manager: Value, is_exit: bool, is_async: bool) -> Result<Value> {
    let name = context_name(is_exit, is_async);
    let class = crate::prelude::class_of(cx, manager);
    let Some(attribute) = class.find(cx, name) else {
        let (other, statement) =
            if is_async { (["__enter__", "__exit__"], "with") } else { (["__aenter__", "__aexit__"], "async with") };
        let (kind, other_kind) = if is_async { ("asynchronous ", "") } else { ("", "asynchronous ") };
        let hint = other.iter().all(|name| class.find(cx, name).is_some()).then(|| {
            format!(" but it supports the {other_kind}context manager protocol. Did you mean to use '{statement}'?")
        });
        let (class, hint) = (class.full_name(cx), hint.unwrap_or_default());
        let class = class.trim_start_matches("__main__.");
        return Err(type_error(format!(
            "'{class}' object does not support the {kind}context manager protocol (missed {name} method){hint}"
        )));
    };
    Ok(ops::call_special(cx, "__get__", &[attribute, manager, class.into()])?.unwrap_or(attribute))
}

/// `[exception]`: the state of an `except*` statement.
pub fn begin_split(cx: &mut Context, args: &[Value]) -> Result<Value> {
    call_library(cx, "_exceptiongroup", "Split", args)
}

/// `[state, class]`: the part that a clause handles, or nil.
pub fn take_part(cx: &mut Context, args: &[Value]) -> Result<Value> {
    ops::call_method(cx, args[0], "take", &args[1..])
}

/// `[state, part, raised]`.
pub fn gather(cx: &mut Context, args: &[Value]) -> Result<Value> {
    ops::call_method(cx, args[0], "gather", &args[1..])
}

/// `[state]`: what is left to raise, or nil.
pub fn end_split(cx: &mut Context, args: &[Value]) -> Result<Value> {
    ops::call_method(cx, args[0], "finish", &[])
}
