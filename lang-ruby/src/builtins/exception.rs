//! Exception, and its dealings with faults and the host.

use dlr_core::protocol::CallShape;
use dlr_core::{ErrorReport, Fault, FaultKind, FrameMark, Location, Native, Trace};

use super::backtrace;
use crate::binders::calls::{Access, Call, bind_named};
use crate::model::lookup::Search;
use crate::model::module::{class_name, inherits, instance_shape};
use crate::prelude::*;

#[derive(Clone, Default, Trace)]
pub struct Exception {
    message: Value,
    /// Set when it is first raised.
    cause: Option<Value>,
    /// What `set_backtrace` or the first `backtrace` made.
    backtrace: Value,
    marks: Option<Vec<FrameMark>>,
    #[trace(skip)]
    fault: Option<Box<Fault>>,
}

impl Exception {
    pub fn new(cx: &Context, class: Builtin, message: &str) -> Gc<Self> {
        Self::of_class(cx, class.module(cx), message)
    }

    pub fn of_class(cx: &Context, class: Gc<Module>, message: &str) -> Gc<Self> {
        let (message, cause) = (string(cx, message).into(), Some(cx.handled_exception()));
        cx.alloc(instance_shape(cx, class), Self { message, cause, ..Self::default() })
    }

    fn locations(&self, cx: &Context) -> Option<Vec<Location>> {
        Some(self.marks.as_ref()?.iter().map(|mark| mark.location(cx)).collect())
    }
}

/// The classes that stand for each kind of fault. The first of a kind is the one that is raised for it.
pub const LIKE_KINDS: &[(FaultKind, Builtin)] = &[
    (FaultKind::Type, Builtin::TypeError),
    (FaultKind::Value, Builtin::ArgumentError),
    (FaultKind::Arguments, Builtin::ArgumentError),
    (FaultKind::Key, Builtin::KeyError),
    (FaultKind::Index, Builtin::IndexError),
    (FaultKind::Member, Builtin::NoMethodError),
    (FaultKind::ZeroDivision, Builtin::ZeroDivisionError),
    (FaultKind::Overflow, Builtin::RangeError),
    (FaultKind::Recursion, Builtin::SystemStackError),
    (FaultKind::Memory, Builtin::NoMemoryError),
    (FaultKind::Syntax, Builtin::SyntaxError),
    (FaultKind::Io, Builtin::IOError),
    (FaultKind::Permission, Builtin::EACCES),
    (FaultKind::NotImplemented, Builtin::NotImplementedError),
];

pub fn class_for_kind(kind: FaultKind) -> Builtin {
    LIKE_KINDS.iter().find(|(known, _)| *known == kind).map_or(Builtin::RuntimeError, |&(_, class)| class)
}

pub fn from_fault(cx: &mut Context, fault: Fault) -> Gc<Exception> {
    let system = fault.source.as_ref().and_then(|source| source.downcast_ref::<std::io::Error>());
    let exception = match system.and_then(|error| super::io::errno::exception(cx, error, "")) {
        Some(exception) => exception,
        None => Exception::new(cx, class_for_kind(fault.kind), &fault.message),
    };
    exception.get_mut(cx).fault = Some(fault.into());
    exception
}

pub fn capture_backtrace(cx: &mut Context, exception: Gc<Exception>) {
    if exception.get(cx).marks.is_none() && exception.get(cx).backtrace.is_nil() {
        let marks: Vec<_> = backtrace::marks(cx).collect();
        cx.account(size_of_val(&*marks));
        exception.get_mut(cx).marks = Some(marks);
    }
}

/// `Kernel#raise`. Its usual forms need no frame, which would only have to be recorded and left again.
pub fn raise(cx: &mut Context, rule: &mut RuleBuilder, shape: &CallShape, args: &[Operand]) -> Result<Expr> {
    if let [_, source, message @ ..] = args
        && *shape == CallShape::positional(args.len() - 1)
        && message.len() <= 1
    {
        rule.require_shape(source);
        let make = |class: Expr, details: &[Operand]| {
            Expr::dynamic(Call::private("__new", details.len()), std::iter::once(class).chain(Operand::exprs(details)))
        };
        let class =
            source.value.downcast::<Module>(cx).filter(|&class| inherits(cx, class, Builtin::Exception.module(cx)));
        let mut is_built_in =
            |cx: &mut Context, name| Search(Some(rule)).is_overridden(cx, source.value, name).map(|is| !is);
        let made = match message {
            [] if Str::of(cx, source.value).is_some() => {
                Some(make(Expr::constant(Builtin::RuntimeError.module(cx)), &args[1..]))
            }
            [] if source.value.is::<Exception>(cx) && is_built_in(cx, "exception")? => Some(source.expr.clone()),
            _ if class.is_some() && is_built_in(cx, "exception")? && is_built_in(cx, "new")? => {
                Some(make(source.expr.clone(), message))
            }
            _ => None,
        };
        if let Some(made) = made {
            let throw = |cx: &mut Context, args: &[Value]| {
                methods::__raise(cx, args[0].downcast(cx).expect("it is an Exception")).map(|()| Value::NIL)
            };
            return Ok(Native::new("raise", throw).call([made]));
        }
    }
    let kernel = Operand::constant(Builtin::Kernel.module(cx));
    bind_named(cx, rule, &"__raise_any".into(), Access::Private, shape, &[&[kernel], &args[1..]].concat())
}

pub fn report(cx: &mut Context, exception: Value) -> Result<ErrorReport> {
    let message = match send(cx, exception, "message", &[]).and_then(|message| to_s(cx, message)) {
        Ok(message) => message.to_string_lossy(cx).into_owned(),
        Err(stop @ Error::Stop(_)) => return Err(stop),
        Err(_) => String::new(),
    };
    if let Some(globals) = state(cx).existing_globals()
        && globals.value_of(cx, "$__exit_hooks").is_some()
    {
        globals.set(cx, "$__uncaught", exception);
    }
    let is_exit = inherits(cx, real_class(cx, exception), Builtin::SystemExit.module(cx));
    let status = exception.property(cx, "@__status").and_then(Value::as_int).unwrap_or_default();
    let own = exception.downcast::<Exception>(cx).map(|exception| exception.get(cx));
    let calls = &own.and_then(|own| own.locations(cx)).unwrap_or_default();
    Ok(ErrorReport {
        type_name: class_name(cx, exception),
        message,
        frames: calls.iter().filter(|call| !call.lambda.is_hidden()).cloned().collect(),
        exit_status: is_exit.then_some(status as i32),
        fault: own.and_then(|own| own.fault.as_deref().cloned()),
    })
}

#[natives]
pub mod methods {
    #[native(private)]
    fn initialize(cx: &mut Context, this: Gc<Exception>, message: Option<Value>, _others: Rest) {
        this.get_mut(cx).message = message.unwrap_or_default();
    }

    #[native(name = "to_s")]
    fn message(cx: &mut Context, this: Gc<Exception>) -> Result<Str> {
        let message = this.get(cx).message;
        if message.is_nil() { Ok(string(cx, class_name(cx, this.into()))) } else { to_s(cx, message) }
    }

    #[native]
    fn __given_message(cx: &Context, this: Gc<Exception>) -> Value {
        this.get(cx).message
    }

    #[native]
    fn __with_message(cx: &mut Context, this: Gc<Exception>, message: Value) -> Value {
        this.get_mut(cx).message = message;
        this.into()
    }

    #[native]
    fn cause(cx: &Context, this: Gc<Exception>) -> Option<Value> {
        this.get(cx).cause
    }

    #[native]
    fn __with_cause(cx: &mut Context, this: Gc<Exception>, cause: Value) -> Value {
        this.get_mut(cx).cause = Some(if cause == this.value() { Value::NIL } else { cause });
        this.into()
    }

    /// Raises it. Its cause is the exception being handled, unless it has been given one or raised before.
    #[native]
    pub fn __raise(cx: &mut Context, this: Gc<Exception>) -> Result<()> {
        __with_cause(cx, this, this.get(cx).cause.unwrap_or(cx.handled_exception()));
        capture_backtrace(cx, this);
        Err(Error::Raise(this.into()))
    }

    #[native]
    fn backtrace(cx: &mut Context, this: Gc<Exception>) -> Value {
        if this.get(cx).backtrace.is_nil()
            && let Some(locations) = this.get(cx).locations(cx)
        {
            let lines = Array::collect(cx, backtrace::entries(&locations).map(|entry| string(cx, entry.to_string())));
            this.get_mut(cx).backtrace = lines.into();
        }
        this.get(cx).backtrace
    }

    #[native]
    fn __set_backtrace(cx: &mut Context, this: Gc<Exception>, lines: Value) -> Value {
        if lines.is_nil() {
            this.get_mut(cx).marks = None;
        }
        this.get_mut(cx).backtrace = lines;
        lines
    }

    #[native]
    fn __locations(cx: &mut Context, this: Gc<Exception>) -> Option<Array> {
        this.get(cx).locations(cx).map(|locations| backtrace::location_objects(cx, &locations, usize::MAX))
    }
}
