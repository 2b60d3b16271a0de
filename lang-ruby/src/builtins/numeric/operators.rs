//! The operators that Integer and Float share.

use std::cmp::Ordering;

use dlr_core::library::{float, integer};
use dlr_core::protocol::{BinaryOp, UnaryOp};
use dlr_core::{Comparison, rules};

use crate::builtins::numeric::integer::MAX_BITS;
use crate::prelude::*;

/// An Integer or a Float as a double.
pub fn as_double(cx: &Context, value: Value) -> Option<f64> {
    value.as_float().or_else(|| value.is_integer(cx).then(|| integer::to_float(cx, value)))
}

pub fn zero_division(cx: &Context) -> Error {
    Builtin::ZeroDivisionError.error(cx, "divided by 0")
}

pub fn inline(rule: &mut RuleBuilder, op: BinaryOp, args: &[Operand]) -> Result<Option<Expr>> {
    Ok(rules::arithmetic(rule, op, &args[0], &args[1]))
}

fn inline_divide(_: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    if args.iter().all(|operand| operand.value.is_int()) {
        return inline(rule, BinaryOp::FloorDivide, args);
    }
    let operands = [rules::as_float(rule, &args[0]), rules::as_float(rule, &args[1])];
    Ok(if let [Some(a), Some(b)] = operands { Some(Expr::prim(Prim::FloatDiv, [a, b])) } else { None })
}

fn inline_equal(_: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    let is_constant = args[1].value.is_nil() || args[1].value.as_bool().is_some();
    Ok(inline(rule, BinaryOp::Equal, args)?.or_else(|| is_constant.then(|| Expr::constant(false))))
}

fn inline_order(_: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    let [less, greater, equal] =
        [BinaryOp::Less, BinaryOp::Greater, BinaryOp::Equal].map(|op| rules::arithmetic(rule, op, &args[0], &args[1]));
    let (Some(less), Some(greater), Some(equal)) = (less, greater, equal) else { return Ok(None) };
    Ok(Some(Expr::if_else(
        less,
        Expr::int(-1),
        Expr::if_else(greater, Expr::int(1), Expr::if_then(equal, Expr::int(0))),
    )))
}

/// `a name b`, by `on_integers`, `on_doubles` or `coerce`.
fn apply(
    cx: &mut Context,
    name: &str,
    [a, b]: [Value; 2],
    on_integers: fn(&mut Context, Value, Value) -> Result<Value>,
    on_doubles: fn(f64, f64) -> f64,
) -> Result<Value> {
    if a.is_integer(cx) && b.is_integer(cx) {
        return on_integers(cx, a, b);
    }
    match (as_double(cx, a), as_double(cx, b)) {
        (Some(a), Some(b)) => Ok(cx.float(on_doubles(a, b))),
        _ => send(cx, a, "__coerce_and_send", &[symbol(cx, name), b]),
    }
}

pub fn nonzero(cx: &Context, divisor: Value) -> Result<Value> {
    if divisor == Value::int(0) { Err(zero_division(cx)) } else { Ok(divisor) }
}

/// `None` unless both are Integers or Floats; `Some(None)` if one is NaN.
fn order(cx: &Context, a: Value, b: Value) -> Option<Option<Ordering>> {
    Some(match (a.as_float(), b.as_float()) {
        (Some(a), Some(b)) => a.partial_cmp(&b),
        _ if b.as_float().is_none() && !b.is_integer(cx) => return None,
        (Some(a), None) => integer::compare_float(cx, b, a).map(Ordering::reverse),
        (None, Some(b)) => integer::compare_float(cx, a, b),
        (None, None) => Some(integer::compare(cx, a, b)),
    })
}

fn relate(cx: &mut Context, name: &str, comparison: Comparison, a: Value, b: Value) -> Result<Value> {
    match order(cx, a, b) {
        Some(order) => Ok(order.is_some_and(|order| comparison.holds(order, Ordering::Equal)).into()),
        None => send(cx, a, "__coerce_and_relate", &[symbol(cx, name), b]),
    }
}

/// A remainder of zero has the sign of the dividend.
fn float_modulo(a: f64, b: f64) -> f64 {
    let remainder = float::floor_mod(a, b);
    if remainder == 0.0 { remainder.copysign(a) } else { remainder }
}

#[natives]
pub mod methods {
    #[native(name = "+", inline = |_, rule, args| inline(rule, BinaryOp::Add, args))]
    fn add(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        apply(cx, "+", [this, other], |cx, a, b| Ok(integer::add(cx, a, b)), |a, b| a + b)
    }

    #[native(name = "-", inline = |_, rule, args| inline(rule, BinaryOp::Subtract, args))]
    fn subtract(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        apply(cx, "-", [this, other], |cx, a, b| Ok(integer::sub(cx, a, b)), |a, b| a - b)
    }

    #[native(name = "*", inline = |_, rule, args| inline(rule, BinaryOp::Multiply, args))]
    fn multiply(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        apply(cx, "*", [this, other], integer::mul, |a, b| a * b)
    }

    #[native(name = "/", inline = inline_divide)]
    fn divide(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        apply(cx, "/", [this, other], |cx, a, b| integer::floor_div(cx, a, nonzero(cx, b)?), |a, b| a / b)
    }

    #[native(name = "%", alias = "modulo", inline = |_, rule, args| inline(rule, BinaryOp::Modulo, args))]
    fn modulo(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        if as_double(cx, other) == Some(0.0) {
            return Err(zero_division(cx));
        }
        apply(cx, "%", [this, other], |cx, a, b| integer::floor_mod(cx, a, nonzero(cx, b)?), float_modulo)
    }

    #[native(name = "**")]
    fn power(cx: &mut Context, this: Value, exponent: Value) -> Result<Value> {
        let is_fraction = exponent.as_float().is_some_and(|exponent| exponent.fract() != 0.0 && exponent.is_finite());
        if is_fraction && as_double(cx, this).is_some_and(|base| base < 0.0) {
            let base = send(cx, this, "to_c", &[])?;
            return send(cx, base, "**", &[exponent]);
        }
        let on_integers = |cx: &mut Context, base, exponent: Value| {
            let bits = integer::bit_length(cx, integer::abs(cx, base)) as i64;
            let size = exponent.as_int().and_then(|exponent| exponent.checked_mul(bits));
            if bits > 1 && size.is_none_or(|size| !(-MAX_BITS..=MAX_BITS).contains(&size)) {
                return Err(argument_error(cx, "exponent is too large"));
            }
            if !integer::is_negative(cx, exponent) {
                return integer::pow(cx, base, exponent);
            }
            if integer::abs(cx, base) == Value::int(1) {
                return integer::pow(cx, base, integer::negate(cx, exponent));
            }
            let base = send(cx, base, "to_r", &[])?;
            send(cx, base, "**", &[exponent])
        };
        apply(cx, "**", [this, exponent], on_integers, f64::powf)
    }

    #[native]
    fn fdiv(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        let on_integers = |cx: &mut Context, a, b| {
            Ok(cx.float(if b == Value::int(0) { integer::to_float(cx, a) / 0.0 } else { integer::true_div(cx, a, b)? }))
        };
        apply(cx, "fdiv", [this, other], on_integers, |a, b| a / b)
    }

    #[native(name = "-@", inline = |_, rule, args| Ok(rules::unary(rule, UnaryOp::Negate, &args[0])))]
    fn negate(cx: &Context, this: Value) -> Value {
        this.as_float().map_or_else(|| integer::negate(cx, this), |float| cx.float(-float))
    }

    #[native(alias = "magnitude", inline = |_, rule, args| Ok(rules::unary(rule, UnaryOp::Absolute, &args[0])))]
    fn abs(cx: &Context, this: Value) -> Value {
        this.as_float().map_or_else(|| integer::abs(cx, this), |float| cx.float(float.abs()))
    }

    #[native(inline = |_, rule, args| Ok(rules::as_float(rule, &args[0])))]
    fn to_f(cx: &Context, this: Value) -> Option<f64> {
        as_double(cx, this)
    }

    #[native(name = "==", alias = "===", inline = inline_equal)]
    fn equals(cx: &mut Context, this: Value, other: Value) -> Result<bool> {
        match order(cx, this, other) {
            Some(order) => Ok(order == Some(Ordering::Equal)),
            None => Ok(send(cx, other, "==", &[this])?.is_truthy()),
        }
    }

    #[native(name = "eql?")]
    fn is_eql(cx: &Context, this: Value, other: Value) -> bool {
        this.as_float().is_some() == other.as_float().is_some() && order(cx, this, other) == Some(Some(Ordering::Equal))
    }

    #[native(name = "<=>", inline = inline_order)]
    fn compare(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        match order(cx, this, other) {
            Some(order) => Ok(order.map_or(Value::NIL, |order| Value::int(order as i64))),
            None => send(cx, this, "__coerce_and_compare", &[other]),
        }
    }

    #[native(name = "<", inline = |_, rule, args| inline(rule, BinaryOp::Less, args))]
    fn is_less(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        relate(cx, "<", Comparison::Less, this, other)
    }

    #[native(name = "<=", inline = |_, rule, args| inline(rule, BinaryOp::LessOrEqual, args))]
    fn is_at_most(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        relate(cx, "<=", Comparison::LessOrEqual, this, other)
    }

    #[native(name = ">", inline = |_, rule, args| inline(rule, BinaryOp::Greater, args))]
    fn is_greater(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        relate(cx, ">", Comparison::Greater, this, other)
    }

    #[native(name = ">=", inline = |_, rule, args| inline(rule, BinaryOp::GreaterOrEqual, args))]
    fn is_at_least(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        relate(cx, ">=", Comparison::GreaterOrEqual, this, other)
    }
}
