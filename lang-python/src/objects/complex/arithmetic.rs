//! Complex arithmetic, with the treatment of infinities that Annex G of the C standard asks for.

use super::{Complex, Parts};
use crate::Operator;
use crate::objects::number::division_by_zero;
use crate::prelude::*;

const ONE: Complex = Complex(1.0, 0.0);

pub(super) fn apply(op: Operator, (a, b): Parts, (c, d): Parts) -> Result<Complex> {
    let (left, right) = (Complex(a, b.unwrap_or(0.0)), Complex(c, d.unwrap_or(0.0)));
    Ok(match (op, b, d) {
        (Operator::Add, ..) => Complex(a + c, b.into_iter().chain(d).reduce(|b, d| b + d).unwrap_or(0.0)),
        (Operator::Subtract, ..) => {
            Complex(a - c, b.into_iter().chain(d.map(|d| -d)).reduce(|b, d| b + d).unwrap_or(0.0))
        }
        (Operator::Multiply, _, None) => left.scaled(c),
        (Operator::Multiply, None, _) => right.scaled(a),
        (Operator::Multiply, ..) => left.times(right),
        (Operator::Divide, ..) if right == Complex(0.0, 0.0) => return Err(division_by_zero()),
        (Operator::Divide, _, None) => Complex(a / c, left.1 / c),
        (Operator::Divide, ..) => divide((a, b), right),
        _ => left.power(right)?,
    })
}

/// Scaling by the divisor's larger part avoids overflow.
fn divide((a, b): Parts, divisor: Complex) -> Complex {
    let (Complex(c, d), dividend) = (divisor, Complex(a, b.unwrap_or(0.0)));
    let plus_b = |term: f64, factor: f64| b.map_or(term, |b| term + b * factor);
    let quotient = if c.abs() >= d.abs() {
        let (ratio, scale) = (d / c, c + d * (d / c));
        Complex(plus_b(a, ratio) / scale, plus_b(-a * ratio, 1.0) / scale)
    } else {
        let (ratio, scale) = (c / d, c * (c / d) + d);
        Complex(plus_b(a * ratio, 1.0) / scale, plus_b(-a, ratio) / scale)
    };
    let conjugate = |Complex(c, d)| Complex(c, -d);
    match quotient.is_lost() {
        true if dividend.is_infinite() && divisor.is_finite() => {
            dividend.direction().product(conjugate(divisor)).scaled(f64::INFINITY)
        }
        true if divisor.is_infinite() && dividend.is_finite() => {
            let Complex(x, y) = divisor.direction();
            Complex(plus_b(a * x, y), plus_b(-a * y, x)).scaled(0.0)
        }
        _ => quotient,
    }
}

impl Complex {
    pub fn is_finite(self) -> bool {
        self.0.is_finite() && self.1.is_finite()
    }

    pub fn is_infinite(self) -> bool {
        self.0.is_infinite() || self.1.is_infinite()
    }

    fn is_lost(self) -> bool {
        self.0.is_nan() && self.1.is_nan()
    }

    fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self(change(self.0), change(self.1))
    }

    fn scaled(self, factor: f64) -> Self {
        self.map(|part| part * factor)
    }

    /// One for each infinite part and zero for the other, with their signs.
    fn direction(self) -> Self {
        self.map(|part| f64::from(part.is_infinite()).copysign(part))
    }

    fn product(self, Self(c, d): Self) -> Self {
        Self(self.0 * c - self.1 * d, self.0 * d + self.1 * c)
    }

    fn times(self, other: Self) -> Self {
        let product = self.product(other);
        let overflows = || [self.0, self.1].iter().any(|part| other.scaled(*part).is_infinite());
        if !product.is_lost() || !(self.is_infinite() || other.is_infinite() || overflows()) {
            return product;
        }
        let tame = |it: Self| {
            if it.is_infinite() {
                it.direction()
            } else {
                it.map(|part| if part.is_nan() { 0.0_f64.copysign(part) } else { part })
            }
        };
        tame(self).product(tame(other)).scaled(f64::INFINITY)
    }

    fn power(self, Self(c, d): Self) -> Result<Self> {
        let is_zero = self == Self(0.0, 0.0);
        if is_zero && (d != 0.0 || c < 0.0) {
            return Err(FaultKind::ZeroDivision.error("zero to a negative or complex power"));
        }
        let result = if d == 0.0 && c.fract() == 0.0 && c.abs() <= 100.0 {
            let squares = std::iter::successors(Some(self), |square| Some(square.times(*square)));
            let factors = squares.zip(0..7).filter(|(_, bit)| c.abs() as u32 >> bit & 1 == 1);
            let product = factors.fold(ONE, |product, (square, _)| product.times(square));
            if c < 0.0 { apply(Operator::Divide, (1.0, Some(0.0)), (product.0, Some(product.1)))? } else { product }
        } else if is_zero {
            Self(0.0, 0.0)
        } else {
            let (radius, angle) = (self.0.hypot(self.1), self.1.atan2(self.0));
            let (length, phase) = if d == 0.0 {
                (radius.powf(c), angle * c)
            } else {
                (radius.powf(c) * (-angle * d).exp(), angle * c + d * radius.ln())
            };
            Self(length * phase.cos(), length * phase.sin())
        };
        if result.is_infinite() { Err(overflow_error("complex exponentiation")) } else { Ok(result) }
    }
}
