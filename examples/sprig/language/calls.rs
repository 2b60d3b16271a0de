//! Calls. Arguments are matched to parameters here, when the rule is made, and never again.

use std::iter::once;

use dlr_core::protocol::{CallShape, Message};
use dlr_core::{Closure, Context, Expr, FaultKind, Operand, Result, RuleBuilder};

use super::binders::send;
use super::values::{Method, World};

/// Whether `value` is one of Sprig's functions. The shape that this requires also settles which one it is.
pub fn is_function(cx: &Context, rule: &mut RuleBuilder, value: &Operand) -> bool {
    let shape = rule.require_shape(value);
    shape.holds::<Closure>(cx) && shape.owner(cx) == World::of(cx).id
}

/// A call of `callee` with `receiver` as its `self`. An argument too many is dropped, and one too few is undefined.
pub fn bind(
    cx: &Context,
    rule: &mut RuleBuilder,
    callee: &Operand,
    receiver: Expr,
    call: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    let is_own = is_function(cx, rule, callee);
    if let Some(method) = callee.value.downcast::<Method>(cx) {
        let function = Operand { expr: callee.expr.clone().load(Method::FUNCTION), value: method.get(cx).function };
        return bind(cx, rule, &function, callee.expr.clone().load(Method::RECEIVER), call, args);
    }
    let Some(closure) = callee.value.downcast::<Closure>(cx).filter(|_| is_own) else {
        return Ok(send(Message::Invoke(call.clone()), once(callee.expr.clone()).chain(Operand::exprs(args))));
    };

    // Sprig has no syntax for keywords or blocks, but other languages pass them. A block is the last positional.
    let (positional, rest) = args.split_at(call.positional);
    let (keywords, block) = rest.split_at(call.keywords.len());
    let parameters = &closure.lambda(cx).parameters()[1..];
    let mut values: Vec<_> = Operand::exprs(positional).chain(Operand::exprs(block)).collect();
    values.resize(parameters.len(), Expr::constant(World::of(cx).undefined));
    for (name, value) in call.keywords.iter().zip(keywords) {
        let index = parameters.iter().position(|parameter| parameter.name() == Some(name));
        values[index.ok_or_else(|| FaultKind::Arguments.error(format!("no parameter '{name}'")))?] = value.expr.clone();
    }
    Ok(callee.expr.clone().call(once(receiver).chain(values)))
}
