//! Generators and coroutines.
//!
//! Each is the closure of a resumable lambda itself, so its shape settles the code that a rule resumes. It is called
//! with a value to send and an exception to throw, or missing. It returns what it yields; at its end it stores its
//! result in a field and returns missing.

pub mod asynchronous;
mod attributes;
pub mod unawaited;

use dlr_core::{Closure, Field, ResumeState};

use super::exception::Exception;
use super::function::{self, info_of};
use super::{CodeKind, Tuple, object, sequence};
use crate::prelude::*;
use crate::runtime::handling;

pub(crate) const RESULT: Field = Closure::mutable_field(0);
/// The iterator that it is waiting on in `yield from` or `await`.
pub(crate) const DELEGATE: Field = Closure::mutable_field(1);

pub static GENERATOR: TypeDef = TypeDef::new(
    "generator",
    storage::<()>,
    &[
        methods::NATIVES,
        attributes::generator::NATIVES,
        attributes::common::NATIVES,
        function::names::NATIVES,
        sequence::generic::NATIVES,
    ],
)
.iterator(advance)
.sealed();
pub static COROUTINE: TypeDef = TypeDef::new(
    "coroutine",
    storage::<()>,
    &[
        methods::NATIVES,
        attributes::coroutine::NATIVES,
        attributes::common::NATIVES,
        function::names::NATIVES,
        coroutine::NATIVES,
        sequence::generic::NATIVES,
    ],
)
.sealed();

/// A generator, a coroutine or an asynchronous generator.
#[derive(Clone, Copy)]
pub struct Generator(pub Gc<Closure>);
super::value_wrapper!(Generator, "generator");

impl Generator {
    pub fn of(cx: &Context, value: Value) -> Option<Self> {
        value
            .downcast::<Closure>(cx)
            .filter(|closure| {
                closure.lambda(cx).is_resumable() && closure.lambda(cx).info::<super::CodeInfo>().is_some()
            })
            .map(Self)
    }

    fn state(self, cx: &Context) -> ResumeState {
        self.0.resume_state(cx).expect("it is resumable")
    }

    /// What it yields next, or missing if it ends.
    #[inline]
    pub fn resume(self, cx: &mut Context, sent: Value, thrown: Value) -> Result<Value> {
        match self.state(cx) {
            ResumeState::Suspended => cx.call(self.0, &[sent, thrown]),
            _ => self.resume_unsuspended(cx, sent, thrown),
        }
    }

    fn resume_unsuspended(self, cx: &mut Context, sent: Value, thrown: Value) -> Result<Value> {
        let kind = info_of(cx, self.0).kind;
        match self.state(cx) {
            ResumeState::Running => Err(value_error(format!("{} already executing", noun(kind)))),
            ResumeState::Finished if kind == CodeKind::Coroutine => {
                Err(runtime_error("cannot reuse already awaited coroutine"))
            }
            ResumeState::Finished if thrown.present().is_some() => Err(Error::Raise(thrown)),
            ResumeState::Finished => {
                self.set_result(cx, Value::NIL);
                Ok(Value::MISSING)
            }
            ResumeState::Created if !sent.is_nil() => {
                Err(type_error(format!("can't send non-None value to a just-started {}", noun(kind))))
            }
            _ => cx.call(self.0, &[sent, thrown]),
        }
    }

    /// What it is waiting on, or nil.
    pub(crate) fn delegate(self, cx: &Context) -> Value {
        if self.state(cx) == ResumeState::Suspended { self.0.field(cx, 1) } else { Value::NIL }
    }
    pub(crate) fn set_result(self, cx: &mut Context, value: Value) {
        self.0.set_field(cx, 0, value);
    }

    pub(crate) fn take_result(self, cx: &mut Context) -> Value {
        let result = self.0.field(cx, 0);
        self.set_result(cx, Value::NIL);
        result
    }

    /// Resumes it, and raises `StopIteration` if it ends.
    pub(crate) fn step(self, cx: &mut Context, sent: Value, thrown: Value) -> Result<Value> {
        self.resume(cx, sent, thrown)?.present().ok_or_else(|| {
            let result = self.take_result(cx);
            stop_iteration(cx, result)
        })
    }
}

pub(crate) fn stop_iteration(cx: &Context, value: Value) -> Error {
    Error::Raise(errors::STOP_ITERATION.exception(cx, Some(value).filter(|value| !value.is_nil()).as_slice()))
}

/// It gets its context where it is thrown.
fn generator_exit(cx: &Context) -> Value {
    errors::GENERATOR_EXIT.alloc(cx, Exception::new(cx, &[], Value::NIL))
}
fn noun(kind: CodeKind) -> &'static str {
    match kind {
        CodeKind::Coroutine => "coroutine",
        CodeKind::AsyncGenerator => "async generator",
        _ => "generator",
    }
}

fn advance(cx: &mut Context, this: Value) -> Result<Value> {
    Generator(FromValue::from_value(cx, this)?).resume(cx, Value::NIL, Value::MISSING)
}

/// A call that resumes `generator`, if that is one and is waiting for it.
pub(crate) fn inline_send(cx: &Context, rule: &mut RuleBuilder, generator: &Operand, sent: &Operand) -> Option<Expr> {
    rule.require_shape(generator);
    let closure = Generator::of(cx, generator.value).filter(|it| info_of(cx, it.0).kind != CodeKind::AsyncGenerator)?;
    let sends_nothing =
        sent.expr.as_constant().is_some() || rule.branch_on(sent.expr.clone().same(Expr::nil()), sent.value.is_nil());
    let least = if sends_nothing { ResumeState::Created } else { ResumeState::Suspended };
    let state = generator.expr.clone().load(closure.0.resume_state_field(cx)?);
    let is_ready = Expr::prim(Prim::IntCompare(Comparison::GreaterOrEqual), [state, Expr::constant(least.as_value())]);
    (rule.branch_on(is_ready, closure.state(cx) as u8 >= least as u8))
        .then(|| generator.expr.clone().call([sent.expr.clone(), Expr::missing()]))
}

/// The same, but it raises `StopIteration` at the end.
pub(crate) fn inline_step(cx: &Context, rule: &mut RuleBuilder, generator: &Operand, sent: &Operand) -> Option<Expr> {
    let stop = |cx: &mut Context, args: &[Value]| {
        let result = Generator::from_value(cx, args[0])?.take_result(cx);
        Err(stop_iteration(cx, result))
    };
    let stop = crate::binders::native("stop", stop, [generator.expr.clone()]);
    Some(inline_send(cx, rule, generator, sent)?.bind(|value| Expr::if_else(value.clone().is_missing(), stop, value)))
}

/// What a body raises when `exception` reaches its end: one that means "no more" must not get out.
pub(crate) fn check_escaping(cx: &mut Context, exception: Value, kind: CodeKind) -> Result<Value> {
    let is_stop = errors::STOP_ITERATION.has_instance(cx, exception);
    if !(is_stop || kind == CodeKind::AsyncGenerator && errors::STOP_ASYNC_ITERATION.has_instance(cx, exception)) {
        return Ok(exception);
    }
    let message = format!("{} raised {}", noun(kind), if is_stop { "StopIteration" } else { "StopAsyncIteration" });
    let replacement = errors::RUNTIME_ERROR.exception(cx, &[new_str(cx, &message)]);
    let fields = Gc::<Exception>::from_value(cx, replacement)?.get_mut(cx);
    (fields.cause, fields.context, fields.suppresses_context) = (exception, exception, true);
    Ok(replacement)
}

/// `[generator]`: closes it if it is dropped while it is suspended.
pub(crate) fn close_later(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let is_done = |cx: &Context, it| Generator::of(cx, it).is_some_and(|it| it.state(cx) == ResumeState::Finished);
    cx.on_unreachable_unless(is_done, args[0], object::ALSO_AT_EXIT, |cx, generator, _| {
        if Generator::from_value(cx, generator)?.state(cx) != ResumeState::Suspended {
            return Ok(());
        }
        let result = ops::call_method(cx, generator, "close", &[]);
        object::ignore_error(cx, result, "while closing generator", generator)
    });
    Ok(args[0])
}

/// The exception that the arguments of `throw` describe.
fn thrown(
    cx: &mut Context,
    method: &str,
    class: Value,
    value: Option<Value>,
    traceback: Option<Value>,
) -> Result<Value> {
    if value.is_some() {
        ops::warn(
            cx,
            &errors::DEPRECATION_WARNING,
            format!("the (type, exc, tb) signature of {method}() is deprecated, use the single-arg signature instead."),
        )?;
    }
    let [value, traceback] = [value, traceback].map(|argument| argument.filter(|it| !it.is_nil()));
    if traceback.is_some_and(|it| !it.is::<super::traceback::Traceback>(cx)) {
        return Err(type_error("throw() third argument must be a traceback object"));
    }
    let exception = match (value, class.downcast::<Type>(cx).filter(|class| class.extends(cx, &errors::BASE_EXCEPTION)))
    {
        (Some(value), Some(class)) if class_of(cx, value).is_subclass(cx, class) => value,
        (Some(value), Some(_)) => ops::call_with_dict(
            cx,
            class,
            Tuple::of(cx, value).map_or_else(|| List::new(cx, Shape::LIST, &[value]), |args| args.0),
            None,
        )?,
        (Some(_), None) if class.is::<Exception>(cx) => {
            return Err(type_error("instance exception may not have a separate value"));
        }
        _ => class,
    };
    let complaint = format!(
        "exceptions must be classes or instances deriving from BaseException, not {}",
        type_name(cx, exception)
    );
    let is_class = exception.downcast::<Type>(cx).is_some_and(|class| class.extends(cx, &errors::BASE_EXCEPTION));
    let exception = match handling::instance(cx, exception, &complaint) {
        // What goes wrong in making it is thrown in its place.
        Err(error) if is_class => ops::caught(cx, error)?,
        made => made?,
    };
    exception
        .downcast::<Exception>(cx)
        .zip(traceback)
        .into_iter()
        .for_each(|(it, traceback)| it.get_mut(cx).traceback = traceback);
    Ok(exception)
}

#[natives]
mod methods {
    fn inline_resume(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(args[1]
            .expr
            .as_constant()
            .is_none_or(Value::is_nil)
            .then(|| inline_step(cx, rule, &args[0], &args[1]))
            .flatten())
    }

    #[native(inline = inline_resume)]
    fn send(cx: &mut Context, this: Generator, value: Value) -> Result<Value> {
        this.step(cx, value, Value::MISSING)
    }

    #[native]
    fn throw(
        cx: &mut Context,
        this: Generator,
        exception: Value,
        value: Option<Value>,
        traceback: Option<Value>,
    ) -> Result<Value> {
        let exception = thrown(cx, "throw", exception, value, traceback)?;
        this.step(cx, Value::NIL, exception)
    }

    #[native]
    fn close(cx: &mut Context, this: Generator) -> Result<Value> {
        if this.state(cx) == ResumeState::Finished {
            return Ok(Value::NIL);
        }

        let outcome = this.resume(cx, Value::NIL, generator_exit(cx));
        match ops::unless(cx, outcome, &errors::GENERATOR_EXIT)? {
            None => Ok(Value::NIL),
            Some(Value::MISSING) => Ok(this.take_result(cx)),
            Some(_) => Err(runtime_error(format!("{} ignored GeneratorExit", noun(info_of(cx, this.0).kind)))),
        }
    }
}

#[natives]
mod coroutine {
    #[native]
    fn __await__(cx: &Context, this: Generator) -> Value {
        asynchronous::await_coroutine(cx, this)
    }

    #[native(getter)]
    fn cr_origin(cx: &Context, this: Value) -> Option<Value> {
        crate::objects::descriptor::member(cx, this, "origin")
    }
}
