//! `int` and `bool`.

mod bytes;
mod parse;

use dlr_core::library::{IBig, integer};
use dlr_core::rules;
pub(crate) use parse::from_literal;

use super::comparisons;
use super::number::{self, Boxed};
use crate::Operator;
use crate::prelude::*;
use crate::state::Common;

/// Turning a number with more digits than this into decimal text, or back, takes quadratic time.
pub const DEFAULT_MAX_DIGITS: usize = 4300;

/// The scope's limit on digits. Zero means none.
pub fn digit_limit(cx: &Context) -> &std::cell::Cell<usize> {
    &crate::state::state(cx).max_digits
}

fn max_digits(cx: &Context) -> usize {
    Some(digit_limit(cx).get()).filter(|&limit| limit > 0).unwrap_or(usize::MAX)
}

pub static INT: TypeDef = TypeDef::new(
    "int",
    storage::<Boxed>,
    &[methods::NATIVES, operators::NATIVES, comparisons::NATIVES, bytes::methods::NATIVES],
)
.common(Common::Int);
pub static BOOL: TypeDef = TypeDef::derived("bool", &INT, &[boolean::NATIVES]).sealed().common(Common::Bool);

/// An integer of either size, from an `int`, a `bool` or an instance of a subclass.
#[derive(Clone, Copy)]
pub struct Int(pub Value);
super::value_wrapper!(Int, "int");

impl Int {
    #[inline]
    pub fn of(cx: &Context, value: Value) -> Option<Self> {
        if value.is_int() {
            return Some(Self(value));
        }
        let plain = value
            .as_bool()
            .map(|truth| Value::int(truth.into()))
            .or_else(|| Some(value.downcast::<Boxed>(cx)?.get(cx).0));
        Some(plain.unwrap_or(value)).filter(|plain| plain.is_integer(cx)).map(Self)
    }

    pub fn to_float(self, cx: &Context) -> Result<f64> {
        Some(integer::to_float(cx, self.0))
            .filter(|float| float.is_finite())
            .ok_or_else(|| overflow_error("int too large to convert to float"))
    }

    pub fn hash(self, cx: &Context) -> i64 {
        Some(integer::hash(cx, self.0)).filter(|&hash| hash != -1).unwrap_or(-2)
    }

    /// The digits in `radix`, after any sign.
    pub fn digits(self, cx: &mut Context, radix: u32) -> Result<String> {
        let limit = max_digits(cx);
        let is_short = |length: usize| radix != 10 || length <= limit;
        let digits = is_short(integer::bit_length(cx, self.0).saturating_sub(1) * 30_102 / 100_000)
            .then(|| integer::to_string(cx, self.0, radix))
            .transpose()?;
        digits.filter(|digits| is_short(digits.trim_start_matches('-').len())).ok_or_else(|| too_many_digits(cx, ""))
    }

    pub fn to_ibig(self, cx: &Context) -> IBig {
        self.0.as_ibig(cx).expect("it is an integer").into_owned()
    }
}

fn too_many_digits(cx: &Context, detail: &str) -> Error {
    let limit = max_digits(cx);
    value_error(format!(
        "Exceeds the limit ({limit} digits) for integer string conversion{detail}; use sys.set_int_max_str_digits() to increase the limit"
    ))
}

fn apply(cx: &mut Context, op: Operator, left: Value, right: Value) -> Result<Value> {
    if Int::of(cx, left).and(Int::of(cx, right)).is_some() {
        number::arithmetic(cx, op, left, right)
    } else {
        Ok(not_implemented(cx))
    }
}
number::operator_methods!(
    operators, apply,
    ShiftLeft __lshift__ __rlshift__, ShiftRight __rshift__ __rrshift__, And __and__ __rand__, Or __or__ __ror__, Xor __xor__ __rxor__
);

fn compare(cx: &mut Context, this: Value, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    Ok(Int::of(cx, other).and_then(|_| number::compare(cx, this, other, comparison)))
}
comparisons!(Value);

/// `int(value)`.
fn convert(cx: &mut Context, value: Value) -> Result<Value> {
    if let Some(small) =
        Str::exact(cx, value).and_then(|text| Some(text.get(cx)).filter(|text| text.len() < 20)?.parse::<i64>().ok())
    {
        return Ok(cx.integer(small));
    }
    let is_plain_text = value.is::<Text>(cx) && class_of(cx, value).get(cx).definition.is_some();
    if !is_plain_text && let Some(result) = ops::call_special(cx, "__int__", &[value])? {
        let int = Int::of(cx, result)
            .ok_or_else(|| type_error(format!("__int__ returned non-int (type {})", type_name(cx, result))))?;
        return ops::check_exact(cx, "__int__", result, &INT).map(|()| int.0);
    }
    if !is_plain_text && ops::is_index(cx, value) {
        return ops::index(cx, value);
    }
    parse::parse(cx, value, 10)?.ok_or_else(|| {
        type_error(format!(
            "int() argument must be a string, a bytes-like object or a real number, not '{}'",
            type_name(cx, value)
        ))
    })
}

#[natives]
mod methods {
    fn inline_new(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(match args {
            [class, value] if class.value == INT.class(cx).into() => match rule.require_shape(value) {
                Shape::INT => Some(value.expr.clone()),
                _ => rules::float_to_int(rule, value, None),
            },
            _ => None,
        })
    }

    #[native(inline = inline_new)]
    fn __new__(cx: &mut Context, class: Gc<Type>, value: Option<Value>, #[named] base: Option<Int>) -> Result<Value> {
        let int = match (value, base.map(|base| base.0.as_int())) {
            (None, None) => Value::int(0),
            (None, Some(_)) => return Err(type_error("int() missing string argument")),
            (Some(value), None) => convert(cx, value)?,
            (Some(value), Some(Some(base @ (0 | 2..=36)))) => {
                let int = if value.is::<Text>(cx) { parse::parse(cx, value, base as u32)? } else { None };
                int.ok_or_else(|| type_error("int() can't convert non-string with explicit base"))?
            }
            _ => return Err(value_error("int() base must be >= 2 and <= 36, or 0")),
        };
        if class.is_exactly(cx, &BOOL) {
            return Err(type_error("int.__new__(bool) is not safe, use bool.__new__()"));
        }
        Ok(number::instance_of(cx, class, &INT, int))
    }

    #[native]
    fn __getnewargs__(cx: &Context, this: Int) -> Value {
        new_tuple(cx, &[this.0])
    }

    #[native]
    fn __pow__(cx: &mut Context, this: Value, other: Value, modulus: OrNil<Value>) -> Result<Value> {
        let Some(modulus) = modulus.0 else { return apply(cx, Operator::Power, this, other) };
        match [this, other, modulus].map(|operand| Int::of(cx, operand)) {
            [Some(_), Some(_), Some(Int(modulus))] if modulus == Value::int(0) => {
                Err(value_error("pow() 3rd argument cannot be 0"))
            }
            [Some(base), Some(exponent), Some(modulus)] => {
                integer::mod_pow(cx, base.0, exponent.0, modulus.0).map_err(|error| match error {
                    Error::Fault(fault) if fault.kind != FaultKind::Memory => {
                        value_error("base is not invertible for the given modulus")
                    }
                    other => other,
                })
            }
            _ => Ok(not_implemented(cx)),
        }
    }

    #[native]
    fn __rpow__(cx: &mut Context, this: Value, other: Value, modulus: OrNil<Value>) -> Result<Value> {
        __pow__(cx, other, this, modulus)
    }

    #[native(
        alias = "__index__",
        alias = "__pos__",
        alias = "__trunc__",
        alias = "__floor__",
        alias = "__ceil__",
        alias = "conjugate"
    )]
    fn __int__(this: Int) -> Int {
        this
    }

    #[native(getter, alias = "numerator")]
    fn real(this: Int) -> Int {
        this
    }

    #[native(getter)]
    fn imag(_this: Value) -> i32 {
        0
    }

    #[native(getter)]
    fn denominator(_this: Value) -> i32 {
        1
    }

    #[native]
    fn __float__(cx: &Context, this: Int) -> Result<f64> {
        this.to_float(cx)
    }

    #[native]
    fn __bool__(this: Int) -> bool {
        this.0 != Value::int(0)
    }

    #[native]
    fn __neg__(cx: &Context, this: Int) -> Value {
        integer::negate(cx, this.0)
    }

    #[native]
    fn __abs__(cx: &Context, this: Int) -> Value {
        integer::abs(cx, this.0)
    }

    #[native]
    fn __invert__(cx: &Context, this: Int) -> Value {
        integer::not(cx, this.0)
    }

    #[native]
    fn __hash__(cx: &Context, this: Int) -> i64 {
        this.hash(cx)
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Int) -> Result<Value> {
        this.digits(cx, 10).map(|digits| new_str(cx, &digits))
    }

    #[native]
    fn __format__(cx: &mut Context, this: Value, spec: Str) -> Result<Str> {
        crate::format::format_int(cx, this, spec)
    }

    /// Rounds to a multiple of a power of ten, with ties to even.
    #[native]
    fn __round__(cx: &mut Context, this: Int, digits: OrNil<Int>) -> Result<Value> {
        let places = digits.0.map_or(Ok(None), |digits| super::super::slice::bound(cx, digits.0))?;
        let Some(places) = places.filter(|&places| places < 0) else { return Ok(this.0) };
        if -places as usize > integer::bit_length(cx, this.0) {
            return Ok(Value::int(0));
        }
        let unit = integer::pow(cx, Value::int(10), Value::int(-places))?;
        let (quotient, remainder) = integer::div_mod(cx, this.0, unit)?;
        let is_odd = integer::and(cx, quotient, Value::int(1)) == Value::int(1);
        let against_half = integer::compare(cx, integer::add(cx, remainder, remainder), unit);
        let rounded =
            integer::add(cx, quotient, Value::int((against_half.is_gt() || against_half.is_eq() && is_odd).into()));
        integer::mul(cx, rounded, unit)
    }

    #[native]
    fn bit_length(cx: &Context, this: Int) -> usize {
        integer::bit_length(cx, this.0)
    }

    #[native]
    fn bit_count(cx: &Context, this: Int) -> usize {
        this.to_ibig(cx).into_parts().1.count_ones()
    }

    #[native]
    fn is_integer(_this: Value) -> bool {
        true
    }

    #[native]
    fn as_integer_ratio(cx: &Context, this: Int) -> Value {
        new_tuple(cx, &[this.0, Value::int(1)])
    }
}

#[natives]
mod boolean {
    fn inline_new(_: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(args.get(1).map(|value| Expr::dynamic(crate::binders::Truth, [value.expr.clone()])))
    }

    #[native(inline = inline_new)]
    fn __new__(_class: Value, #[default(false)] value: bool) -> bool {
        value
    }

    #[native]
    fn __invert__(cx: &mut Context, this: bool) -> Result<i32> {
        let message = "Bitwise inversion '~' on bool is deprecated and will be removed in Python 3.16. Use the 'not' operator for boolean negation.";
        ops::warn(cx, &errors::DEPRECATION_WARNING, message).map(|()| !i32::from(this))
    }
    #[native]
    fn __repr__(cx: &Context, this: bool) -> Value {
        new_str(cx, if this { "True" } else { "False" })
    }
}
