//! Calling Ruby from Rust.

use dlr_core::protocol::CallShape;
use dlr_core::{Binder, CallSite};

use crate::binders::{Call, MayAnswer, Responds, Target};
use crate::builtins::array::comparing;
use crate::builtins::string::basics;
use crate::model::lookup::Search;
use crate::prelude::*;

/// What builtins ask of each element of a collection. The scope keeps a site at hand for each.
#[derive(Clone, Copy)]
pub enum Frequent {
    Equal,
    Eql,
    Compare,
    Hash,
    ToS,
    Inspect,
    Values,
    YieldNone,
    YieldOne,
    YieldTwo,
    HasMarshalDump,
    HasDump,
    AnswersToStr,
    AnswersToAry,
}

impl Frequent {
    pub const COUNT: usize = Self::AnswersToAry as usize + 1;

    #[inline(always)]
    fn method(name: &str, count: usize) -> Option<Self> {
        Some(match (name, count) {
            ("==", 1) => Self::Equal,
            ("eql?", 1) => Self::Eql,
            ("<=>", 1) => Self::Compare,
            ("hash", 0) => Self::Hash,
            ("to_s", 0) => Self::ToS,
            ("inspect", 0) => Self::Inspect,
            ("__values", 0) => Self::Values,
            _ => return None,
        })
    }
}

/// Performs the operation of `binder`, which need not be made if it is `frequent`.
#[inline(always)]
fn dispatch<B: Binder + Clone>(
    cx: &mut Context,
    frequent: Option<Frequent>,
    binder: impl FnOnce() -> B,
    head: Value,
    args: &[Value],
) -> Result<Value> {
    let known = frequent.and_then(|frequent| state(cx).frequent_sites[frequent as usize].get().copied());
    let site = known.unwrap_or_else(|| find_site(cx, frequent, &binder()));
    match *args {
        [] => site.invoke(cx, &[head]),
        [only] => site.invoke(cx, &[head, only]),
        [first, second] => site.invoke(cx, &[head, first, second]),
        _ => site.invoke(cx, &[&[head], args].concat()),
    }
}

#[inline(never)]
fn find_site<B: Binder + Clone>(cx: &mut Context, frequent: Option<Frequent>, binder: &B) -> Gc<CallSite> {
    let site = cx.call_site(binder);
    frequent.map_or(site, |frequent| *state(cx).frequent_sites[frequent as usize].get_or_init(|| site))
}

/// Calls a method, even a private one.
#[inline]
pub fn send(cx: &mut Context, receiver: Value, name: &str, args: &[Value]) -> Result<Value> {
    dispatch(cx, Frequent::method(name, args.len()), || Call::private(name, args.len()), receiver, args)
}

/// Calls a method unless `receiver` lacks it, as Ruby's implicit conversions do.
pub fn try_send(cx: &mut Context, receiver: Value, name: &str, args: &[Value]) -> Result<Option<Value>> {
    let frequent = match name {
        "to_str" => Some(Frequent::AnswersToStr),
        "to_ary" => Some(Frequent::AnswersToAry),
        _ => None,
    };
    match dispatch(cx, frequent, || MayAnswer(name.into()), receiver, &[])? {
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
    let frequent = [Frequent::YieldNone, Frequent::YieldOne, Frequent::YieldTwo].get(args.len()).copied();
    dispatch(cx, frequent, || Call { target: Target::Block, shape: CallShape::positional(args.len()) }, block, args)
}

/// What the built-in `respond_to?` says.
#[inline]
pub fn responds(cx: &mut Context, receiver: Value, name: &str, includes_private: bool) -> Result<bool> {
    let frequent = match (name, includes_private) {
        ("marshal_dump", true) => Some(Frequent::HasMarshalDump),
        ("_dump", true) => Some(Frequent::HasDump),
        _ => None,
    };
    Ok(dispatch(cx, frequent, || Responds { name: name.into(), includes_private }, receiver, &[])?.is_truthy())
}

/// What `respond_to?` says, which a script may have overridden.
pub fn claims_method(cx: &mut Context, receiver: Value, name: &str) -> Result<bool> {
    if receiver.is_object() && Search::once().is_overridden(cx, receiver, "respond_to?")? {
        return Ok(send(cx, receiver, "respond_to?", &[symbol(cx, name)])?.is_truthy());
    }
    responds(cx, receiver, name, false)
}

/// `a == b`, taking identical values to be equal.
#[inline]
pub fn are_equal(cx: &mut Context, a: Value, b: Value) -> Result<bool> {
    if a == b || a.is_int() && b.is_int() || a.is_nil() || is_symbol(cx, a) {
        return Ok(a == b);
    }
    if let Some(a) = Str::plain(cx, a)
        && let Some(b) = Str::of(cx, b)
    {
        return Ok(basics::are_equal(cx, a, b));
    }
    Ok(send(cx, a, "==", &[b])?.is_truthy())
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

/// `a <=> b`. On numbers, and on plain Strings and Arrays, it is the built-in operator.
#[inline]
pub fn order(cx: &mut Context, a: Value, b: Value) -> Result<Value> {
    let known = match (a.as_int(), b.as_int()) {
        (Some(a), Some(b)) => Some(a.cmp(&b)),
        _ if let Some((a, b)) = a.as_float().zip(b.as_float()) => a.partial_cmp(&b),
        _ if let Some((a, b)) = Str::plain(cx, a).zip(Str::of(cx, b)) => Some(basics::order(cx, a, b)),
        _ if let Some((a, b)) = Array::plain(cx, a).zip(Array::of(cx, b)) => return comparing::order_of(cx, a, b),
        _ => None,
    };
    known.map_or_else(|| send(cx, a, "<=>", &[b]), |known| Ok(Value::int(known as i64)))
}

#[inline]
pub fn compare(cx: &mut Context, a: Value, b: Value) -> Result<std::cmp::Ordering> {
    let result = order(cx, a, b)?;
    as_ordering(cx, result, a, b)
}
