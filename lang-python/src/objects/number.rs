//! Arithmetic on integers and floats, for the cases that have no rule of primitives.

use std::cmp::Ordering;

use dlr_core::library::{float as doubles, integer};

use super::int::{BOOL, INT};
use super::{float, new_complex};
use crate::binders::{Operator, native};
use crate::prelude::*;

/// An instance of a subclass of `int` or `float`.
#[derive(Trace)]
pub struct Boxed(pub Value);

/// `value` as an instance of `class`, which is `exact` or a subclass.
pub(super) fn instance_of(cx: &Context, class: Gc<Type>, exact: &'static TypeDef, value: Value) -> Value {
    if class.is_exactly(cx, exact) { value } else { cx.alloc(class.get(cx).shape, Boxed(value)).into() }
}

pub fn division_by_zero() -> Error {
    FaultKind::ZeroDivision.error("division by zero")
}

/// A direct call for `op` if both operands, whose shapes this requires, are plain numbers that have it.
pub(crate) fn bind(cx: &Context, rule: &mut RuleBuilder, op: Operator, args: &[Operand]) -> Option<Expr> {
    let classes = [&args[0], &args[1]].map(|operand| crate::binders::require_class(cx, rule, operand));
    let is_int = |class: &Gc<Type>| class.is_exactly(cx, &INT) || class.is_exactly(cx, &BOOL);
    let are_numbers = classes.iter().all(|class| is_int(class) || class.is_exactly(cx, &float::FLOAT));
    let is_bitwise =
        matches!(op, Operator::And | Operator::Or | Operator::Xor | Operator::ShiftLeft | Operator::ShiftRight);
    let applies = are_numbers && op != Operator::MatrixMultiply && (!is_bitwise || classes.iter().all(is_int));
    if applies && classes.iter().all(|class| class.is_exactly(cx, &INT)) {
        let apply = move |cx: &mut Context, args: &[Value]| on_integers(cx, op, Int(args[0]), Int(args[1]));
        return Some(native("integer_arithmetic", apply, Operand::exprs(args)));
    }
    applies.then(|| native("arithmetic", move |cx, args| arithmetic(cx, op, args[0], args[1]), Operand::exprs(args)))
}

/// `a op b`, or `NotImplemented`.
pub(super) fn arithmetic(cx: &mut Context, op: Operator, a: Value, b: Value) -> Result<Value> {
    if let Some((x, y)) = Int::of(cx, a).zip(Int::of(cx, b)) {
        let result = on_integers(cx, op, x, y)?;
        let is_logic =
            a.as_bool().and(b.as_bool()).is_some() && matches!(op, Operator::And | Operator::Or | Operator::Xor);
        return Ok(if is_logic { Value::bool(result != Value::int(0)) } else { result });
    }
    match real(cx, a)?.zip(real(cx, b)?) {
        Some((x, y)) => on_floats(cx, op, x, y),
        None => Ok(not_implemented(cx)),
    }
}

/// An integer or a float, as a double.
pub(super) fn real(cx: &Context, value: Value) -> Result<Option<f64>> {
    float::of(cx, value).map(Ok).or_else(|| Some(Int::of(cx, value)?.to_float(cx))).transpose()
}

fn on_integers(cx: &mut Context, op: Operator, Int(a): Int, Int(b): Int) -> Result<Value> {
    use Operator::*;
    Ok(match op {
        Divide | FloorDivide | Modulo | DivMod if b == Value::int(0) => return Err(division_by_zero()),
        ShiftLeft | ShiftRight if integer::is_negative(cx, b) => return Err(value_error("negative shift count")),
        Power if integer::is_negative(cx, b) => on_floats(cx, op, Int(a).to_float(cx)?, Int(b).to_float(cx)?)?,
        Add => integer::add(cx, a, b),
        Subtract => integer::sub(cx, a, b),
        Multiply => integer::mul(cx, a, b)?,
        Divide => {
            let quotient = Some(integer::true_div(cx, a, b)?).filter(|quotient| quotient.is_finite());
            cx.float(quotient.ok_or_else(|| overflow_error("integer division result too large for a float"))?)
        }
        FloorDivide => integer::floor_div(cx, a, b)?,
        Modulo => integer::floor_mod(cx, a, b)?,
        DivMod => new_tuple(cx, &<[Value; 2]>::from(integer::div_mod(cx, a, b)?)),
        Power => integer::pow(cx, a, b)?,
        ShiftLeft => integer::shift_left(cx, a, b)?,
        ShiftRight => integer::shift_right(cx, a, b)?,
        And => integer::and(cx, a, b),
        Or => integer::or(cx, a, b),
        Xor => integer::xor(cx, a, b),
        MatrixMultiply => not_implemented(cx),
    })
}

fn on_floats(cx: &Context, op: Operator, a: f64, b: f64) -> Result<Value> {
    use Operator::*;
    Ok(cx.float(match op {
        Divide | FloorDivide | Modulo | DivMod if b == 0.0 => return Err(division_by_zero()),
        Add => a + b,
        Subtract => a - b,
        Multiply => a * b,
        Divide => a / b,
        FloorDivide => doubles::floor_div(a, b),
        Modulo => doubles::floor_mod(a, b),
        DivMod => {
            return Ok(new_tuple(cx, &[doubles::floor_div(a, b), doubles::floor_mod(a, b)].map(|part| cx.float(part))));
        }
        Power if !a.is_finite() || !b.is_finite() => a.powf(b),
        Power if a == 0.0 && b < 0.0 => return Err(FaultKind::ZeroDivision.error("zero to a negative power")),
        Power if a < 0.0 && b.fract() != 0.0 => {
            let (length, angle) = ((-a).powf(b), std::f64::consts::PI * b);
            if length.is_infinite() {
                return Err(overflow_error("complex exponentiation"));
            }
            return Ok(new_complex(cx, length * angle.cos(), length * angle.sin()));
        }
        Power => Some(a.powf(b))
            .filter(|power| power.is_finite())
            .ok_or_else(|| overflow_error("(34, 'Numerical result out of range')"))?,
        _ => return Ok(not_implemented(cx)),
    }))
}

/// Compares two numbers exactly. `None` if either is something else.
pub(super) fn compare(cx: &Context, a: Value, b: Value, comparison: Comparison) -> Option<bool> {
    let ordering = match (Int::of(cx, a), Int::of(cx, b)) {
        (Some(a), Some(b)) => Some(integer::compare(cx, a.0, b.0)),
        (Some(a), None) => integer::compare_float(cx, a.0, float::of(cx, b)?),
        (None, Some(b)) => integer::compare_float(cx, b.0, float::of(cx, a)?).map(Ordering::reverse),
        (None, None) => float::of(cx, a)?.partial_cmp(&float::of(cx, b)?),
    };
    Some(ordering.map_or(comparison == Comparison::NotEqual, |ordering| comparison.holds(ordering, Ordering::Equal)))
}

/// Declares a module of operator methods that call `$apply(cx, op, left, right)`.
macro_rules! operator_methods {
    ($module:ident, $apply:path; $($op:ident $plain:ident $reflected:ident),*) => {
        #[natives]
        mod $module {
            $(#[native]
            fn $plain(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
                $apply(cx, crate::Operator::$op, this, other)
            }

            #[native]
            fn $reflected(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
                $apply(cx, crate::Operator::$op, other, this)
            })*
        }
    };
    ($module:ident, $apply:path $(, $op:ident $plain:ident $reflected:ident)*) => {
        $crate::objects::number::operator_methods!(
            $module, $apply;
            Add __add__ __radd__, Subtract __sub__ __rsub__, Multiply __mul__ __rmul__, Divide __truediv__ __rtruediv__,
            FloorDivide __floordiv__ __rfloordiv__, Modulo __mod__ __rmod__, DivMod __divmod__ __rdivmod__ $(, $op $plain $reflected)*
        );
    };
}
pub(super) use operator_methods;

/// `digits` without the underscores that may stand between two of them.
pub(super) fn without_underscores(digits: &str, radix: u32) -> Option<String> {
    let is_digit = |neighbour: Option<char>| neighbour.is_some_and(|it| it.is_digit(radix));
    let is_between = |(at, _)| is_digit(digits[..at].chars().next_back()) && is_digit(digits[at + 1..].chars().next());
    digits.match_indices('_').all(is_between).then(|| digits.replace('_', ""))
}

/// The text of a string or of a buffer, which `int` and `float` both read.
pub(super) fn as_text(cx: &mut Context, value: Value) -> Result<Option<String>> {
    if let Some(text) = Str::of(cx, value) {
        return Ok(Some(super::str::unicode::ascii_number(text.get(cx)).into()));
    }
    let bytes = super::bytes::Bytes::from_buffer(cx, value)?;
    Ok(bytes.map(|bytes| bytes.get(cx).iter().map(|&byte| if byte.is_ascii() { byte.into() } else { '?' }).collect()))
}
