//! `complex`.

mod arithmetic;

use super::{comparisons, float, number};
use crate::Operator;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Trace)]
pub struct Complex(pub f64, pub f64);

pub static COMPLEX: TypeDef =
    TypeDef::new("complex", storage::<Complex>, &[methods::NATIVES, operators::NATIVES, comparisons::NATIVES])
        .common(crate::state::Common::Complex);

pub fn new_complex(cx: &Context, real: f64, imaginary: f64) -> Value {
    COMPLEX.alloc(cx, Complex(real, imaginary))
}

/// A real part, and an imaginary one unless the number is real. Leaving it out keeps the signs of zeros right.
type Parts = (f64, Option<f64>);

fn parts_of(cx: &Context, value: Value) -> Result<Option<Parts>> {
    match value.downcast::<Complex>(cx) {
        Some(complex) => Ok(Some((complex.get(cx).0, Some(complex.get(cx).1)))),
        None => Ok(number::real(cx, value)?.map(|real| (real, None))),
    }
}

/// Any number, or `None` for what is not one.
fn convert(cx: &mut Context, value: Value) -> Result<Option<Parts>> {
    if value.is_int() || value.as_float().is_some() || value.shape() == COMPLEX.shape(cx) {
        return parts_of(cx, value);
    }
    if let Some(result) = ops::call_special(cx, "__complex__", &[value])? {
        if !result.is::<Complex>(cx) {
            return Err(type_error(format!("__complex__ returned non-complex (type {})", type_name(cx, result))));
        }
        return ops::check_exact(cx, "__complex__", result, &COMPLEX).and_then(|()| parts_of(cx, result));
    }
    let is_real = ops::is_index(cx, value) || class_of(cx, value).find(cx, "__float__").is_some();
    is_real.then(|| Ok((ops::ask_for_float(cx, value)?, None))).transpose()
}

impl Complex {
    /// Any number as a complex one.
    pub fn coerce(cx: &mut Context, value: Value) -> Result<Self> {
        let (real, imaginary) = convert(cx, value)?
            .ok_or_else(|| type_error(format!("must be real number, not {}", type_name(cx, value))))?;
        Ok(Self(real, imaginary.unwrap_or(0.0)))
    }

    pub fn magnitude(self) -> Result<f64> {
        let is_bounded = self.0.is_finite() && self.1.is_finite();
        Some(self.0.hypot(self.1))
            .filter(|size| size.is_finite() || !is_bounded)
            .ok_or_else(|| overflow_error("absolute value too large"))
    }

    fn parse(text: &str) -> Option<Self> {
        let text = super::str::unicode::ascii_number(text);
        let text = text.trim();
        let text = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(text).trim();
        if text.contains(char::is_whitespace) {
            return None;
        }
        let Some(body) = text.strip_suffix(['j', 'J']) else { return Some(Self(float::parse(text)?, 0.0)) };
        let sign = body.rmatch_indices(['+', '-']).map(|(at, _)| at).find(|&at| !body[..at].ends_with(['e', 'E']));
        let (real, imaginary) = body.split_at(sign.unwrap_or(0));
        let imaginary = if imaginary.trim_start_matches(['+', '-']).is_empty() {
            format!("{imaginary}1")
        } else {
            imaginary.into()
        };
        Some(Self(if real.is_empty() { 0.0 } else { float::parse(real)? }, float::parse(&imaginary)?))
    }
}

fn apply(cx: &mut Context, op: Operator, left: Value, right: Value) -> Result<Value> {
    let Some((left, right)) = parts_of(cx, left)?.zip(parts_of(cx, right)?) else { return Ok(not_implemented(cx)) };
    arithmetic::apply(op, left, right).map(|result| COMPLEX.alloc(cx, result))
}

number::operator_methods! {
    operators, apply;
    Add __add__ __radd__, Subtract __sub__ __rsub__, Multiply __mul__ __rmul__, Divide __truediv__ __rtruediv__
}

fn compare(cx: &mut Context, this: Gc<Complex>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let own = *this.get(cx);
    let real =
        || number::compare(cx, cx.float(own.0), other, Comparison::Equal).map(|is_equal| is_equal && own.1 == 0.0);
    let is_equal = other.downcast::<Complex>(cx).map(|other| own == *other.get(cx)).or_else(real);
    Ok(is_equal.map(|is_equal| is_equal == (comparison == Comparison::Equal)))
}

comparisons! { Gc<Complex>; __eq__ Equal, __ne__ NotEqual }

/// One of the two arguments of `complex(real, imag)`.
fn component(cx: &mut Context, name: &str, value: Value) -> Result<Parts> {
    let complaint =
        |cx: &Context| format!("complex() argument '{name}' must be a real number, not {}", type_name(cx, value));
    let is_allowed = name == "real"
        || !value.is_object()
        || value.is::<Complex>(cx)
        || class_of(cx, value).find(cx, "__complex__").is_none();
    let parts = if is_allowed { convert(cx, value)? } else { None }.ok_or_else(|| type_error(complaint(cx)))?;
    if parts.1.is_some() && class_of(cx, value).find(cx, "__float__").is_none() {
        ops::warn(cx, &errors::DEPRECATION_WARNING, complaint(cx))?;
    }
    Ok(parts)
}

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, value: Value) -> Result<Value> {
        if value.shape() == COMPLEX.shape(cx) && class.is_exactly(cx, &COMPLEX) {
            return Ok(value);
        }
        let number = match Str::of(cx, value) {
            Some(text) => {
                Complex::parse(text.get(cx)).ok_or_else(|| value_error("complex() arg is a malformed string"))?
            }
            None => {
                let parts = convert(cx, value)?.ok_or_else(|| {
                    type_error(format!("complex() argument must be a string or a number, not {}", type_name(cx, value)))
                })?;
                Complex(parts.0, parts.1.unwrap_or(0.0))
            }
        };
        Ok(cx.alloc(class.get(cx).shape, number).into())
    }

    #[native(name = "__new__")]
    fn from_parts(
        cx: &mut Context,
        class: Gc<Type>,
        #[named]
        #[default(Value::int(0))]
        real: Value,
        #[named] imag: Option<Value>,
    ) -> Result<Gc<Complex>> {
        let (a, b) = component(cx, "real", real)?;
        let number = match imag.map(|imag| component(cx, "imag", imag)).transpose()? {
            Some((c, d)) => Complex(d.map_or(a, |d| a - d), b.map_or(c, |b| b + c)),
            None => Complex(a, b.unwrap_or(0.0)),
        };
        Ok(cx.alloc(class.get(cx).shape, number))
    }

    #[native(class)]
    fn from_number(cx: &mut Context, class: Value, number: Value) -> Result<Value> {
        let number = if number.shape() == COMPLEX.shape(cx) {
            number
        } else {
            Complex::coerce(cx, number).map(|number| COMPLEX.alloc(cx, number))?
        };
        ops::call(cx, class, &[number])
    }

    #[native(getter)]
    fn real(cx: &Context, this: Gc<Complex>) -> f64 {
        this.get(cx).0
    }

    #[native(getter)]
    fn imag(cx: &Context, this: Gc<Complex>) -> f64 {
        this.get(cx).1
    }

    #[native]
    fn conjugate(cx: &Context, this: Gc<Complex>) -> Value {
        new_complex(cx, this.get(cx).0, -this.get(cx).1)
    }

    #[native]
    fn __neg__(cx: &Context, this: Gc<Complex>) -> Value {
        new_complex(cx, -this.get(cx).0, -this.get(cx).1)
    }

    #[native(alias = "__pos__")]
    fn __complex__(cx: &Context, this: Gc<Complex>) -> Value {
        if this.shape() == COMPLEX.shape(cx) { this.into() } else { COMPLEX.alloc(cx, *this.get(cx)) }
    }

    #[native]
    fn __pow__(cx: &mut Context, this: Value, other: Value, modulus: OrNil<Value>) -> Result<Value> {
        modulus.0.map_or_else(|| apply(cx, Operator::Power, this, other), |_| Err(value_error("complex modulo")))
    }

    #[native]
    fn __rpow__(cx: &mut Context, this: Value, other: Value, modulus: OrNil<Value>) -> Result<Value> {
        __pow__(cx, other, this, modulus)
    }

    #[native]
    fn __abs__(cx: &Context, this: Gc<Complex>) -> Result<f64> {
        this.get(cx).magnitude()
    }

    #[native]
    fn __bool__(cx: &Context, this: Gc<Complex>) -> bool {
        *this.get(cx) != Complex(0.0, 0.0)
    }

    #[native]
    fn __hash__(cx: &Context, this: Gc<Complex>) -> i64 {
        Some(float::hash(this.get(cx).0).wrapping_add(float::hash(this.get(cx).1).wrapping_mul(1_000_003)))
            .filter(|&hash| hash != -1)
            .unwrap_or(-2)
    }

    #[native]
    fn __getnewargs__(cx: &Context, this: Gc<Complex>) -> Value {
        new_tuple(cx, &[cx.float(this.get(cx).0), cx.float(this.get(cx).1)])
    }

    #[native]
    fn __format__(cx: &mut Context, this: Gc<Complex>, spec: Str) -> Result<Str> {
        crate::format::format_complex(cx, this, spec)
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Complex>) -> Value {
        let (real, imaginary) = (this.get(cx).0, float::show(this.get(cx).1, ""));
        let plus = if imaginary.starts_with('-') { "" } else { "+" };
        new_str(
            cx,
            &if real.to_bits() == 0 {
                format!("{imaginary}j")
            } else {
                format!("({}{plus}{imaginary}j)", float::show(real, ""))
            },
        )
    }
}
