//! Exceptions.

pub mod classes;
mod details;
mod methods;

use dlr_core::platform::Stream;
use dlr_core::{ErrorReport, Fault, SyntaxError};

use super::descriptor::set_member;

use crate::prelude::*;

#[derive(Trace)]
pub struct Exception {
    pub args: Gc<List>,
    pub cause: Value,
    pub context: Value,
    pub traceback: Value,
    pub suppresses_context: bool,
    /// It is an object of its own, so that an exception has nothing to drop.
    fault: Option<Gc<KeptFault>>,
}

#[derive(Trace)]
struct KeptFault(#[trace(skip)] Fault);

impl Exception {
    pub(crate) fn new(cx: &Context, args: &[Value], context: Value) -> Self {
        let args = List::new(cx, super::tuple::TUPLE.shape(cx), args);
        Self { args, cause: Value::NIL, context, traceback: Value::NIL, suppresses_context: false, fault: None }
    }
}

impl TypeDef {
    /// An exception of this class that is about to be raised.
    pub fn exception(&'static self, cx: &Context, args: &[Value]) -> Value {
        self.alloc(cx, Exception::new(cx, args, cx.handled_exception()))
    }

    /// An error of this class.
    #[cold]
    pub fn error(&'static self, cx: &Context, message: impl AsRef<str>) -> Error {
        Error::Raise(self.exception(cx, &[new_str(cx, message.as_ref())]))
    }
}

macro_rules! faults {
    ($($(#[$doc:meta])* $name:ident $kind:ident)*) => {$(
        $(#[$doc])*
        #[cold]
        pub fn $name(message: impl Into<String>) -> Error {
            FaultKind::$kind.error(message)
        }
    )*};
}
faults! {
    /// A `TypeError`.
    type_error Type
    /// A `ValueError`.
    value_error Value
    /// An `IndexError`.
    index_error Index
    /// An `OverflowError`.
    overflow_error Overflow
    /// A `RuntimeError`.
    runtime_error Runtime
}

/// A `KeyError`.
pub fn key_error(cx: &Context, key: Value) -> Error {
    Error::Raise(errors::KEY_ERROR.exception(cx, &[key]))
}

/// The error for what CPython does and dlr does not.
pub fn unsupported(what: &str) -> Error {
    FaultKind::NotImplemented.error(format!("{what} is not supported yet"))
}

/// Makes the exception being handled the context of `raised`, without closing a cycle.
pub(crate) fn chain(cx: &mut Context, raised: Value) {
    let handled = cx.handled_exception();
    let Some(exception) = raised.downcast::<Exception>(cx).filter(|_| !handled.is_nil() && handled != raised) else {
        return;
    };
    let mut seen = dlr_core::FastSet::default();
    // One that has never been raised is not in the chain, which in a runaway recursion is very long.
    let mut link = handled.downcast::<Exception>(cx).filter(|_| !exception.get(cx).traceback.is_nil());
    while let Some(older) = link.filter(|&older| seen.insert(older)) {
        if older.get(cx).context == raised {
            older.get_mut(cx).context = Value::NIL;
        }
        link = older.get(cx).context.downcast(cx);
    }
    exception.get_mut(cx).context = handled;
}

pub(crate) fn syntax_class(error: &SyntaxError) -> &'static TypeDef {
    match &error.message {
        message if message.contains("tabs and spaces") => &errors::TAB_ERROR,
        message if message.contains("indent") => &errors::INDENTATION_ERROR,
        _ => &errors::SYNTAX_ERROR,
    }
}
pub(crate) fn from_fault(cx: &mut Context, fault: Fault) -> Value {
    let io = fault.source.as_deref().and_then(|source| source.downcast_ref::<std::io::Error>());
    let syntax = fault.source.as_deref().and_then(|source| source.downcast_ref::<SyntaxError>());
    let class = syntax.map(syntax_class).or(io.map(classes::for_io)).unwrap_or_else(|| classes::for_fault(fault.kind));
    let message = match (fault.kind, syntax) {
        (FaultKind::Recursion, _) => "maximum recursion depth exceeded",
        (_, Some(error)) => &error.message,
        _ => fault.message.split(" (os error ").next().unwrap_or_default(),
    };
    let (message, number) = (new_str(cx, message), io.map(dlr_core::platform::error_number).map(Value::from));
    let args: Vec<Value> = number.into_iter().chain([message]).collect();
    let exception = cx.alloc(
        class.shape(cx),
        Exception {
            fault: Some(cx.alloc_internal(KeptFault(fault.clone()))),
            ..Exception::new(cx, &args, cx.handled_exception())
        },
    );
    let members = match (syntax, number) {
        (Some(error), _) => {
            let (line, column) = (Value::int(error.line.into()), Value::int(error.column.into()));
            vec![("msg", message), ("filename", new_str(cx, &error.source_name)), ("lineno", line), ("offset", column)]
        }
        _ if class.is(&errors::SYNTAX_ERROR) => vec![("msg", message)],
        (_, Some(number)) => vec![("errno", number), ("strerror", message)],
        _ => Vec::new(),
    };
    members.into_iter().for_each(|(name, value)| set_member(cx, exception.into(), name, value));
    exception.into()
}

pub(crate) fn report(cx: &mut Context, value: Value) -> Result<ErrorReport> {
    let exception: Gc<Exception> = FromValue::from_value(cx, value)?;
    let text = ops::to_str(cx, value);
    let message = ops::unless(cx, text, &errors::BASE_EXCEPTION)?
        .map_or("<exception str() failed>", |text| text.get(cx))
        .to_owned();
    let entries = super::traceback::entries(cx, exception.get(cx).traceback);
    let mut frames: Vec<_> = entries.map(|entry| entry.get(cx).location(cx)).collect();
    frames.reverse();
    let exit_status =
        errors::SYSTEM_EXIT.has_instance(cx, value).then(|| exit_status(cx, value, &message)).transpose()?;
    let type_name = class_of(cx, value).full_name(cx).trim_start_matches("__main__.").to_owned();
    Ok(ErrorReport {
        type_name,
        message,
        frames,
        exit_status,
        fault: exception.get(cx).fault.map(|fault| fault.get(cx).0.clone()),
    })
}

fn exit_status(cx: &mut Context, exception: Value, message: &str) -> Result<i32> {
    let code = ops::get_attr(cx, exception, "code")?;
    match Int::of(cx, code) {
        Some(status) => Ok(status.0.as_int().map_or(-1, |status| status as i32)),
        None if code.is_nil() => Ok(0),
        None => cx.write_output(Stream::Error, format!("{message}\n").as_bytes()).map(|()| 1),
    }
}
