//! `yield from`, `await` and asynchronous iteration.

use dlr_core::Closure;

use super::known;
use crate::objects::exception;
use crate::objects::generator::{self, COROUTINE, GENERATOR, Generator};
use crate::prelude::*;

/// `[exception]`: one that is thrown into a generator gets the context that the generator is handling.
pub fn chain_thrown(cx: &mut Context, args: &[Value]) -> Result<Value> {
    exception::chain(cx, args[0]);
    Ok(args[0])
}

/// `[iterable]`.
pub fn iterator_of(cx: &mut Context, args: &[Value]) -> Result<Value> {
    if COROUTINE.has_instance(cx, args[0]) { Ok(args[0]) } else { ops::iter(cx, args[0]) }
}

/// `[awaitable]`.
pub fn awaitable_of(cx: &mut Context, args: &[Value]) -> Result<Value> {
    if COROUTINE.has_instance(cx, args[0]) || GENERATOR.has_instance(cx, args[0]) {
        return Ok(args[0]);
    }
    let iterator = ops::call_special(cx, "__await__", args)?;
    iterator.ok_or_else(|| type_error(format!("'{}' object can't be awaited", type_name(cx, args[0]))))
}

/// `[iterator, sent, thrown or missing, delegating generator]`: what the iterator yields, or missing at its end.
/// A generator keeps its own result; any other iterator's goes to the delegating generator.
pub fn step(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let &[iterator, sent, thrown, outer] = args else { unreachable!("the lowering passes four") };
    if thrown.present().is_some_and(|thrown| errors::GENERATOR_EXIT.has_instance(cx, thrown)) {
        ops::try_get_attr(cx, iterator, "close")?.map(|close| ops::call(cx, close, &[])).transpose()?;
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
        None if class_of(cx, iterator).get(cx).definition.is_some() => {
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

/// `[iterator, delegating generator]`: the value of the whole expression.
pub fn take_result(cx: &mut Context, args: &[Value]) -> Result<Value> {
    Ok(Generator::of(cx, args[0]).unwrap_or_else(|| Generator(known(cx, args[1]))).take_result(cx))
}

/// `[value]`: tells an asynchronous generator's `yield` from what an `await` within it passes on.
pub fn wrap_yielded(cx: &mut Context, args: &[Value]) -> Result<Value> {
    Ok(generator::asynchronous::wrap(cx, args[0]))
}

/// `[iterable]`.
pub fn async_iterator(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let iterator = ops::call_special(cx, "__aiter__", args)?;
    iterator.ok_or_else(|| {
        type_error(format!("'async for' requires an object with __aiter__ method, got {}", type_name(cx, args[0])))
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
