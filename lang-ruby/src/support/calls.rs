//! Calling Ruby from Rust.

use dlr_core::protocol::CallShape;
use smallvec::SmallVec;

use crate::binders::{Call, MayAnswer, Responds, Target};
use crate::model::lookup::Search;
use crate::prelude::*;

fn dispatch(cx: &mut Context, call: &Call, head: Value, args: &[Value]) -> Result<Value> {
    let values: SmallVec<[Value; 8]> = std::iter::once(head).chain(args.iter().copied()).collect();
    cx.dispatch(call, &values)
}

/// Calls a method, even a private one.
pub fn send(cx: &mut Context, receiver: Value, name: &str, args: &[Value]) -> Result<Value> {
    dispatch(cx, &Call::private(name, args.len()), receiver, args)
}

/// Calls a method unless `receiver` lacks it, as Ruby's implicit conversions do.
pub fn try_send(cx: &mut Context, receiver: Value, name: &str, args: &[Value]) -> Result<Option<Value>> {
    match cx.dispatch(&MayAnswer(name.into()), &[receiver])? {
        Value::FALSE => Ok(None),
        Value::TRUE => send(cx, receiver, name, args).map(Some),
        _ => match send(cx, receiver, name, args) {
            Err(Error::Raise(error)) if is_a(cx, error, Builtin::NoMethodError.module(cx)) => Ok(None),
            result => result.map(Some),
        },
    }
}

/// Calls a block.
pub fn yield_values(cx: &mut Context, block: Value, args: &[Value]) -> Result<Value> {
    dispatch(cx, &Call { target: Target::Block, shape: CallShape::positional(args.len()) }, block, args)
}

/// What the built-in `respond_to?` says.
pub fn responds(cx: &mut Context, receiver: Value, name: &str, includes_private: bool) -> Result<bool> {
    Ok(cx.dispatch(&Responds { name: name.into(), includes_private }, &[receiver])?.is_truthy())
}

/// What `respond_to?` says, which a script may have overridden.
pub fn claims_method(cx: &mut Context, receiver: Value, name: &str) -> Result<bool> {
    if receiver.is_object() && Search::once().is_overridden(cx, receiver, "respond_to?")? {
        return Ok(send(cx, receiver, "respond_to?", &[symbol(cx, name)])?.is_truthy());
    }
    responds(cx, receiver, name, false)
}

/// `a == b`, taking identical values to be equal.
pub fn are_equal(cx: &mut Context, a: Value, b: Value) -> Result<bool> {
    Ok(a == b || !(a.is_int() && b.is_int()) && send(cx, a, "==", &[b])?.is_truthy())
}

/// The order that `<=>` or a block gave as `result` for `a` and `b`.
pub fn as_ordering(cx: &mut Context, result: Value, a: Value, b: Value) -> Result<std::cmp::Ordering> {
    match result.as_int() {
        Some(sign) => Ok(sign.cmp(&0)),
        None if result.is_nil() => Err(super::exceptions::comparison_error(cx, a, b)),
        None => {
            let is_above = send(cx, result, ">", &[Value::int(0)])?.is_truthy();
            Ok(is_above.cmp(&send(cx, result, "<", &[Value::int(0)])?.is_truthy()))
        }
    }
}

pub fn compare(cx: &mut Context, a: Value, b: Value) -> Result<std::cmp::Ordering> {
    let result = send(cx, a, "<=>", &[b])?;
    as_ordering(cx, result, a, b)
}
