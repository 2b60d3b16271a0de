//! `math`.

mod integers;
mod sums;

use std::f64::consts;

use dlr_core::library::{float as doubles, integer};
use dlr_core::{FloatFunction, Named, rules};
use lang_python::import::ModuleDef;
use lang_python::objects::float;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef {
    initialize: Some(add_constants),
    ..ModuleDef::native(
        "math",
        &[functions::NATIVES, unary::NATIVES, integers::functions::NATIVES, sums::functions::NATIVES],
    )
};

fn add_constants(cx: &mut Context, math: Gc<Namespace>) -> Result<()> {
    let constants =
        [("pi", consts::PI), ("e", consts::E), ("tau", consts::TAU), ("inf", f64::INFINITY), ("nan", f64::NAN)];
    constants.into_iter().for_each(|(name, value)| math.set(cx, name, cx.float(value)));
    Ok(())
}

fn domain_error(expected: &str, x: f64) -> Error {
    value_error(format!("expected {expected}, got {}", float::show(x, ".0")))
}

/// `result`, unless it shows that `inputs` were outside the domain or that it overflowed.
fn checked(result: f64, inputs: &[f64]) -> Result<f64> {
    match result {
        _ if result.is_nan() && !inputs.iter().any(|input| input.is_nan()) => Err(value_error("math domain error")),
        _ if result.is_infinite() && inputs.iter().all(|input| input.is_finite()) => {
            Err(overflow_error("math range error"))
        }
        _ => Ok(result),
    }
}

/// Applies `prim` to a number that lies within `safe`, where it cannot fail.
fn inline(rule: &mut RuleBuilder, number: &Operand, prim: Prim, safe: [f64; 2]) -> Option<Expr> {
    let (x, value) =
        (rules::as_float(rule, number)?, number.value.as_float().or(number.value.as_int().map(|int| int as f64))?);
    let holds = |comparison, bound| Expr::prim(Prim::FloatCompare(comparison), [x.clone(), Expr::float(bound)]);
    let is_safe = rule.branch_on(holds(Comparison::GreaterOrEqual, safe[0]), value >= safe[0])
        && (safe[1].is_infinite() || rule.branch_on(holds(Comparison::LessOrEqual, safe[1]), value <= safe[1]));
    is_safe.then(|| Expr::prim(prim, [x]))
}

/// Beyond this, a constant would need the heap.
const LARGE: f64 = 1e38;

macro_rules! unary {
    ($($name:ident $hook:ident = $function:expr, safe $safe:expr $(, rejects $outside:expr, $expected:literal)?;)*) => {
        #[natives]
        mod unary {
            $(fn $hook(_: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
                extern "C" fn apply(x: f64) -> f64 {
                    ($function)(x)
                }
                static FUNCTION: FloatFunction = Named(stringify!($name), apply);
                Ok(inline(rule, &args[0], Prim::FloatCall(&FUNCTION), $safe))
            }

            #[native(inline = $hook)]
            fn $name(x: f64) -> Result<f64> {
                $(let is_outside: fn(f64) -> bool = $outside;
                if is_outside(x) {
                    return Err(domain_error($expected, x));
                })?
                checked(($function)(x), &[x])
            })*
        }
    };
}

unary! {
    sin inline_sin = f64::sin, safe [-LARGE, LARGE], rejects f64::is_infinite, "a finite input";
    cos inline_cos = f64::cos, safe [-LARGE, LARGE], rejects f64::is_infinite, "a finite input";
    tan inline_tan = f64::tan, safe [-LARGE, LARGE], rejects f64::is_infinite, "a finite input";
    asin inline_asin = f64::asin, safe [-1.0, 1.0], rejects |x| x.abs() > 1.0, "a number in range from -1 up to 1";
    acos inline_acos = f64::acos, safe [-1.0, 1.0], rejects |x| x.abs() > 1.0, "a number in range from -1 up to 1";
    atan inline_atan = f64::atan, safe [-LARGE, LARGE];
    sinh inline_sinh = f64::sinh, safe [-700.0, 700.0];
    cosh inline_cosh = f64::cosh, safe [-700.0, 700.0];
    tanh inline_tanh = f64::tanh, safe [-LARGE, LARGE];
    asinh inline_asinh = libm::asinh, safe [-LARGE, LARGE];
    acosh inline_acosh = libm::acosh, safe [1.0, LARGE], rejects |x| x < 1.0, "argument value not less than 1";
    atanh inline_atanh = libm::atanh, safe [-0.5, 0.5], rejects |x| x.abs() >= 1.0, "a number between -1 and 1";
    exp inline_exp = f64::exp, safe [-LARGE, 700.0];
    exp2 inline_exp2 = f64::exp2, safe [-LARGE, 1000.0];
    expm1 inline_expm1 = f64::exp_m1, safe [-LARGE, 700.0];
    log1p inline_log1p = f64::ln_1p, safe [-0.5, LARGE], rejects |x| x <= -1.0, "argument value > -1";
    cbrt inline_cbrt = f64::cbrt, safe [-LARGE, LARGE];
    erf inline_erf = libm::erf, safe [-LARGE, LARGE];
    erfc inline_erfc = libm::erfc, safe [-LARGE, LARGE];
    gamma inline_gamma = libm::tgamma, safe [1.0, 170.0], rejects |x| x <= 0.0 && x == x.floor(), "a noninteger or positive integer";
    lgamma inline_lgamma = libm::lgamma, safe [1.0, LARGE], rejects |x| x <= 0.0 && x.fract() == 0.0, "a noninteger or positive integer";
    degrees inline_degrees = f64::to_degrees, safe [-LARGE, LARGE];
    radians inline_radians = f64::to_radians, safe [-LARGE, LARGE];
}

/// A logarithm, of an integer too large for a double as well.
fn logarithm(cx: &mut Context, x: Value, log: fn(f64) -> f64) -> Result<f64> {
    let Some(int) = Int::of(cx, x) else {
        let x = ops::to_float(cx, x)?;
        return if x <= 0.0 { Err(domain_error("a positive input", x)) } else { Ok(log(x)) };
    };
    if integer::compare(cx, int.0, Value::int(0)).is_le() {
        return Err(value_error("expected a positive input"));
    }
    let excess = if int.to_float(cx).is_ok() { 0 } else { integer::bit_length(cx, int.0) as i64 - 64 };
    let scaled = integer::shift_right(cx, int.0, Value::int(excess))?;
    Ok(log(integer::to_float(cx, scaled)) + log(2.0) * excess as f64)
}

fn rounded(cx: &mut Context, x: Value, method: &'static str, round: fn(f64) -> f64) -> Result<Value> {
    ops::call_special(cx, method, &[x])?
        .map_or_else(|| ops::to_float(cx, x).and_then(|x| float::to_int(cx, round(x))), Ok)
}

#[natives]
mod functions {
    fn inline_sqrt(_: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(inline(rule, &args[0], Prim::FloatSqrt, [0.0, f64::INFINITY]))
    }

    #[native(inline = inline_sqrt)]
    fn sqrt(x: f64) -> Result<f64> {
        if x < 0.0 { Err(domain_error("a nonnegative input", x)) } else { Ok(x.sqrt()) }
    }

    fn inline_fabs(_: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(rules::as_float(rule, &args[0]).map(|x| Expr::prim(Prim::FloatAbs, [x])))
    }

    #[native(inline = inline_fabs)]
    fn fabs(x: f64) -> f64 {
        x.abs()
    }

    fn inline_floor(_: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(rules::float_to_int(rule, &args[0], Some(Prim::FloatFloor)))
    }

    #[native(inline = inline_floor)]
    fn floor(cx: &mut Context, x: Value) -> Result<Value> {
        rounded(cx, x, "__floor__", f64::floor)
    }

    fn inline_ceil(_: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(rules::float_to_int(rule, &args[0], Some(Prim::FloatCeil)))
    }

    #[native(inline = inline_ceil)]
    fn ceil(cx: &mut Context, x: Value) -> Result<Value> {
        rounded(cx, x, "__ceil__", f64::ceil)
    }

    #[native]
    fn trunc(cx: &mut Context, x: Value) -> Result<Value> {
        ops::call_special(cx, "__trunc__", &[x])?
            .ok_or_else(|| type_error(format!("type {} doesn't define __trunc__ method", type_name(cx, x))))
    }

    #[native]
    fn log(cx: &mut Context, x: Value, base: Option<Value>) -> Result<f64> {
        match (logarithm(cx, x, f64::ln)?, base.map_or(Ok(1.0), |base| logarithm(cx, base, f64::ln))?) {
            (_, 0.0) => Err(lang_python::objects::number::division_by_zero()),
            (log, divisor) => Ok(log / divisor),
        }
    }

    #[native]
    fn log2(cx: &mut Context, x: Value) -> Result<f64> {
        logarithm(cx, x, f64::log2)
    }

    #[native]
    fn log10(cx: &mut Context, x: Value) -> Result<f64> {
        logarithm(cx, x, f64::log10)
    }

    #[native]
    fn pow(x: f64, y: f64) -> Result<f64> {
        checked(if x == 0.0 && y < 0.0 && y.is_finite() { f64::NAN } else { x.powf(y) }, &[x, y])
    }

    #[native]
    fn atan2(y: f64, x: f64) -> f64 {
        y.atan2(x)
    }

    #[native]
    fn copysign(x: f64, y: f64) -> f64 {
        x.copysign(y)
    }

    #[native]
    fn fmod(x: f64, y: f64) -> Result<f64> {
        checked(x % y, &[x, y])
    }

    #[native]
    fn remainder(x: f64, y: f64) -> Result<f64> {
        checked(libm::remainder(x, y), &[x, y])
    }

    #[native]
    fn fma(x: f64, y: f64, z: f64) -> Result<f64> {
        checked(x.mul_add(y, z), &[x, y, z])
    }

    #[native]
    fn nextafter(cx: &Context, x: f64, y: f64, #[keyword] steps: OrNil<Int>) -> Result<f64> {
        let Some(Int(steps)) = steps.0 else { return Ok(libm::nextafter(x, y)) };
        if integer::is_negative(cx, steps) {
            return Err(value_error("steps must be a non-negative integer"));
        }
        if steps == Value::int(0) || x.is_nan() || y.is_nan() {
            return Ok(if y.is_nan() && steps != Value::int(0) { y } else { x });
        }
        // Doubles are in the order of their bits, apart from the sign.
        let [from, to] =
            [x, y].map(|number| i128::from(number.abs().to_bits()) * if number.is_sign_negative() { -1 } else { 1 });
        let steps = i128::from(steps.as_integer::<u64>(cx).unwrap_or(u64::MAX));
        let rank = from + steps * (to - from).signum();
        Ok(if steps >= (to - from).abs() {
            y
        } else {
            f64::from_bits(rank.unsigned_abs() as u64).copysign(if rank == 0 { x } else { rank as f64 })
        })
    }

    #[native]
    fn ulp(x: f64) -> f64 {
        match x.abs() {
            size if !size.is_finite() => size,
            f64::MAX => f64::MAX - f64::MAX.next_down(),
            size => size.next_up() - size,
        }
    }

    #[native]
    fn ldexp(cx: &mut Context, x: f64, exponent: Value) -> Result<f64> {
        let exponent =
            Int::of(cx, exponent).ok_or_else(|| type_error("Expected an int as second argument to ldexp."))?;
        let exponent = lang_python::objects::slice::bound(cx, exponent.0)?.unwrap_or(0);
        checked(doubles::scale(x, exponent.clamp(-10_000, 10_000)), &[x])
    }

    #[native]
    fn frexp(cx: &Context, x: f64) -> Value {
        let (mantissa, exponent) = libm::frexp(x);
        new_tuple(cx, &[cx.float(mantissa), exponent.into()])
    }

    #[native]
    fn modf(cx: &Context, x: f64) -> Value {
        new_tuple(cx, &<[f64; 2]>::from(libm::modf(x)).map(|part| cx.float(part)))
    }

    #[native]
    fn isnan(x: f64) -> bool {
        x.is_nan()
    }

    #[native]
    fn isinf(x: f64) -> bool {
        x.is_infinite()
    }

    #[native]
    fn isfinite(x: f64) -> bool {
        x.is_finite()
    }

    #[native]
    fn isclose(
        #[named] a: f64,
        #[named] b: f64,
        #[keyword]
        #[default(1e-9)]
        rel_tol: f64,
        #[keyword]
        #[default(0.0)]
        abs_tol: f64,
    ) -> Result<bool> {
        crate::numbers::are_close([a, 0.0], [b, 0.0], rel_tol, abs_tol)
    }
}
