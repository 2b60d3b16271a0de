//! Asynchronous generators, and the awaitables that step them.

use std::ops::ControlFlow;

use dlr_core::{Closure, ResumeState};

use super::{Generator, attributes, generator_exit, stop_iteration, thrown};
use crate::import::loaded_member;
use crate::objects::function::{self, info_of};
use crate::objects::{CodeKind, Tuple, object, sequence};
use crate::prelude::*;

/// What an asynchronous generator's own `yield` passes out.
#[derive(Trace)]
struct Yielded(Value);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Send,
    Throw,
    Close,
}

/// An awaitable that runs an asynchronous generator to its next `yield`.
#[derive(Trace)]
struct Step {
    generator: Value,
    /// What to send or throw, until it has started.
    first: Option<Value>,
    is_finished: bool,
    #[trace(skip)]
    purpose: Purpose,
}

/// What a coroutine's `__await__` returns.
#[derive(Trace)]
struct Wrapper(Value);

pub static ASYNC_GENERATOR: TypeDef = TypeDef::new(
    "async_generator",
    storage::<()>,
    &[
        methods::NATIVES,
        attributes::asynchronous::NATIVES,
        attributes::common::NATIVES,
        function::names::NATIVES,
        sequence::generic::NATIVES,
    ],
)
.sealed();
static SEND: TypeDef = TypeDef::new("async_generator_asend", storage::<Step>, &[step::NATIVES]).sealed();
static THROW: TypeDef = TypeDef::new("async_generator_athrow", storage::<Step>, &[step::NATIVES]).sealed();
static WRAPPER: TypeDef = TypeDef::new("coroutine_wrapper", storage::<Wrapper>, &[wrapper::NATIVES]).sealed();

/// The closure's field that is true while a step is under way, and nil before the first is made.
const BUSY: u16 = 2;

pub(crate) fn wrap(cx: &Context, value: Value) -> Value {
    cx.alloc_internal(Yielded(value)).into()
}

pub(super) fn await_coroutine(cx: &Context, coroutine: Generator) -> Value {
    WRAPPER.alloc(cx, Wrapper(coroutine.into()))
}

pub(super) fn is_busy(cx: &Context, generator: Generator) -> bool {
    info_of(cx, generator.0).kind == CodeKind::AsyncGenerator && generator.0.field(cx, BUSY) == Value::TRUE
}

/// Whether `value` is what `asend`, `athrow` or `aclose` returns.
pub(crate) fn is_step(cx: &Context, value: Value) -> bool {
    value.is::<Step>(cx)
}

/// The method that made `step` and its generator, if it is a step and has never been resumed.
pub(super) fn unstarted_step(cx: &Context, step: Value) -> Option<(&'static str, Value)> {
    let step = step.downcast::<Step>(cx).map(|step| step.get(cx)).filter(|it| it.first.is_some() && !it.is_finished)?;
    Some((["asend", "athrow", "aclose"][step.purpose as usize], step.generator))
}
/// Tells the event loop of a generator, as `sys.set_asyncgen_hooks` has asked.
fn announce(cx: &mut Context, generator: Value) -> Result<()> {
    let hooks = loaded_member(cx, "sys", "_asyncgen_hooks").and_then(|hooks| Tuple::of(cx, hooks));
    let Some(&[on_first_step, finalizer]) = hooks.map(|hooks| hooks.0.items(cx)) else { return Ok(()) };
    if !finalizer.is_nil() {
        cx.on_unreachable(generator, finalizer, |cx, generator, finalizer| {
            if Generator::from_value(cx, generator)?.state(cx) != ResumeState::Suspended {
                return Ok(());
            }
            let outcome = ops::call(cx, finalizer, &[generator]);
            object::ignore_error(cx, outcome, "while finalizing generator", generator)
        });
    }
    if on_first_step.is_nil() { Ok(()) } else { ops::call(cx, on_first_step, &[generator]).map(drop) }
}

fn begin(cx: &mut Context, generator: Value, first: Value, purpose: Purpose) -> Result<Value> {
    let closure = Gc::<Closure>::from_value(cx, generator)?;
    if closure.field(cx, BUSY).is_nil() {
        closure.set_field(cx, BUSY, Value::FALSE);
        announce(cx, generator)?;
    }
    let class = if purpose == Purpose::Send { &SEND } else { &THROW };
    super::unawaited::watch(cx, &[class.alloc(cx, Step { generator, first: Some(first), is_finished: false, purpose })])
}

/// Where a step has got to: an `await` within it has passed a value out, or it has ended with one.
type Progress = ControlFlow<Value, Value>;

fn resume(cx: &mut Context, step: Gc<Step>, sent: Value, thrown: Value) -> Result<Value> {
    match advance(cx, step, sent, thrown)? {
        Progress::Continue(passed) => Ok(passed),
        Progress::Break(result) => Err(stop_iteration(cx, result)),
    }
}

/// `[step, sent, missing, awaiting coroutine]`: as `delegation::step`, with no exception made at the end.
pub(crate) fn await_step(cx: &mut Context, args: &[Value]) -> Result<Value> {
    match advance(cx, FromValue::from_value(cx, args[0])?, args[1], Value::MISSING)? {
        Progress::Continue(passed) => Ok(passed),
        Progress::Break(result) => {
            Generator(FromValue::from_value(cx, args[3])?).set_result(cx, result);
            Ok(Value::MISSING)
        }
    }
}

#[inline]
fn advance(cx: &mut Context, step: Gc<Step>, sent: Value, thrown: Value) -> Result<Progress> {
    let Step { generator, first, is_finished, purpose } = *step.get(cx);
    let generator = Generator(FromValue::from_value(cx, generator)?);
    if is_finished {
        let methods = if purpose == Purpose::Send { "__anext__()/asend()" } else { "aclose()/athrow()" };
        return Err(runtime_error(format!("cannot reuse already awaited {methods}")));
    }
    if first.is_some() && generator.0.field(cx, BUSY) == Value::TRUE {
        step.get_mut(cx).is_finished = true;
        let method = match purpose {
            Purpose::Send => "anext(): ",
            Purpose::Throw => "athrow(): ",
            Purpose::Close => "aclose(): ",
        };
        return Err(runtime_error(format!("{method}asynchronous generator is already running")));
    }
    let (sent, thrown) = match (first.filter(|_| thrown.present().is_none()), purpose) {
        (Some(first), Purpose::Send) if sent.is_nil() => (first, thrown),
        (Some(_), Purpose::Throw | Purpose::Close) if generator.state(cx) == ResumeState::Finished => {
            step.get_mut(cx).is_finished = true;
            return Ok(Progress::Break(Value::NIL));
        }
        (Some(first), Purpose::Throw | Purpose::Close) if sent.is_nil() => {
            (sent, super::thrown(cx, "athrow", first, None, None)?)
        }
        (Some(_), Purpose::Throw | Purpose::Close) => {
            return Err(runtime_error("can't send non-None value to a just-started coroutine"));
        }
        _ => (sent, thrown),
    };
    step.get_mut(cx).first = None;
    generator.0.set_field(cx, BUSY, Value::TRUE);
    let outcome = generator.resume(cx, sent, thrown);
    if let Ok(passed) = outcome
        && passed != Value::MISSING
        && !passed.is::<Yielded>(cx)
    {
        return Ok(Progress::Continue(passed));
    }
    generator.0.set_field(cx, BUSY, Value::FALSE);
    step.get_mut(cx).is_finished = true;
    let outcome =
        if purpose == Purpose::Close { ops::unless(cx, outcome, &errors::GENERATOR_EXIT)? } else { Some(outcome?) };
    match (outcome.and_then(|outcome| outcome.downcast::<Yielded>(cx)), purpose) {
        (Some(_), Purpose::Close) => Err(runtime_error("async generator ignored GeneratorExit")),
        (Some(yielded), _) => Ok(Progress::Break(yielded.get(cx).0)),
        (None, Purpose::Close) => Ok(Progress::Break(Value::NIL)),
        (None, _) => Err(Error::Raise(errors::STOP_ASYNC_ITERATION.exception(cx, &[]))),
    }
}

#[natives]
mod methods {
    #[native]
    fn __aiter__(this: Value) -> Value {
        this
    }

    #[native]
    fn __anext__(cx: &mut Context, this: Value) -> Result<Value> {
        asend(cx, this, Value::NIL)
    }

    #[native]
    fn asend(cx: &mut Context, this: Value, value: Value) -> Result<Value> {
        begin(cx, this, value, Purpose::Send)
    }

    #[native]
    fn athrow(
        cx: &mut Context,
        this: Value,
        exception: Value,
        value: Option<Value>,
        traceback: Option<Value>,
    ) -> Result<Value> {
        // A single argument is checked only when the step starts.
        let exception = if value.is_some() { thrown(cx, "athrow", exception, value, traceback)? } else { exception };
        begin(cx, this, exception, Purpose::Throw)
    }

    #[native]
    fn aclose(cx: &mut Context, this: Value) -> Result<Value> {
        begin(cx, this, generator_exit(cx), Purpose::Close)
    }
}

#[natives]
mod step {
    #[native(alias = "__iter__")]
    fn __await__(this: Value) -> Value {
        this
    }

    #[native(alias = "__next__")]
    fn send(cx: &mut Context, this: Gc<Step>, #[default(Value::NIL)] value: Value) -> Result<Value> {
        resume(cx, this, value, Value::MISSING)
    }

    #[native]
    fn throw(
        cx: &mut Context,
        this: Gc<Step>,
        exception: Value,
        value: Option<Value>,
        traceback: Option<Value>,
    ) -> Result<Value> {
        thrown(cx, "throw", exception, value, traceback).and_then(|exception| resume(cx, this, Value::NIL, exception))
    }

    #[native]
    fn close(cx: &mut Context, this: Gc<Step>) -> Result<()> {
        if this.get(cx).is_finished {
            return Ok(());
        }
        let mut outcome = resume(cx, this, Value::NIL, generator_exit(cx)).map(Some);
        for ending in [&errors::GENERATOR_EXIT, &errors::STOP_ITERATION, &errors::STOP_ASYNC_ITERATION] {
            outcome = ops::unless(cx, outcome, ending).map(Option::flatten);
        }
        outcome?.map_or(Ok(()), |_| Err(runtime_error("coroutine ignored GeneratorExit")))
    }
}

#[natives]
mod wrapper {
    #[native]
    fn __iter__(this: Value) -> Value {
        this
    }

    #[native(alias = "__next__")]
    fn send(cx: &mut Context, this: Gc<Wrapper>, #[default(Value::NIL)] value: Value) -> Result<Value> {
        Generator::from_value(cx, this.get(cx).0)?.step(cx, value, Value::MISSING)
    }

    #[native]
    fn throw(cx: &mut Context, this: Gc<Wrapper>, args: Rest) -> Result<Value> {
        ops::get_attr(cx, this.get(cx).0, "throw").and_then(|throw| ops::call_with_dict(cx, throw, args.0, None))
    }

    #[native]
    fn close(cx: &mut Context, this: Gc<Wrapper>) -> Result<Value> {
        ops::call_method(cx, this.get(cx).0, "close", &[])
    }
}
