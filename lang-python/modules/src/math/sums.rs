//! The functions of `math` on many numbers.

use dlr_core::library::float::decompose;
use dlr_core::library::integer::{IBig, ratio_to_float};
use lang_python::Operator;
use lang_python::prelude::*;

/// Every finite double is a whole multiple of two to the minus this.
const FINEST: i32 = 1126;

fn floats(cx: &mut Context, iterable: Value) -> Result<Vec<f64>> {
    let mut floats = Vec::new();
    ops::for_each(cx, iterable, |cx, item| {
        ops::to_float(cx, item).map(|float| floats.push(float)).and_then(|()| cx.reserve(floats.len() * 8))
    })?;
    Ok(floats)
}

fn norm(coordinates: impl Iterator<Item = f64>) -> f64 {
    coordinates.fold(0.0, f64::hypot)
}

#[natives]
pub(super) mod functions {
    /// The exact sum, rounded once.
    #[native]
    fn fsum(cx: &mut Context, iterable: Value) -> Result<f64> {
        let (finite, special): (Vec<f64>, Vec<f64>) =
            floats(cx, iterable)?.into_iter().partition(|float| float.is_finite());
        if !special.is_empty() {
            return crate::math::checked(special.iter().sum(), &special).map_err(|_| value_error("-inf + inf in fsum"));
        }
        let total: IBig = finite
            .into_iter()
            .map(decompose)
            .map(|(mantissa, exponent)| IBig::from(mantissa) << (exponent + FINEST) as usize)
            .sum();
        Some(ratio_to_float(&total, &(IBig::ONE << FINEST as usize)))
            .filter(|sum| sum.is_finite())
            .ok_or_else(|| overflow_error("intermediate overflow in fsum"))
    }

    #[native]
    fn prod(
        cx: &mut Context,
        iterable: Value,
        #[keyword]
        #[default(Value::int(1))]
        start: Value,
    ) -> Result<Value> {
        let mut product = start;
        ops::for_each(cx, iterable, |cx, item| {
            ops::binary(cx, Operator::Multiply, product, item).map(|next| product = next)
        })?;
        Ok(product)
    }

    #[native]
    fn hypot(cx: &mut Context, coordinates: Rest) -> Result<f64> {
        Ok(norm(floats(cx, coordinates.0.into())?.into_iter()))
    }

    #[native]
    fn dist(cx: &mut Context, p: Value, q: Value) -> Result<f64> {
        let (p, q) = (floats(cx, p)?, floats(cx, q)?);
        if p.len() != q.len() {
            return Err(value_error("both points must have the same number of dimensions"));
        }
        Ok(norm(p.iter().zip(q).map(|(p, q)| p - q)))
    }
}
