//! Arithmetic on 63-bit integers and doubles.

use crate::protocol::{BinaryOp, UnaryOp};
use crate::{Comparison, Expr, Operand, Prim, RuleBuilder, Shape, Value};

/// Every integer smaller than this in magnitude is a double.
const EXACT_LIMIT: i64 = 1 << 53;

/// `a op b` for integers and doubles, where the result is what any language would give. Requires both shapes.
///
/// `Divide` is true division; `FloorDivide` and `Modulo` round down. It declines other types, results that overflow,
/// a divisor of zero, an integer divisor or a shift that is negative, any `Power` but a square, and `FloorDivide` and
/// `Modulo` of doubles.
pub fn arithmetic(rule: &mut RuleBuilder, op: BinaryOp, a: &Operand, b: &Operand) -> Option<Expr> {
    let shapes = [rule.require_shape(a), rule.require_shape(b)];
    if !shapes.iter().all(|shape| [Shape::INT, Shape::FLOAT].contains(shape)) {
        return None;
    }
    if op == BinaryOp::Power {
        return square(rule, a, b);
    }
    match (a.value.as_int(), b.value.as_int()) {
        (Some(i), Some(j)) if op != BinaryOp::Divide => integer_arithmetic(rule, op, [a, b], i, j),
        _ => float_arithmetic(rule, op, a, b),
    }
}

/// `base` to the power of `exponent`, if that is the integer two and the result cannot overflow.
fn square(rule: &mut RuleBuilder, base: &Operand, exponent: &Operand) -> Option<Expr> {
    const MAX_BASE: f64 = 1e18;
    rule.branch_on(exponent.expr.clone().same(Expr::int(2)), exponent.value == Value::int(2)).then_some(())?;
    if let Some(float) = base.value.as_float() {
        let is =
            |comparison, bound| Expr::prim(Prim::FloatCompare(comparison), [base.expr.clone(), Expr::float(bound)]);
        let is_moderate = is(Comparison::Less, MAX_BASE).and(is(Comparison::Greater, -MAX_BASE));
        rule.branch_on(is_moderate, float.abs() < MAX_BASE).then_some(())?;
    }
    arithmetic(rule, BinaryOp::Multiply, base, base)
}

fn integer_arithmetic(rule: &mut RuleBuilder, op: BinaryOp, operands: [&Operand; 2], i: i64, j: i64) -> Option<Expr> {
    let apply = |prim| Expr::prim(prim, operands.map(|operand| operand.expr.clone()));
    let fits = |prim, result: i64| Some((apply(prim), Value::checked_int(result).is_some()));
    let is_at_least = |least| Some((compare(Comparison::GreaterOrEqual, operands[1], least), j >= least));
    let (prim, condition) = match op {
        BinaryOp::Add => (Prim::IntAdd, fits(Prim::IntAddFits, i + j)),
        BinaryOp::Subtract => (Prim::IntSub, fits(Prim::IntSubFits, i - j)),
        BinaryOp::Multiply => (Prim::IntMul, fits(Prim::IntMulFits, i.saturating_mul(j))),
        BinaryOp::FloorDivide => (Prim::IntFloorDiv, is_at_least(1)),
        BinaryOp::Modulo => (Prim::IntFloorMod, is_at_least(1)),
        BinaryOp::And => (Prim::IntAnd, None),
        BinaryOp::Or => (Prim::IntOr, None),
        BinaryOp::Xor => (Prim::IntXor, None),
        BinaryOp::ShiftLeft => (
            Prim::IntShl,
            fits(Prim::IntShlFits, if (0..63).contains(&j) { i.saturating_mul(1 << j) } else { i64::MAX }),
        ),
        BinaryOp::ShiftRight => (Prim::IntShr, is_at_least(0)),
        _ => (Prim::IntCompare(op.comparison()?), None),
    };
    condition.is_none_or(|(test, outcome)| rule.branch_on(test, outcome)).then(|| apply(prim))
}

fn float_arithmetic(rule: &mut RuleBuilder, op: BinaryOp, a: &Operand, b: &Operand) -> Option<Expr> {
    let (prim, must_be_exact) = match op {
        BinaryOp::Add => (Prim::FloatAdd, false),
        BinaryOp::Subtract => (Prim::FloatSub, false),
        BinaryOp::Multiply => (Prim::FloatMul, false),
        BinaryOp::Divide => (Prim::FloatDiv, a.value.is_int() && b.value.is_int()),
        _ => (Prim::FloatCompare(op.comparison()?), true),
    };
    if must_be_exact && !(converts_exactly(rule, a) && converts_exactly(rule, b)) {
        return None;
    }
    let (left, right) = (as_float(rule, a)?, as_float(rule, b)?);
    if op == BinaryOp::Divide {
        let test = Expr::prim(Prim::FloatCompare(Comparison::NotEqual), [right.clone(), Expr::float(0.0)]);
        rule.branch_on(test, b.value != Value::int(0) && b.value.as_float() != Some(0.0)).then_some(())?;
    }
    Some(Expr::prim(prim, [left, right]))
}

fn converts_exactly(rule: &mut RuleBuilder, operand: &Operand) -> bool {
    operand.value.as_int().is_none_or(|int| {
        let test =
            compare(Comparison::Greater, operand, -EXACT_LIMIT).and(compare(Comparison::Less, operand, EXACT_LIMIT));
        rule.branch_on(test, int.abs() < EXACT_LIMIT)
    })
}

fn compare(comparison: Comparison, operand: &Operand, bound: i64) -> Expr {
    Expr::prim(Prim::IntCompare(comparison), [operand.expr.clone(), Expr::int(bound)])
}

/// An integer or a double, as a double. Requires its shape.
pub fn as_float(rule: &mut RuleBuilder, operand: &Operand) -> Option<Expr> {
    match rule.require_shape(operand) {
        Shape::FLOAT => Some(operand.expr.clone()),
        Shape::INT => Some(Expr::prim(Prim::IntToFloat, [operand.expr.clone()])),
        _ => None,
    }
}

/// A double as an integer: truncated, or first rounded by [`Prim::FloatFloor`] or [`Prim::FloatCeil`]. Requires its
/// shape, and declines one that is too large or not finite.
pub fn float_to_int(rule: &mut RuleBuilder, operand: &Operand, rounding: Option<Prim>) -> Option<Expr> {
    rule.require_shape(operand);
    // Doubles near the limit are whole, so rounding cannot carry one past it.
    let fits = operand.value.as_float()?.abs() < Value::MAX_INT as f64;
    let rounded = rounding.iter().fold(operand.expr.clone(), |float, &prim| Expr::prim(prim, [float]));
    rule.branch_on(Expr::prim(Prim::FloatFitsInt, [operand.expr.clone()]), fits)
        .then(|| Expr::prim(Prim::FloatToInt, [rounded]))
}

/// `op a` for an integer or a double. Requires its shape, and declines a result that overflows.
pub fn unary(rule: &mut RuleBuilder, op: UnaryOp, a: &Operand) -> Option<Expr> {
    let mut negated = || arithmetic(rule, BinaryOp::Subtract, &Operand::constant(0), a);
    let target = match (a.value.shape(), op) {
        (Shape::INT | Shape::FLOAT, UnaryOp::Plus) => Some(a.expr.clone()),
        (Shape::INT, UnaryOp::Negate) => negated(),
        (Shape::INT, UnaryOp::Absolute) => {
            negated().map(|negated| Expr::if_else(compare(Comparison::Less, a, 0), negated, a.expr.clone()))
        }
        (Shape::INT, UnaryOp::Invert) => Some(Expr::prim(Prim::IntXor, [a.expr.clone(), Expr::int(-1)])),
        (Shape::FLOAT, UnaryOp::Negate) => Some(Expr::prim(Prim::FloatNeg, [a.expr.clone()])),
        (Shape::FLOAT, UnaryOp::Absolute) => Some(Expr::prim(Prim::FloatAbs, [a.expr.clone()])),
        _ => None,
    };
    rule.require_shape(a);
    target
}

impl BinaryOp {
    /// The relation, if this operator is one.
    pub fn comparison(self) -> Option<Comparison> {
        Some(match self {
            Self::Equal => Comparison::Equal,
            Self::NotEqual => Comparison::NotEqual,
            Self::Less => Comparison::Less,
            Self::LessOrEqual => Comparison::LessOrEqual,
            Self::Greater => Comparison::Greater,
            Self::GreaterOrEqual => Comparison::GreaterOrEqual,
            _ => return None,
        })
    }
}
