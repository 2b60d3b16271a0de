//! `complex`.

use super::{comparisons, float, number};
use crate::Operator;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Trace)]
pub struct Complex(f64, f64);

pub static COMPLEX: TypeDef =
    TypeDef::new("complex", storage::<Complex>, &[methods::NATIVES, operators::NATIVES, comparisons::NATIVES]);

pub fn new_complex(cx: &Context, real: f64, imaginary: f64) -> Value {
    COMPLEX.alloc(cx, Complex(real, imaginary))
}

impl Complex {
    fn of(cx: &Context, value: Value) -> Result<Option<Self>> {
        let complex = value.downcast::<Self>(cx).map(|complex| *complex.get(cx));
        Ok(complex.or(number::real(cx, value)?.map(|real| Self(real, 0.0))))
    }

    fn times(self, Self(c, d): Self) -> Self {
        Self(self.0 * c - self.1 * d, self.0 * d + self.1 * c)
    }

    /// Scaling by the divisor's larger part avoids overflow.
    fn over(self, Self(c, d): Self) -> Result<Self> {
        let Self(a, b) = self;
        if c == 0.0 && d == 0.0 {
            return Err(number::division_by_zero());
        }
        let (ratio, is_flat) = if c.abs() >= d.abs() { (d / c, true) } else { (c / d, false) };
        let (scale, real, imaginary) = if is_flat {
            (c + d * ratio, a + b * ratio, b - a * ratio)
        } else {
            (c * ratio + d, a * ratio + b, b * ratio - a)
        };
        Ok(Self(real / scale, imaginary / scale))
    }

    fn power(self, Self(c, d): Self) -> Result<Self> {
        if self == Self(0.0, 0.0) && (d != 0.0 || c < 0.0) {
            return Err(FaultKind::ZeroDivision.error("zero to a negative or complex power"));
        }
        if d == 0.0 && c.fract() == 0.0 && c.abs() <= 100.0 {
            let squares = std::iter::successors(Some(self), |square| Some(square.times(*square)));
            let factors = squares.zip(0..7).filter(|(_, bit)| c.abs() as u32 >> bit & 1 == 1);
            let product = factors.fold(Self(1.0, 0.0), |product, (square, _)| product.times(square));
            return if c < 0.0 { Self(1.0, 0.0).over(product) } else { Ok(product) };
        }
        let (radius, angle) = (self.0.hypot(self.1), self.1.atan2(self.0));
        let (length, phase) =
            (radius.powf(c) / (angle * d).exp(), angle * c + if d == 0.0 { 0.0 } else { d * radius.ln() });
        Ok(Self(length * phase.cos(), length * phase.sin()))
    }

    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let text = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(text).trim();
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
    let Some((a, b)) = Complex::of(cx, left)?.zip(Complex::of(cx, right)?) else { return Ok(not_implemented(cx)) };
    let result = match op {
        Operator::Add => Complex(a.0 + b.0, a.1 + b.1),
        Operator::Subtract => Complex(a.0 - b.0, a.1 - b.1),
        Operator::Multiply => a.times(b),
        Operator::Divide => a.over(b)?,
        _ => a.power(b)?,
    };
    Ok(COMPLEX.alloc(cx, result))
}
number::operator_methods!(
    operators, apply;
    Add __add__ __radd__, Subtract __sub__ __rsub__, Multiply __mul__ __rmul__, Divide __truediv__ __rtruediv__, Power __pow__ __rpow__
);

fn compare(cx: &mut Context, this: Gc<Complex>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    Ok(Complex::of(cx, other)?.map(|other| (*this.get(cx) == other) == (comparison == Comparison::Equal)))
}
comparisons!(Gc<Complex>; __eq__ Equal, __ne__ NotEqual);

#[natives]
mod methods {
    fn convert(cx: &mut Context, value: Value) -> Result<Complex> {
        if let Some(text) = Str::of(cx, value) {
            return Complex::parse(text.get(cx)).ok_or_else(|| value_error("complex() arg is a malformed string"));
        }
        let value = ops::call_special(cx, "__complex__", &[value])?.unwrap_or(value);
        Complex::of(cx, value)?.map_or_else(|| Ok(Complex(ops::to_float(cx, value)?, 0.0)), Ok)
    }

    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        #[named]
        #[default(Value::int(0))]
        real: Value,
        #[named] imag: Option<f64>,
    ) -> Result<Gc<Complex>> {
        let Complex(a, b) = convert(cx, real)?;
        Ok(cx.alloc(class.get(cx).shape, Complex(a, imag.map_or(b, |imag| if b == 0.0 { imag } else { b + imag }))))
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

    #[native]
    fn __pos__(this: Value) -> Value {
        this
    }

    #[native]
    fn __abs__(cx: &Context, this: Gc<Complex>) -> f64 {
        this.get(cx).0.hypot(this.get(cx).1)
    }

    #[native]
    fn __bool__(cx: &Context, this: Gc<Complex>) -> bool {
        *this.get(cx) != Complex(0.0, 0.0)
    }

    #[native]
    fn __hash__(cx: &Context, this: Gc<Complex>) -> i64 {
        float::hash(this.get(cx).0).wrapping_add(float::hash(this.get(cx).1).wrapping_mul(1_000_003))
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
