//! Operators. The machine supplies the fast paths, and only what they decline is written here.

use dlr_core::library::{float, integer};
use dlr_core::protocol::BinaryOp;
use dlr_core::{Context, Expr, FaultKind, Native, Operand, Result, RuleBuilder, Text, Value, rules};

use super::values::{display, new_text};

pub fn binary(cx: &Context, rule: &mut RuleBuilder, op: BinaryOp, args: &[Operand]) -> Option<Expr> {
    let (left, right) = (&args[0], &args[1]);
    if let Some(fast) = rules::arithmetic(rule, op, left, right) {
        return Some(fast);
    }
    match op {
        _ if args.iter().all(|arg| as_float(cx, arg.value).is_some()) => {
            Some(Native::new("arithmetic", move |cx, args| arithmetic(cx, op, args)).call(Operand::exprs(args)))
        }
        BinaryOp::Add if left.value.is::<Text>(cx) => Some(Native::new("join", join).call(Operand::exprs(args))),
        BinaryOp::Equal => rules::texts_equal(cx, rule, left, right),
        BinaryOp::NotEqual => rules::texts_equal(cx, rule, left, right).map(|are_equal| !are_equal),
        _ => None,
    }
}

/// `==` or `!=` for values that have no meaning of their own for it.
pub fn identity(op: BinaryOp, args: &[Operand]) -> Expr {
    let are_same = args[0].expr.clone().same(args[1].expr.clone());
    if op == BinaryOp::Equal { are_same } else { !are_same }
}

fn as_float(cx: &Context, value: Value) -> Option<f64> {
    value.as_float().or_else(|| value.is_integer(cx).then(|| integer::to_float(cx, value)))
}

/// Overflow, big integers and division by zero.
fn arithmetic(cx: &mut Context, op: BinaryOp, args: &[Value]) -> Result<Value> {
    let [a, b] = [args[0], args[1]];
    let [x, y] = [a, b].map(|number| as_float(cx, number).expect("the rule requires both shapes"));
    let are_integers = a.is_integer(cx) && b.is_integer(cx);
    Ok(match (op, op.comparison()) {
        (_, Some(comparison)) if are_integers => comparison.holds(integer::compare(cx, a, b) as i8, 0).into(),
        (_, Some(comparison)) => comparison.holds(x, y).into(),
        (BinaryOp::Divide | BinaryOp::Modulo, _) if y == 0.0 => {
            return Err(FaultKind::ZeroDivision.error("division by zero"));
        }
        (BinaryOp::Add, _) if are_integers => integer::add(cx, a, b),
        (BinaryOp::Subtract, _) if are_integers => integer::sub(cx, a, b),
        (BinaryOp::Multiply, _) if are_integers => integer::mul(cx, a, b)?,
        (BinaryOp::Modulo, _) if are_integers => integer::floor_mod(cx, a, b)?,
        (BinaryOp::Add, _) => cx.float(x + y),
        (BinaryOp::Subtract, _) => cx.float(x - y),
        (BinaryOp::Multiply, _) => cx.float(x * y),
        (BinaryOp::Divide, _) => cx.float(x / y),
        (BinaryOp::Modulo, _) => cx.float(float::floor_mod(x, y)),
        _ => return Err(FaultKind::Type.error(format!("Sprig has no operator {op:?}"))),
    })
}

fn join(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let (left, right) = (display(cx, args[0])?, display(cx, args[1])?);
    // A script chooses this size, so the memory limit must be asked first.
    cx.reserve(left.len() + right.len())?;
    Ok(new_text(cx, &(left + &right)))
}
