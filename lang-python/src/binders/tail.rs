//! Calls with very many arguments. A rule is as long as its call, so the last of them travel together in one.

use dlr_core::natives::NativeFunction;
use dlr_core::protocol::CallShape;
use dlr_core::signature::{Argument, match_arguments};

use super::native;
use crate::objects::tuple::TUPLE;
use crate::prelude::*;

/// How many positional arguments are passed singly before a [`Tail`].
pub(crate) const MAX_SINGLE: usize = 256;

/// Stands for the rest of a call's positional arguments.
#[derive(Trace)]
pub(crate) struct Tail(pub Gc<List>);

pub(super) fn has_tail(cx: &Context, rule: &mut RuleBuilder, call: &CallShape, args: &[Operand]) -> bool {
    call.positional > MAX_SINGLE && rule.require_shape(&args[call.positional - 1]).holds::<Tail>(cx)
}

/// A tree for a tuple of `args`, of which the last is a tail.
pub(super) fn gather(args: &[Operand]) -> Expr {
    let gather = |cx: &mut Context, args: &[Value]| {
        let (&tail, single) = args.split_last().expect("there is a tail");
        let all = List::new(cx, TUPLE.shape(cx), single);
        all.append(cx, Gc::<Tail>::from_value(cx, tail)?.get(cx).0);
        Ok(all.into())
    };
    native("gather", gather, Operand::exprs(args))
}

/// A call of `function` with a tail, if it takes any number of arguments.
pub(super) fn call_native(
    cx: &Context,
    function: &'static NativeFunction,
    call: &CallShape,
    args: &[Operand],
) -> Option<Expr> {
    let value = |argument| match argument {
        Argument::Given(position) => args[position].expr.clone(),
        Argument::Omitted => Expr::missing(),
        Argument::Rest(positions) => gather(&args[positions]),
        Argument::Keywords(keywords) => {
            let pairs =
                keywords.iter().flat_map(|(name, at)| [Expr::constant(new_str(cx, name)), args[*at].expr.clone()]);
            Expr::prim(Prim::NewList(Shape::LIST), pairs)
        }
    };
    Some(function.native().call(match_arguments(function.parameters, call).ok()?.into_iter().map(value)))
}
