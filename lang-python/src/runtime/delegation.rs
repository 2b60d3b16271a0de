//! `yield from`, `await` and asynchronous iteration.

use dlr_core::Closure;

use super::known;

use crate::objects::code::is_iterable_coroutine;
use crate::objects::exception;
use crate::objects::generator::{self, COROUTINE, GENERATOR, Generator};
use crate::prelude::*;

/// `[exception]`: one that is thrown into a generator gets the context that the generator is handling.
pub fn chain_thrown(cx: &mut Context, args: &[Value]) -> Result<Value> {
    exception::chain(cx, args[0]);
    Ok(args[0])
}

/// `[exception, thrown or missing]`: the same for one that comes back from the iterator that it was passed on to.
pub fn chain_escaped(cx: &mut Context, args: &[Value]) -> Result<Value> {
    if args[0] == args[1] { chain_thrown(cx, args) } else { Ok(args[0]) }
}
/// `[iterable, delegating generator]`.
pub fn iterator_of(cx: &mut Context, args: &[Value]) -> Result<Value> {
    crate::binders::depth::check_delegation(cx)?;
    let class = class_of(cx, args[0]);
    if !class.is_exactly(cx, &COROUTINE) {
        return if class.is_exactly(cx, &GENERATOR) { Ok(args[0]) } else { ops::iter(cx, args[0]) };
    }
    if is_coroutine(cx, args[1]) {
        Ok(args[0])
    } else {
        Err(type_error("cannot 'yield from' a coroutine object in a non-coroutine generator"))
    }
}

fn is_coroutine(cx: &Context, value: Value) -> bool {
    COROUTINE.has_instance(cx, value)
        || GENERATOR.has_instance(cx, value) && is_iterable_coroutine(cx, known::<Gc<Closure>>(cx, value).lambda(cx))
}

/// The iterator that `await` runs. `origin` is the statement and the method that `awaitable` came from, if any.
pub fn awaitable_of(cx: &mut Context, awaitable: Value, origin: Option<(&str, &str)>) -> Result<Value> {
    if is_coroutine(cx, awaitable) {
        let is_awaited =
            COROUTINE.has_instance(cx, awaitable) && !known::<Generator>(cx, awaitable).delegate(cx).is_nil();
        return if is_awaited { Err(runtime_error("coroutine is being awaited already")) } else { Ok(awaitable) };
    }
    let refusal = |cx: &Context| {
        let actual = type_name(cx, awaitable);
        type_error(match origin {
            Some((statement, "__anext__")) => {
                format!("'{statement}' received an invalid object from __anext__: {actual}")
            }
            Some((statement, method)) => {
                format!("'{statement}' received an object from {method} that does not implement __await__: {actual}")
            }
            None => format!("'{actual}' object can't be awaited"),
        })
    };
    let iterator = match ops::call_special(cx, "__await__", &[awaitable]) {
        Err(error) if matches!(origin, Some((_, "__anext__"))) => {
            let (cause, error) = (ops::caught(cx, error)?, ops::caught(cx, refusal(cx))?);
            return Err(Error::Raise(super::handling::prepare_raise(cx, &[error, cause])?));
        }
        outcome => outcome?.ok_or_else(|| refusal(cx))?,
    };
    if is_coroutine(cx, iterator) {
        Err(type_error("__await__() returned a coroutine"))
    } else if GENERATOR.has_instance(cx, iterator) || class_of(cx, iterator).find(cx, "__next__").is_some() {
        Ok(iterator)
    } else {
        Err(type_error(format!("__await__() returned non-iterator of type '{}'", type_name(cx, iterator))))
    }
}

/// `[iterator, sent, thrown or missing, delegating generator]`: what the iterator yields, or missing at its end.
/// A generator keeps its own result; any other iterator's goes to the delegating generator.
pub fn step(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let &[iterator, sent, thrown, outer] = args else { unreachable!("the lowering passes four") };
    let is_exit = thrown.present().is_some_and(|thrown| errors::GENERATOR_EXIT.has_instance(cx, thrown));
    // An asynchronous generator that is being closed may go on awaiting.
    if is_exit && !generator::asynchronous::ASYNC_GENERATOR.has_instance(cx, outer) {
        match ops::try_get_attr(cx, iterator, "close") {
            Ok(close) => _ = close.map(|close| ops::call(cx, close, &[])).transpose()?,
            failure => crate::objects::object::ignore_error(cx, failure, "while closing generator", iterator)?,
        }
        return Err(Error::Raise(thrown));
    }
    if let Some(inner) = Generator::of(cx, iterator) {
        return inner.resume(cx, sent, thrown);
    }
    let result = match thrown.present() {
        Some(thrown) => match ops::try_get_attr(cx, iterator, "throw")? {
            Some(throw) => ops::call(cx, throw, &[thrown]),
            None => return Err(Error::Raise(thrown)),
        },
        None if !sent.is_nil() => ops::call_method(cx, iterator, "send", &[sent]),
        None if class_of(cx, iterator).get(cx).definition.is_some_and(|class| class.advance.is_some()) => {
            ops::next(cx, iterator).map(|it| it.unwrap_or(Value::MISSING))
        }
        None => ops::call_method(cx, iterator, "__next__", &[]),
    };
    result.or_else(|error| {
        let exception = ops::caught(cx, error)?;
        if !errors::STOP_ITERATION.has_instance(cx, exception) {
            return Err(Error::Raise(exception));
        }
        let value = ops::get_attr(cx, exception, "value")?;
        Generator(known::<Gc<Closure>>(cx, outer)).set_result(cx, value);
        Ok(Value::MISSING)
    })
}

/// `[value]`: tells an asynchronous generator's `yield` from what an `await` within it passes on.
pub fn wrap_yielded(cx: &mut Context, args: &[Value]) -> Result<Value> {
    Ok(generator::asynchronous::wrap(cx, args[0]))
}

/// `[iterable]`.
pub fn async_iterator(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let iterator = ops::call_special(cx, "__aiter__", args)?;
    let iterator = iterator.ok_or_else(|| {
        type_error(format!("'async for' requires an object with __aiter__ method, got {}", type_name(cx, args[0])))
    })?;
    class_of(cx, iterator).find(cx, "__anext__").map(|_| iterator).ok_or_else(|| {
        type_error(format!(
            "'async for' received an object from __aiter__ that does not implement __anext__: {}",
            type_name(cx, iterator)
        ))
    })
}

/// `[iterator]`.
pub fn async_next(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let awaitable = ops::call_special(cx, "__anext__", args)?;
    awaitable.ok_or_else(|| type_error(format!("'{}' object is not an async iterator", type_name(cx, args[0]))))
}

/// `[exception]`.
pub fn is_async_end(cx: &mut Context, args: &[Value]) -> Result<Value> {
    Ok(errors::STOP_ASYNC_ITERATION.has_instance(cx, args[0]).into())
}
