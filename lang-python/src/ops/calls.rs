//! Calling.

use std::cell::Cell;

use dlr_core::protocol::CallShape;
use dlr_core::{Binder, CallSite};
use smallvec::SmallVec;

use crate::binders::tail::{MAX_SINGLE, Tail};
use crate::binders::{Call, CallMethod, CallSpecial};
use crate::prelude::*;
use crate::state::{RECENT_SPECIALS, state};

const MAX_ON_STACK: usize = 8;

#[inline(always)]
fn with_first(first: Value, rest: &[Value]) -> SmallVec<[Value; MAX_ON_STACK]> {
    let mut all = SmallVec::new();
    all.push(first);
    rest.iter().for_each(|&value| all.push(value));
    all
}

/// `callee(*args)`. The collector must be able to see `args`.
pub fn call(cx: &mut Context, callee: Value, args: &[Value]) -> Result<Value> {
    let site = state(cx).call_sites.get(args.len()).and_then(Cell::get).unwrap_or_else(|| call_site(cx, args.len()));
    invoke(cx, site, callee, args)
}

#[inline]
fn invoke(cx: &mut Context, site: Gc<CallSite>, first: Value, rest: &[Value]) -> Result<Value> {
    match *rest {
        [] => site.invoke(cx, &[first]),
        [a] => site.invoke(cx, &[first, a]),
        [a, b] => site.invoke(cx, &[first, a, b]),
        _ => site.invoke(cx, &with_first(first, rest)),
    }
}

fn call_site(cx: &mut Context, count: usize) -> Gc<CallSite> {
    let site = cx.call_site(&Call(CallShape::positional(count)));
    state(cx).call_sites.get(count).into_iter().for_each(|place| place.set(Some(site)));
    site
}

/// `receiver.name(*args)`. The collector must be able to see `args`.
pub fn call_method(cx: &mut Context, receiver: Value, name: &str, args: &[Value]) -> Result<Value> {
    let call = CallShape::positional(args.len());
    let is_wanted = |it: &CallMethod| it.0 == name && it.1 == call;
    let site = cx.call_site_by((name, &call), is_wanted, || CallMethod(name.into(), call.clone()));
    invoke(cx, site, receiver, args)
}

/// Calls a special method of `args[0]`, if its class has it.
pub fn call_special(cx: &mut Context, name: &'static str, args: &[Value]) -> Result<Option<Value>> {
    // An address takes 48 bits, and no name or count needs more than eight.
    let key = name.as_ptr().addr() as u64 | (name.len() as u64) << 48 | (args.len() as u64) << 56;
    let place = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % RECENT_SPECIALS;
    let known = state(cx).special_sites[place].get().filter(|&(known, _)| known == key);
    let site = known.map_or_else(|| cx.call_site(&CallSpecial(name, args.len())), |(_, site)| site);
    state(cx).special_sites[place].set(Some((key, site)));
    site.invoke(cx, args).map(Value::present)
}

/// `callee(*first, *rest, **keywords)`.
pub fn forward(
    cx: &mut Context,
    callee: Value,
    first: &[Value],
    rest: Option<Gc<List>>,
    keywords: Keywords,
) -> Result<Value> {
    spread(cx, Call, callee, first, rest, keywords)
}

/// `callee(*args, **keywords)`.
pub fn call_with_dict(cx: &mut Context, callee: Value, args: Gc<List>, keywords: Option<Dict>) -> Result<Value> {
    if keywords.is_none_or(|keywords| keywords.is_empty(cx)) && args.len(cx) < MAX_ON_STACK {
        return call(cx, callee, &SmallVec::<[Value; MAX_ON_STACK]>::from_slice(args.items(cx)));
    }
    let pairs = keywords.map_or_else(|| List::new(cx, Shape::LIST, &[]), |keywords| keywords.flattened(cx));
    forward(cx, callee, &[], Some(args), Keywords(pairs))
}

pub(crate) fn spread<B: Binder + Clone>(
    cx: &mut Context,
    binder: fn(CallShape) -> B,
    callee: Value,
    first: &[Value],
    rest: Option<Gc<List>>,
    keywords: Keywords,
) -> Result<Value> {
    let mut values = with_first(callee, first);
    values.extend_from_slice(rest.map_or(&[], |rest| rest.items(cx)));
    if values.len() > 2 * MAX_SINGLE && !crate::objects::class::is_foreign(cx, callee) {
        let tail = cx.alloc_internal(Tail(List::new(cx, Shape::LIST, &values[MAX_SINGLE + 1..])));
        values.truncate(MAX_SINGLE + 1);
        values.push(tail.into());
    }
    let (positional, pairs) = (values.len() - 1, keywords.0.items(cx).chunks(2));
    let name = |pair: &[Value]| {
        Str::of(cx, pair[0]).map(|name| name.name(cx)).ok_or_else(|| type_error("keywords must be strings"))
    };
    let call = CallShape { positional, keywords: pairs.clone().map(name).collect::<Result<_>>()?, has_block: false };
    values.extend(pairs.map(|pair| pair[1]));
    // The collector cannot see values that have spilled off the stack.
    let holder = values.spilled().then(|| List::new(cx, Shape::LIST, &values));
    let result = cx.dispatch(&binder(call), &values);
    std::hint::black_box(holder);
    result
}
