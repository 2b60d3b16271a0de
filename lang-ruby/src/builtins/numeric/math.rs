//! Math.

use dlr_core::library::{float, integer};
use dlr_core::{Comparison, FloatFunction, Named, rules};

use crate::prelude::*;
use crate::support::convert::to_float;

fn inline_sqrt(_: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    let Some(number) = rules::as_float(rule, &args[1]) else { return Ok(None) };
    let is_positive = args[1].value.as_float().map_or(args[1].value.as_int() > Some(0), |float| float > 0.0);
    let test = Expr::prim(Prim::FloatCompare(Comparison::Greater), [number.clone(), Expr::float(0.0)]);
    Ok(rule.branch_on(test, is_positive).then(|| Expr::prim(Prim::FloatSqrt, [number])))
}

/// An inline rule that calls `function` of an unboxed double.
macro_rules! unboxed {
    ($function:ident) => {
        |_, rule, args| {
            extern "C" fn call(number: f64) -> f64 {
                number.$function()
            }
            static FUNCTION: FloatFunction = Named(stringify!($function), call);
            Ok(rules::as_float(rule, &args[1]).map(|number| Expr::prim(Prim::FloatCall(&FUNCTION), [number])))
        }
    };
}

fn within(cx: &Context, name: &str, number: f64, domain: std::ops::RangeInclusive<f64>) -> Result<f64> {
    if number.is_nan() || domain.contains(&number) {
        return Ok(number);
    }
    Err(Builtin::DomainError.error(cx, format!("Numerical argument is out of domain - {name}")))
}

/// A logarithm that also takes integers too large for a double.
fn logarithm(cx: &mut Context, name: &str, number: Value, log: fn(f64) -> f64) -> Result<f64> {
    let excess = if number.is_integer(cx) { integer::bit_length(cx, number).saturating_sub(1000) } else { 0 };
    let reduced = if excess > 0 { integer::shift_right(cx, number, Value::int(excess as i64))? } else { number };
    let reduced = to_float(cx, reduced)?;
    Ok(log(within(cx, name, reduced, 0.0..=f64::INFINITY)?) + excess as f64 * log(2.0))
}

#[natives]
pub mod methods {
    #[native(function, inline = inline_sqrt)]
    fn sqrt(cx: &Context, _this: Value, number: f64) -> Result<f64> {
        Ok(within(cx, "sqrt", number, 0.0..=f64::INFINITY)?.sqrt() + 0.0)
    }

    #[native(function, inline = unboxed!(sin))]
    fn sin(_this: Value, angle: f64) -> f64 {
        angle.sin()
    }

    #[native(function, inline = unboxed!(cos))]
    fn cos(_this: Value, angle: f64) -> f64 {
        angle.cos()
    }

    #[native(function, inline = unboxed!(tan))]
    fn tan(_this: Value, angle: f64) -> f64 {
        angle.tan()
    }

    #[native(function, inline = unboxed!(atan))]
    fn atan(_this: Value, number: f64) -> f64 {
        number.atan()
    }

    #[native(function, inline = unboxed!(exp))]
    fn exp(_this: Value, number: f64) -> f64 {
        number.exp()
    }

    #[native(function)]
    fn asin(cx: &Context, _this: Value, number: f64) -> Result<f64> {
        within(cx, "asin", number, -1.0..=1.0).map(f64::asin)
    }

    #[native(function)]
    fn acos(cx: &Context, _this: Value, number: f64) -> Result<f64> {
        within(cx, "acos", number, -1.0..=1.0).map(f64::acos)
    }

    #[native(function)]
    fn atan2(_this: Value, y: f64, x: f64) -> f64 {
        y.atan2(x)
    }

    #[native(function)]
    fn sinh(_this: Value, number: f64) -> f64 {
        number.sinh()
    }

    #[native(function)]
    fn cosh(_this: Value, number: f64) -> f64 {
        number.cosh()
    }

    #[native(function)]
    fn tanh(_this: Value, number: f64) -> f64 {
        number.tanh()
    }

    #[native(function)]
    fn asinh(_this: Value, number: f64) -> f64 {
        number.asinh()
    }

    #[native(function)]
    fn acosh(cx: &Context, _this: Value, number: f64) -> Result<f64> {
        within(cx, "acosh", number, 1.0..=f64::INFINITY).map(f64::acosh)
    }

    #[native(function)]
    fn atanh(cx: &Context, _this: Value, number: f64) -> Result<f64> {
        within(cx, "atanh", number, -1.0..=1.0).map(f64::atanh)
    }

    #[native(function)]
    fn expm1(_this: Value, number: f64) -> f64 {
        number.exp_m1()
    }

    #[native(function)]
    fn log1p(cx: &Context, _this: Value, number: f64) -> Result<f64> {
        within(cx, "log1p", number, -1.0..=f64::INFINITY).map(f64::ln_1p)
    }

    #[native(function)]
    fn erf(_this: Value, number: f64) -> f64 {
        libm::erf(number)
    }

    #[native(function)]
    fn erfc(_this: Value, number: f64) -> f64 {
        libm::erfc(number)
    }

    #[native(function)]
    fn gamma(cx: &Context, _this: Value, number: f64) -> Result<f64> {
        let is_pole = number < 0.0 && number.floor() == number;
        within(cx, "gamma", number, if is_pole { 0.0 } else { f64::NEG_INFINITY }..=f64::INFINITY).map(libm::tgamma)
    }

    #[native(function)]
    fn lgamma(cx: &Context, _this: Value, number: f64) -> Result<Array> {
        let (logarithm, sign) = libm::lgamma_r(within(cx, "lgamma", number, f64::MIN..=f64::INFINITY)?);
        Ok(Array::new(cx, &[cx.float(logarithm), sign.into()]))
    }

    #[native(function)]
    fn frexp(cx: &Context, _this: Value, number: f64) -> Array {
        let (fraction, exponent) = libm::frexp(number);
        Array::new(cx, &[cx.float(fraction), exponent.into()])
    }

    #[native(function)]
    fn cbrt(_this: Value, number: f64) -> f64 {
        number.cbrt()
    }

    #[native(function)]
    fn hypot(_this: Value, x: f64, y: f64) -> f64 {
        x.hypot(y)
    }

    #[native(function)]
    fn ldexp(_this: Value, fraction: f64, exponent: i64) -> f64 {
        float::scale(fraction, exponent)
    }

    #[native(function)]
    fn log(cx: &mut Context, _this: Value, number: Value, base: Option<Value>) -> Result<f64> {
        let divisor = base.map_or(Ok(1.0), |base| logarithm(cx, "log", base, f64::ln))?;
        Ok(logarithm(cx, "log", number, f64::ln)? / divisor)
    }

    #[native(function)]
    fn log2(cx: &mut Context, _this: Value, number: Value) -> Result<f64> {
        logarithm(cx, "log2", number, f64::log2)
    }

    #[native(function)]
    fn log10(cx: &mut Context, _this: Value, number: Value) -> Result<f64> {
        logarithm(cx, "log10", number, f64::log10)
    }
}
