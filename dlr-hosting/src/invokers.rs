//! The host's calls of script functions.
//!
//! Once a scope is called often, each number of arguments gets a function of its own that holds the call's site. The JIT
//! compiles that like any other, with its rules and often the callee inlined.

use dlr_core::{Closure, Context, Expr, Gc, Lambda, Result, Tier, Trace, Value, Variable};

use crate::messages::{Callee, HostBinder, Request};
use crate::scope::HostState;

/// Until then, making a function would cost more than it saves.
const CALLS_BEFORE_INVOKERS: u32 = 100;
const MAX_ARGUMENTS: usize = 8;

#[derive(Default, Trace)]
pub(crate) struct Invokers {
    /// By the number of arguments.
    closures: [Option<Gc<Closure>>; MAX_ARGUMENTS + 1],
    calls: u32,
}

/// Calls `values[0]` with the rest as its arguments.
#[inline(always)]
pub(crate) fn invoke(cx: &mut Context, values: &[Value]) -> Result<Value> {
    match HostState::of(cx).invokers.closures.get(values.len() - 1) {
        Some(&Some(invoker)) => cx.call(invoker, values),
        _ => invoke_through_site(cx, values),
    }
}

#[inline(never)]
fn invoke_through_site(cx: &mut Context, values: &[Value]) -> Result<Value> {
    let (count, calls) = (values.len() - 1, &mut HostState::of_mut(cx).invokers.calls);
    let binder = HostBinder::new(Request::Call(Callee::Receiver, count));
    *calls = calls.saturating_add(1);
    if *calls > CALLS_BEFORE_INVOKERS && count <= MAX_ARGUMENTS && cx.runtime().options().tier != Tier::Interpret {
        let parameters: Vec<Variable> = values.iter().map(|_| Variable::readonly()).collect();
        let call = Expr::dynamic(binder.clone(), parameters.iter().map(Variable::get));
        let lambda = Lambda::builder("invoker").hidden().parameters(parameters).body(call);
        HostState::of_mut(cx).invokers.closures[count] = Some(cx.instantiate(&lambda.into(), Value::NIL)?);
    }
    cx.dispatch(&binder, values)
}
