//! Asynchronous generators, and the awaitables that step them.

use super::{Generator, common, stop_iteration, thrown};
use crate::objects::function;
use crate::prelude::*;

/// What an asynchronous generator's own `yield` passes out.
#[derive(Trace)]
struct Yielded(Value);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// To run a coroutine to its end.
    Await,
    /// To run an asynchronous generator to its next `yield`.
    Advance,
    Close,
}

#[derive(Trace)]
struct Step {
    generator: Value,
    /// What to send and throw first.
    first: Option<(Value, Value)>,
    #[trace(skip)]
    purpose: Purpose,
}

pub static ASYNC_GENERATOR: TypeDef =
    TypeDef::new("async_generator", storage::<()>, &[methods::NATIVES, common::NATIVES, function::names::NATIVES])
        .sealed();
static STEP: TypeDef = TypeDef::new("async_generator_asend", storage::<Step>, &[step::NATIVES]).sealed();

pub(crate) fn wrap(cx: &Context, value: Value) -> Value {
    cx.alloc_internal(Yielded(value)).into()
}

pub(super) fn await_coroutine(cx: &Context, coroutine: Generator) -> Value {
    STEP.alloc(cx, Step { generator: coroutine.into(), first: None, purpose: Purpose::Await })
}

fn begin(cx: &Context, generator: Value, sent: Value, thrown: Value, purpose: Purpose) -> Value {
    STEP.alloc(cx, Step { generator, first: Some((sent, thrown)), purpose })
}

fn resume(cx: &mut Context, step: Gc<Step>, sent: Value, thrown: Value) -> Result<Value> {
    let (sent, thrown) = step.get_mut(cx).first.take().filter(|_| thrown.present().is_none()).unwrap_or((sent, thrown));
    let (generator, purpose) = (Generator::from_value(cx, step.get(cx).generator)?, step.get(cx).purpose);
    let outcome = match purpose {
        Purpose::Await => return generator.step(cx, sent, thrown),
        Purpose::Advance => generator.resume(cx, sent, thrown)?,
        Purpose::Close => {
            let outcome = generator.resume(cx, sent, thrown);
            ops::unless(cx, outcome, &errors::GENERATOR_EXIT)?.unwrap_or(Value::MISSING)
        }
    };
    match (outcome.downcast::<Yielded>(cx), purpose) {
        (Some(_), Purpose::Close) => Err(runtime_error("async generator ignored GeneratorExit")),
        (Some(yielded), _) => Err(stop_iteration(cx, yielded.get(cx).0)),
        _ if outcome != Value::MISSING => Ok(outcome),
        (_, Purpose::Close) => Err(stop_iteration(cx, Value::NIL)),
        _ => Err(Error::Raise(errors::STOP_ASYNC_ITERATION.exception(cx, &[]))),
    }
}

#[natives]
mod methods {
    #[native]
    fn __aiter__(this: Value) -> Value {
        this
    }

    #[native(alias = "__anext__")]
    fn asend(cx: &Context, this: Value, #[default(Value::NIL)] value: Value) -> Value {
        begin(cx, this, value, Value::MISSING, Purpose::Advance)
    }

    #[native]
    fn athrow(
        cx: &mut Context,
        this: Value,
        exception: Value,
        value: Option<Value>,
        _traceback: Option<Value>,
    ) -> Result<Value> {
        let exception = thrown(cx, exception, value)?;
        Ok(begin(cx, this, Value::NIL, exception, Purpose::Advance))
    }

    #[native]
    fn aclose(cx: &Context, this: Value) -> Value {
        begin(cx, this, Value::NIL, errors::GENERATOR_EXIT.exception(cx, &[]), Purpose::Close)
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
        _traceback: Option<Value>,
    ) -> Result<Value> {
        let exception = thrown(cx, exception, value)?;
        resume(cx, this, Value::NIL, exception)
    }
}
