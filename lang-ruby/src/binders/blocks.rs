//! Calling blocks, and making them from `&value`.

use dlr_core::protocol::CallShape;
use dlr_core::{Binder, Closure, Comparison, Native};

use super::Destructure;
use super::arguments::Passed;
use super::calls::{Access, Call, Target, bind_named};
use super::collections::may_convert;
use crate::model::function::{Function, Kind, SELF_FIELD, Signature};
use crate::model::module::class_name;
use crate::prelude::*;

/// Calls the block `args[0]`.
pub fn bind_yield(cx: &mut Context, rule: &mut RuleBuilder, shape: &CallShape, args: &[Operand]) -> Result<Expr> {
    rule.require_shape(&args[0]);
    if args[0].value.is_nil() {
        return Err(Builtin::LocalJumpError.error(cx, "no block given (yield)"));
    }
    bind_with_self(cx, rule, args[0].expr.clone().load(Closure::field(SELF_FIELD)), shape, args)
}

/// Calls the block `args[0]`, whose shape is required, with `this` as its self.
pub fn bind_with_self(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    this: Expr,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    let block = as_proc(cx, args[0].value).ok_or_else(|| type_error(cx, "the block is not a Proc"))?;
    let function = Function::of(cx, block).clone();
    if let Some(name) = &function.symbol {
        return bind_symbol(cx, rule, name, shape, &args[1..]);
    }
    let mut passed = Passed::new(shape, &args[1..]);
    if block.shape().has_property(cx, super::arguments::RUBY2_KEYWORDS) {
        passed.gather_flagged_keywords(cx);
    }
    let call = |values: Vec<Expr>, block| args[0].expr.clone().call([this.clone(), block].into_iter().chain(values));
    let (signature, given_block) = (&function.signature, passed.block());
    if function.kind == Kind::Lambda {
        return Ok(call(passed.match_strictly(cx, signature)?, given_block));
    }
    if signature.spreads_array() && shape.positional == 1 && shape.keywords.is_empty() {
        rule.require_shape(&args[1]);
        if let Some(array) = Array::of(cx, args[1].value) {
            passed.positional = spread(rule, signature, &args[1].expr, array.len(cx));
        } else if may_convert(cx, rule, &args[1], "to_ary")? {
            let list = Expr::dynamic(Destructure, [args[1].expr.clone()]);
            let again = Call { target: Target::Block, shape: shape.clone() };
            return Ok(Expr::dynamic(again, [args[0].expr.clone(), list].into_iter().chain(passed.block)));
        }
    }
    Ok(call(passed.match_loosely(cx, signature)?, given_block))
}

/// The elements of `array` that a block with `signature` can see.
fn spread(rule: &mut RuleBuilder, signature: &Signature, array: &Expr, length: usize) -> Vec<Expr> {
    let wanted = if signature.has_rest { usize::MAX } else { signature.required + signature.optional + signature.post };
    let (comparison, count) =
        if length >= wanted { (Comparison::GreaterOrEqual, wanted) } else { (Comparison::Equal, length) };
    rule.require(Expr::prim(Prim::IntCompare(comparison), [array.clone().load(List::LENGTH), Expr::int(count as i64)]));
    (0..count).map(|index| Expr::prim(Prim::ListGet, [array.clone(), Expr::int(index as i64)])).collect()
}

/// Calls the method `name` of the first of `args`.
pub fn bind_symbol(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    name: &Name,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    let positional = shape.positional.checked_sub(1).ok_or_else(|| argument_error(cx, "no receiver given"))?;
    bind_named(cx, rule, name, Access::Outside, &CallShape { positional, ..shape.clone() }, args)
}

pub fn as_proc(cx: &Context, value: Value) -> Option<Gc<Closure>> {
    value.downcast(cx).filter(|_| value.owner(cx) == state(cx).id)
}

/// `&value`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ToProc;

impl Binder for ToProc {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        rule.require_shape(&args[0]);
        if args[0].value.is_nil() || as_proc(cx, args[0].value).is_some() {
            return Ok(args[0].expr.clone());
        }
        let convert = Native::new("to_proc", |cx, args| {
            let converted = try_send(cx, args[0], "to_proc", &[])?.filter(|&block| as_proc(cx, block).is_some());
            converted.ok_or_else(|| {
                type_error(cx, format!("wrong argument type {} (expected Proc)", class_name(cx, args[0])))
            })
        });
        Ok(convert.call([args[0].expr.clone()]))
    }
}
