//! The functions of `math` on integers.

use dlr_core::library::integer;
use lang_python::prelude::*;

const ZERO: Value = Value::int(0);
const ONE: Value = Value::int(1);

/// The product of the `count` integers that end with `last`. Halving keeps the factors of like size.
fn falling(cx: &mut Context, last: Value, count: i64) -> Result<Value> {
    cx.poll()?;
    if count <= 1 {
        return Ok(if count == 1 { last } else { ONE });
    }
    let upper = falling(cx, last, count / 2)?;
    let lower = falling(cx, integer::sub(cx, last, Value::int(count / 2)), count - count / 2)?;
    integer::mul(cx, upper, lower)
}

/// Whether `k` things can be taken from `n`.
fn can_choose(cx: &Context, n: Int, k: Int) -> Result<bool> {
    match [("n", n), ("k", k)].iter().find(|(_, int)| integer::is_negative(cx, int.0)) {
        Some((name, _)) => Err(value_error(format!("{name} must be a non-negative integer"))),
        None => Ok(integer::compare(cx, k.0, n.0).is_le()),
    }
}

fn fold(
    cx: &mut Context,
    integers: Rest,
    start: Value,
    combine: fn(&mut Context, Value, Value) -> Result<Value>,
) -> Result<Value> {
    (0..integers.0.len(cx))
        .try_fold(start, |result, at| ops::index(cx, integers.0.items(cx)[at]).and_then(|int| combine(cx, result, int)))
}

#[natives]
pub(super) mod functions {
    #[native]
    fn factorial(cx: &mut Context, n: i64) -> Result<Value> {
        if n < 0 {
            Err(value_error("factorial() not defined for negative values"))
        } else {
            falling(cx, Value::int(n), n)
        }
    }

    #[native]
    fn perm(cx: &mut Context, n: Int, k: OrNil<Int>) -> Result<Value> {
        let k = k.0.unwrap_or(n);
        if can_choose(cx, n, k)? { ops::small_index(cx, k.0).and_then(|k| falling(cx, n.0, k)) } else { Ok(ZERO) }
    }

    #[native]
    fn comb(cx: &mut Context, n: Int, k: Int) -> Result<Value> {
        if !can_choose(cx, n, k)? {
            return Ok(ZERO);
        }
        let smaller = std::cmp::min_by(k.0, integer::sub(cx, n.0, k.0), |&a, &b| integer::compare(cx, a, b));
        let k = ops::small_index(cx, smaller)?;
        let (orderings, repeats) = (falling(cx, n.0, k)?, factorial(cx, k)?);
        integer::floor_div(cx, orderings, repeats)
    }

    #[native]
    fn gcd(cx: &mut Context, integers: Rest) -> Result<Value> {
        fold(cx, integers, ZERO, |cx, a, b| integer::gcd(cx, a, b))
    }

    #[native]
    fn lcm(cx: &mut Context, integers: Rest) -> Result<Value> {
        fold(cx, integers, ONE, |cx, a, b| match integer::mul(cx, a, b)? {
            ZERO => Ok(ZERO),
            product => integer::floor_div(cx, integer::abs(cx, product), integer::gcd(cx, a, b)?),
        })
    }

    #[native]
    fn isqrt(cx: &Context, n: Int) -> Result<Value> {
        integer::sqrt(cx, n.0)?.ok_or_else(|| value_error("isqrt() argument must be nonnegative"))
    }
}
