//! The functions of `math` on many numbers.

use dlr_core::library::float::{decompose, scale};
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

/// The squares are added exactly, so the result is all but correctly rounded.
fn norm(coordinates: impl Iterator<Item = f64> + Clone) -> f64 {
    let largest = coordinates.clone().fold(0.0, |largest: f64, coordinate| largest.max(coordinate.abs()));
    if largest.is_finite() && coordinates.clone().any(f64::is_nan) {
        return f64::NAN;
    }
    if largest == 0.0 || largest.is_infinite() {
        return largest;
    }
    let exponent = i64::from(libm::frexp(largest).1);
    let (sum, lost) = coordinates
        .map(|coordinate| scale(coordinate, -exponent))
        .fold((0.0, 0.0), |total, x| add_product(total, x, x));
    let root = (sum + lost).sqrt();
    let (rest, lost) = add_product((sum, lost), -root, root);
    scale(root + (rest + lost) / (2.0 * root), exponent)
}

/// Adds `a * b` to a sum that is kept with what rounding has lost of it.
fn add_product((sum, lost): (f64, f64), a: f64, b: f64) -> (f64, f64) {
    let product = a * b;
    let next = sum + product;
    let absorbed = next - sum;
    (next, lost + a.mul_add(b, -product) + ((sum - (next - absorbed)) + (product - absorbed)))
}

/// The sum of the products, rounded once, if all are floats or integers and it is finite.
fn exact_products(cx: &Context, p: Gc<List>, q: Gc<List>) -> Option<f64> {
    let parts = |value: Value| {
        value
            .as_float()
            .or(value.as_int().or(value.as_bool().map(i64::from)).map(|int| int as f64))
            .filter(|it| it.is_finite())
            .map(decompose)
    };
    let product = |(&a, &b): (&Value, &Value)| {
        let ((a, a_power), (b, b_power)) =
            parts(a).zip(parts(b)).filter(|_| a.as_float().or(b.as_float()).is_some())?;
        Some(IBig::from(i128::from(a) * i128::from(b)) << (a_power + b_power + 2 * FINEST) as usize)
    };
    let total: IBig = p.items(cx).iter().zip(q.items(cx)).map(product).sum::<Option<_>>()?;
    Some(ratio_to_float(&total, &(IBig::ONE << (2 * FINEST) as usize))).filter(|sum| sum.is_finite() && !p.is_empty(cx))
}

#[natives]
pub(super) mod functions {
    /// The exact sum, rounded once.
    #[native]
    fn fsum(cx: &mut Context, iterable: Value) -> Result<f64> {
        let (finite, special): (Vec<f64>, Vec<f64>) =
            floats(cx, iterable)?.into_iter().partition(|float| float.is_finite());
        if !special.is_empty() {
            return super::super::checked(special.iter().sum(), &special)
                .map_err(|_| value_error("-inf + inf in fsum"));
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
    fn sumprod(cx: &mut Context, p: Value, q: Value) -> Result<Value> {
        let (p, q) = (ops::collect(cx, p)?, ops::collect(cx, q)?);
        if p.len(cx) != q.len(cx) {
            return Err(value_error("Inputs are not the same length"));
        }
        if let Some(sum) = exact_products(cx, p, q) {
            return Ok(cx.float(sum));
        }
        (0..p.len(cx)).try_fold(Value::int(0), |sum, index| {
            cx.poll()?;
            let product = ops::binary(cx, Operator::Multiply, p.items(cx)[index], q.items(cx)[index])?;
            ops::binary(cx, Operator::Add, sum, product)
        })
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
