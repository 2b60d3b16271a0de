//! The implicit conversions, for core source.

use crate::prelude::*;
use crate::support::calls::{as_ordering, claims_method};
use crate::support::convert;
use crate::support::exceptions::{comparison_error, describe_operand};

/// The argument itself, if it has `shape`.
fn unchanged_if(rule: &mut RuleBuilder, argument: &Operand, shape: Shape) -> Result<Option<Expr>> {
    Ok((rule.require_shape(argument) == shape).then(|| argument.expr.clone()))
}

fn unchanged_if_text(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    rule.require_shape(&args[1]);
    Ok(Str::of(cx, args[1].value).map(|_| args[1].expr.clone()))
}

fn inline_try_ary(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    rule.require_shape(&args[1]);
    if Array::of(cx, args[1].value).is_some() {
        return Ok(Some(args[1].expr.clone()));
    }
    Ok((!crate::binders::may_convert(cx, rule, &args[1], "to_ary")?).then(Expr::nil))
}

fn inline_class_of(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    rule.require_shape(&args[1]);
    Ok(Some(Expr::constant(real_class(cx, args[1].value))))
}

#[natives]
pub mod methods {
    #[native(function, inline = |_, rule, args| unchanged_if(rule, &args[1], Shape::INT))]
    fn __to_int(cx: &mut Context, _this: Value, value: Value) -> Result<Value> {
        convert::to_int(cx, value)
    }

    #[native(function, inline = unchanged_if_text)]
    fn __to_str(cx: &mut Context, _this: Value, value: Value) -> Result<Str> {
        convert::to_str(cx, value)
    }

    #[native(function, inline = |cx, rule, args| unchanged_if(rule, &args[1], Builtin::Array.shape(cx)))]
    fn __to_ary(cx: &mut Context, _this: Value, value: Value) -> Result<Array> {
        convert::to_ary(cx, value)
    }

    #[native(function, inline = |cx, rule, args| unchanged_if(rule, &args[1], Builtin::Hash.shape(cx)))]
    fn __to_hash(cx: &mut Context, _this: Value, value: Value) -> Result<Hash> {
        convert::to_hash(cx, value)
    }

    #[native(function)]
    fn __to_sym(cx: &mut Context, _this: Value, value: Value) -> Result<Value> {
        convert::to_symbol(cx, value)
    }

    #[native(function, inline = inline_try_ary)]
    fn __try_ary(cx: &mut Context, _this: Value, value: Value) -> Result<Option<Array>> {
        convert::try_array(cx, value, "to_ary")
    }

    #[native(function, inline = unchanged_if_text)]
    fn __try_str(cx: &mut Context, _this: Value, value: Value) -> Result<Option<Str>> {
        convert::try_str(cx, value)
    }

    #[native(function)]
    fn __try_hash(cx: &mut Context, _this: Value, value: Value) -> Result<Option<Hash>> {
        convert::try_hash(cx, value)
    }

    #[native(function)]
    fn __to_float(cx: &mut Context, _this: Value, value: Value) -> Result<f64> {
        convert::to_float(cx, value)
    }

    /// An Integer that fits in 64 bits.
    #[native(function, inline = |_, rule, args| unchanged_if(rule, &args[1], Shape::INT))]
    fn __to_index(cx: &mut Context, _this: Value, value: Value) -> Result<i64> {
        convert::to_index(cx, value)
    }

    /// What the method `name` of `value` returns, in an Array that is empty if it has none.
    #[native(function)]
    fn __try_send(cx: &mut Context, _this: Value, value: Value, name: Name) -> Result<Array> {
        try_send(cx, value, &name, &[]).map(|result| Array::new(cx, result.as_slice()))
    }

    /// What `p` shows for `value`.
    #[native(function)]
    fn __inspect(cx: &mut Context, _this: Value, value: Value) -> Result<Str> {
        convert::inspected(cx, value)
    }

    /// These two work on a BasicObject.
    #[native(function, inline = inline_class_of)]
    fn __class_of(cx: &Context, _this: Value, value: Value) -> Gc<Module> {
        real_class(cx, value)
    }

    #[native(function, name = "__responds?")]
    fn responds(cx: &mut Context, _this: Value, value: Value, name: Name) -> Result<bool> {
        claims_method(cx, value, &name)
    }

    /// The Integer that `result`, which came from comparing `a` with `b`, stands for.
    #[native(function, inline = |_, rule, args| unchanged_if(rule, &args[1], Shape::INT))]
    fn __sign(cx: &mut Context, _this: Value, result: Value, a: Value, b: Value) -> Result<i32> {
        as_ordering(cx, result, a, b).map(|order| order as i32)
    }

    #[native(function)]
    fn __fail_comparison(cx: &mut Context, _this: Value, a: Value, b: Value) -> Result<()> {
        Err(comparison_error(cx, a, b))
    }

    /// What errors about conversion call `value`.
    #[native(function)]
    fn __describe(cx: &Context, _this: Value, value: Value) -> Str {
        string(cx, convert::describe(cx, value))
    }

    /// What errors about coercion call `value`.
    #[native(function)]
    fn __describe_operand(cx: &mut Context, _this: Value, value: Value) -> Str {
        let description = describe_operand(cx, value);
        string(cx, description)
    }
}
