//! `cmath`. The inverse functions use Kahan's formulas, which keep the signs of zeros along the branch cuts.

use std::f64::consts::{E, FRAC_PI_2, LN_2, LN_10, PI, TAU};

use lang_python::import::ModuleDef;
use lang_python::objects::complex::Complex;
use lang_python::objects::new_complex;
use lang_python::prelude::*;

pub static MODULE: ModuleDef =
    ModuleDef::native("cmath", &[unary::NATIVES, functions::NATIVES]).initialize(|cx, module| {
        let reals = [("pi", PI), ("e", E), ("tau", TAU), ("inf", INFINITY), ("nan", NAN)]
            .map(|(name, value)| (name, cx.float(value)));
        let imaginaries = [("infj", INFINITY), ("nanj", NAN)].map(|(name, value)| (name, new_complex(cx, 0.0, value)));
        reals.into_iter().chain(imaginaries).for_each(|(name, value)| module.set(cx, name, value));
        Ok(())
    });

const INFINITY: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;
/// Beyond this, squaring or doubling a part might overflow.
const LARGE: f64 = f64::MAX / 4.0;

fn has_nan(Complex(x, y): Complex) -> bool {
    x.is_nan() || y.is_nan()
}

fn is_large(Complex(x, y): Complex) -> bool {
    x.abs() > LARGE || y.abs() > LARGE
}

/// `a * b`, in which a zero wins over an infinity or a NaN.
fn times(a: f64, b: f64) -> f64 {
    if b == 0.0 { b * 1.0_f64.copysign(a) } else { a * b }
}

/// The circular function that goes with the hyperbolic `function`.
fn turned(function: fn(Complex) -> Complex, Complex(x, y): Complex) -> Complex {
    let Complex(a, b) = function(Complex(-y, x));
    Complex(b, -a)
}

fn sqrt(z @ Complex(x, y): Complex) -> Complex {
    if y.is_infinite() {
        return Complex(INFINITY, y);
    }
    if x.is_infinite() {
        return if x > 0.0 { Complex(x, 0.0 * y) } else { Complex((0.0 * y).abs(), INFINITY.copysign(y)) };
    }
    if x == 0.0 && y == 0.0 {
        return Complex(0.0, y);
    }
    let factor = if is_large(z) {
        0.25
    } else if x.abs().max(y.abs()) < 1e-290 {
        2.0_f64.powi(106)
    } else {
        1.0
    };
    let larger = ((x.abs() * factor + (x * factor).hypot(y * factor)) / 2.0).sqrt() / factor.sqrt();
    let smaller = y.abs() / (2.0 * larger);
    if x >= 0.0 { Complex(larger, smaller.copysign(y)) } else { Complex(smaller, larger.copysign(y)) }
}

fn log(z @ Complex(x, y): Complex) -> Complex {
    let (larger, smaller) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
    let size = match x.hypot(y) {
        _ if is_large(z) => (x / 2.0).hypot(y / 2.0).ln() + LN_2,
        size if size < f64::MIN_POSITIVE => (x * 2.0_f64.powi(53)).hypot(y * 2.0_f64.powi(53)).ln() - 53.0 * LN_2,
        size if (0.71..=1.73).contains(&size) => ((larger - 1.0) * (larger + 1.0) + smaller * smaller).ln_1p() / 2.0,
        size => size.ln(),
    };
    Complex(size, y.atan2(x))
}

/// `function(x) * factor`, for a function that grows as `exp` does and might overflow by itself.
fn grown(function: fn(f64) -> f64, x: f64, factor: f64) -> f64 {
    if x.abs() > 700.0 { times(function(x - x.signum()), factor) * E } else { times(function(x), factor) }
}

fn exp(Complex(x, y): Complex) -> Complex {
    match x {
        _ if x.is_infinite() && !y.is_finite() => {
            if x > 0.0 {
                Complex(x, NAN)
            } else {
                Complex(0.0, 0.0)
            }
        }
        ..0.0 => Complex(x.exp() * y.cos(), x.exp() * y.sin()),
        _ => Complex(grown(f64::exp, x, y.cos()), grown(f64::exp, x, y.sin())),
    }
}

fn cosh(Complex(x, y): Complex) -> Complex {
    if !y.is_finite() {
        return Complex(if x.is_infinite() { INFINITY } else { NAN }, if x == 0.0 { 0.0 } else { NAN });
    }
    Complex(grown(f64::cosh, x, y.cos()), grown(f64::sinh, x, y.sin()))
}

fn sinh(Complex(x, y): Complex) -> Complex {
    if !y.is_finite() {
        return Complex(if x.is_infinite() || x == 0.0 { x.abs() } else { NAN }, NAN);
    }
    Complex(grown(f64::sinh, x, y.cos()), grown(f64::cosh, x, y.sin()))
}

fn tanh(Complex(x, y): Complex) -> Complex {
    if x.is_nan() {
        return Complex(x, times(x, y));
    }
    if !y.is_finite() {
        return if x.is_infinite() { Complex(x.signum(), 0.0) } else { Complex(if x == 0.0 { x } else { NAN }, NAN) };
    }
    if x.abs() > 700.0 {
        return Complex(x.signum(), 4.0 * y.sin() * y.cos() * (-2.0 * x.abs()).exp());
    }
    let (tangent, slope, secant) = (x.tanh(), y.tan(), 1.0 / x.cosh());
    let scale = 1.0 + (tangent * slope).powi(2);
    Complex(tangent * (1.0 + slope * slope) / scale, slope / scale * secant * secant)
}

fn acosh(z @ Complex(x, y): Complex) -> Complex {
    if is_large(z) {
        return Complex(log(z).0 + LN_2, y.atan2(x));
    }
    if x == 0.0 && y.is_nan() {
        return Complex(NAN, FRAC_PI_2);
    }
    let (Complex(a, b), Complex(c, d)) = (sqrt(Complex(x - 1.0, y)), sqrt(Complex(x + 1.0, y)));
    Complex(libm::asinh(a * c + b * d), 2.0 * b.atan2(c))
}

fn acos(z: Complex) -> Complex {
    let Complex(size, angle) = acosh(z);
    Complex(angle.abs(), if z.1.is_nan() { size } else { size.copysign(-z.1) })
}

fn asinh(z @ Complex(x, y): Complex) -> Complex {
    if is_large(z) {
        return Complex((log(z).0 + LN_2).copysign(x), y.atan2(x.abs()));
    }
    if x.is_nan() {
        return Complex(x, times(x, y));
    }
    let (Complex(a, b), Complex(c, d)) = (sqrt(Complex(1.0 + y, -x)), sqrt(Complex(1.0 - y, x)));
    Complex(libm::asinh(a * d - c * b), y.atan2(a * c - b * d))
}

fn atanh(z @ Complex(x, y): Complex) -> Complex {
    if x < 0.0 {
        let Complex(a, b) = atanh(Complex(-x, -y));
        return Complex(-a, -b);
    }
    if z.is_infinite() || x == 0.0 && y.is_nan() {
        return Complex(0.0_f64.copysign(x), if y.is_nan() { y } else { FRAC_PI_2.copysign(y) });
    }
    if x.hypot(y) > LARGE.sqrt() {
        let half = (x / 2.0).hypot(y / 2.0);
        return Complex(x / 4.0 / half / half, FRAC_PI_2.copysign(y));
    }
    if x == 1.0 && y.abs() < f64::MIN_POSITIVE.sqrt() {
        return Complex(-(y.abs().sqrt() / y.hypot(2.0).sqrt()).ln(), (2.0_f64.atan2(-y.abs()) / 2.0).copysign(y));
    }
    Complex(
        (4.0 * x / ((1.0 - x).powi(2) + y * y)).ln_1p() / 4.0,
        -(-2.0 * y).atan2((1.0 - x) * (1.0 + x) - y * y) / 2.0,
    )
}

fn domain_error() -> Error {
    value_error("math domain error")
}

/// `function` of a number. An infinite result is an overflow unless the function `has_poles`.
fn apply(cx: &mut Context, number: Value, function: fn(Complex) -> Complex, has_poles: bool) -> Result<Complex> {
    let z = Complex::coerce(cx, number)?;
    match function(z) {
        result if has_nan(result) && !has_nan(z) => Err(domain_error()),
        result if result.is_infinite() && z.is_finite() => {
            Err(if has_poles { domain_error() } else { overflow_error("math range error") })
        }
        result => Ok(result),
    }
}

macro_rules! unary {
    ($($name:ident = $function:expr, $has_poles:literal;)*) => {
        #[natives]
        mod unary {
            $(#[native]
            fn $name(cx: &mut Context, z: Value) -> Result<Value> {
                apply(cx, z, $function, $has_poles).map(|Complex(x, y)| new_complex(cx, x, y))
            })*
        }
    };
}

unary! {
    sqrt = super::sqrt, false;
    exp = super::exp, false;
    log10 = |z| Complex(log(z).0 / LN_10, log(z).1 / LN_10), true;
    cosh = super::cosh, false;
    sinh = super::sinh, false;
    tanh = super::tanh, false;
    acosh = super::acosh, false;
    asinh = super::asinh, false;
    atanh = super::atanh, true;
    cos = |Complex(x, y)| super::cosh(Complex(-y, x)), false;
    sin = |z| turned(super::sinh, z), false;
    tan = |z| turned(super::tanh, z), false;
    acos = super::acos, false;
    asin = |z| turned(super::asinh, z), false;
    atan = |z| turned(super::atanh, z), true;
}

#[natives]
mod functions {
    #[native(name = "log")]
    fn logarithm(cx: &mut Context, z: Value, base: Option<Value>) -> Result<Value> {
        let mut log_of = |number| apply(cx, number, log, true).map(|Complex(x, y)| new_complex(cx, x, y));
        let (result, divisor) = (log_of(z)?, base.map(log_of).transpose()?);
        divisor.map_or(Ok(result), |divisor| {
            ops::binary(cx, lang_python::Operator::Divide, result, divisor).map_err(|_| domain_error())
        })
    }

    #[native]
    fn phase(cx: &mut Context, z: Value) -> Result<f64> {
        Complex::coerce(cx, z).map(|Complex(x, y)| y.atan2(x))
    }

    #[native]
    fn polar(cx: &mut Context, z: Value) -> Result<Value> {
        let z = Complex::coerce(cx, z)?;
        Ok(new_tuple(
            cx,
            &[z.magnitude().map_err(|_| overflow_error("math range error"))?, z.1.atan2(z.0)]
                .map(|part| cx.float(part)),
        ))
    }

    #[native]
    fn rect(cx: &Context, r: f64, phi: f64) -> Result<Value> {
        match (r, phi.is_finite()) {
            (_, true) => Ok(new_complex(cx, r * phi.cos(), times(r, phi.sin()))),
            (0.0, _) => Ok(new_complex(cx, 0.0, 0.0)),
            _ if phi.is_infinite() && !r.is_nan() => Err(domain_error()),
            _ => Ok(new_complex(cx, if r.is_infinite() { INFINITY } else { NAN }, NAN)),
        }
    }

    #[native]
    fn isfinite(cx: &mut Context, z: Value) -> Result<bool> {
        Complex::coerce(cx, z).map(Complex::is_finite)
    }

    #[native]
    fn isinf(cx: &mut Context, z: Value) -> Result<bool> {
        Complex::coerce(cx, z).map(Complex::is_infinite)
    }

    #[native]
    fn isnan(cx: &mut Context, z: Value) -> Result<bool> {
        Complex::coerce(cx, z).map(has_nan)
    }

    #[native]
    fn isclose(
        cx: &mut Context,
        #[named] a: Value,
        #[named] b: Value,
        #[keyword]
        #[default(1e-9)]
        rel_tol: f64,
        #[keyword]
        #[default(0.0)]
        abs_tol: f64,
    ) -> Result<bool> {
        let (a, b) = (Complex::coerce(cx, a)?, Complex::coerce(cx, b)?);
        crate::numbers::are_close([a.0, a.1], [b.0, b.1], rel_tol, abs_tol)
    }
}
