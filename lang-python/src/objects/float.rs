//! `float`.

use dlr_core::library::float::{self as doubles, Digits, Tie};
use dlr_core::library::integer::{self, HASH_MODULUS};
use dlr_core::rules;

use super::comparisons;
use super::number::{self, Boxed};
use crate::prelude::*;
use crate::state::Common;
use dlr_core::library::float::with_plain_text;

pub static FLOAT: TypeDef =
    TypeDef::new("float", storage::<Boxed>, &[methods::NATIVES, operators::NATIVES, comparisons::NATIVES])
        .common(Common::Float);

/// The double in a `float` or an instance of a subclass.
#[inline]
pub fn of(cx: &Context, value: Value) -> Option<f64> {
    value.as_float().or_else(|| value.downcast::<Boxed>(cx)?.get(cx).0.as_float())
}

/// The same as the hash of the integer or fraction that equals `number`.
pub fn hash(number: f64) -> i64 {
    if !number.is_finite() {
        return if number.is_nan() { 0 } else { 314_159 * number.signum() as i64 };
    }
    let (mantissa, exponent) = doubles::decompose(number);
    let magnitude = (u128::from(mantissa.unsigned_abs()) << exponent.rem_euclid(61)) % HASH_MODULUS as u128;
    Some(magnitude as i64 * mantissa.signum()).filter(|&hash| hash != -1).unwrap_or(-2)
}

/// What `repr` shows, with `whole_suffix` after a whole number.
pub fn show(number: f64, whole_suffix: &str) -> String {
    if let Some(text) = with_plain_text(number, |text| text.to_owned()).filter(|_| whole_suffix == ".0") {
        return text;
    }
    let sign = if number.is_sign_negative() && !number.is_nan() { "-" } else { "" };
    if !number.is_finite() {
        return format!("{sign}{}", if number.is_nan() { "nan" } else { "inf" });
    }
    let digits = Digits::shortest(number);
    let mut text =
        if (-3..=16).contains(&digits.point) { digits.positional(whole_suffix) } else { digits.scientific("") };
    text.insert_str(0, sign);
    text
}

/// `int(number)`.
pub fn to_int(cx: &Context, number: f64) -> Result<Value> {
    integer::from_float(cx, number).ok_or_else(|| match number.is_nan() {
        true => value_error("cannot convert float NaN to integer"),
        false => overflow_error("cannot convert float infinity to integer"),
    })
}

pub(super) fn parse(text: &str) -> Option<f64> {
    number::without_underscores(text.trim(), 10)?.parse().ok()
}

/// `float(value)`.
fn convert(cx: &mut Context, value: Value) -> Result<f64> {
    let class = class_of(cx, value);
    let is_plain_text = value.is::<Text>(cx) && class.get(cx).definition.is_some();
    if !is_plain_text
        && (["__float__", "__index__"].iter().any(|method| class.find(cx, method).is_some())
            || super::class::is_foreign(cx, value))
    {
        return ops::ask_for_float(cx, value);
    }
    let text = number::as_text(cx, value)?.ok_or_else(|| {
        type_error(format!("float() argument must be a string or a real number, not '{}'", type_name(cx, value)))
    })?;
    parse(&text).map_or_else(
        || Err(value_error(format!("could not convert string to float: {}", ops::repr(cx, value)?.get(cx)))),
        Ok,
    )
}

/// `float.fromhex`, of text in lower case.
fn parse_hex(cx: &mut Context, text: &str) -> Result<Option<f64>> {
    let (sign, text) =
        text.strip_prefix('-').map_or((1.0, text.strip_prefix('+').unwrap_or(text)), |rest| (-1.0, rest));
    if ["inf", "infinity", "nan"].contains(&text) {
        return Ok(text.parse::<f64>().ok().map(|special| special.copysign(sign)));
    }
    let (digits, exponent) = text.split_once('p').unwrap_or((text, "0"));
    let digits = digits.strip_prefix("0x").unwrap_or(digits);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (digits, power) = (format!("{whole}{fraction}"), exponent.strip_prefix(['+', '-']).unwrap_or(exponent));
    let is_valid =
        digits.bytes().all(|digit| digit.is_ascii_hexdigit()) && power.bytes().all(|digit| digit.is_ascii_digit());
    let Some((mantissa, exponent)) =
        integer::parse(cx, &digits, 16)?.zip(exponent.parse::<f64>().ok()).filter(|_| is_valid)
    else {
        return Ok(None);
    };
    // Beyond this range the result is zero or infinite anyway, and within it division rounds correctly.
    let bits = integer::bit_length(cx, mantissa) as f64;
    let exponent = (exponent - 4.0 * fraction.len() as f64).clamp(-1100.0 - bits, 1100.0) as i64;
    let numerator = integer::shift_left(cx, mantissa, Value::int(exponent.max(0)))?;
    let denominator = integer::shift_left(cx, Value::int(1), Value::int((-exponent).max(0)))?;
    let size = Some(integer::true_div(cx, numerator, denominator)?).filter(|size| size.is_finite());
    size.map(|size| Some(size.copysign(sign)))
        .ok_or_else(|| overflow_error("hexadecimal value too large to represent as a float"))
}

number::operator_methods!(operators, number::arithmetic);

fn compare(cx: &mut Context, this: Value, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    Ok(number::compare(cx, this, other, comparison))
}
comparisons!(Value);

/// The receiver of a method. Unlike an `f64` parameter, it does not ask a subclass for its `__float__`.
#[derive(Clone, Copy)]
struct This(f64);

impl FromValue for This {
    const EXPECTED: &'static str = "float";
    const ACCEPTS_ALL: bool = true;

    fn accepts(_: &Context, _: Value) -> bool {
        true
    }

    fn from_value(cx: &Context, value: Value) -> Result<Self> {
        of(cx, value).map(Self).ok_or_else(dlr_core::natives::wrong_type::<Self>)
    }
}

#[natives]
mod methods {
    fn inline_new(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(args
            .get(1)
            .filter(|_| args[0].value == FLOAT.class(cx).into())
            .and_then(|value| rules::as_float(rule, value)))
    }

    #[native(inline = inline_new)]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        #[default(Value::int(0))] value: Value,
        keywords: Keywords,
    ) -> Result<Value> {
        ops::refuse_keywords(cx, class, &FLOAT, keywords)?;
        convert(cx, value).map(|number| number::instance_of(cx, class, &FLOAT, cx.float(number)))
    }

    #[native(class)]
    fn from_number(cx: &mut Context, class: Value, number: f64) -> Result<Value> {
        ops::call(cx, class, &[cx.float(number)])
    }

    #[native(class)]
    fn fromhex(cx: &mut Context, class: Value, text: Str) -> Result<Value> {
        let text = text.get(cx).trim_matches(|it| matches!(it, '\t'..='\r' | ' ')).to_ascii_lowercase();
        let number = parse_hex(cx, &text)?.ok_or_else(|| value_error("invalid hexadecimal floating-point string"))?;
        from_number(cx, class, number)
    }

    #[native(class)]
    fn __getformat__(cx: &Context, _class: Value, kind: Str) -> Result<Value> {
        if !["double", "float"].contains(&kind.get(cx)) {
            return Err(value_error("__getformat__() argument 1 must be 'double' or 'float'"));
        }
        Ok(new_str(cx, if cfg!(target_endian = "big") { "IEEE, big-endian" } else { "IEEE, little-endian" }))
    }

    #[native]
    fn __getnewargs__(cx: &Context, this: This) -> Value {
        new_tuple(cx, &[cx.float(this.0)])
    }

    #[native]
    fn __pow__(cx: &mut Context, this: Value, other: Value, modulus: OrNil<Value>) -> Result<Value> {
        if modulus.0.is_some() {
            return Err(type_error("pow() 3rd argument not allowed unless all arguments are integers"));
        }
        number::arithmetic(cx, crate::Operator::Power, this, other)
    }

    #[native]
    fn __rpow__(cx: &mut Context, this: Value, other: Value, modulus: OrNil<Value>) -> Result<Value> {
        __pow__(cx, other, this, modulus)
    }
    #[native(alias = "__pos__", alias = "conjugate")]
    fn __float__(this: This) -> f64 {
        this.0
    }

    #[native(getter)]
    fn real(this: This) -> f64 {
        this.0
    }

    #[native(getter)]
    fn imag(_this: Value) -> f64 {
        0.0
    }

    #[native(alias = "__trunc__")]
    fn __int__(cx: &Context, this: This) -> Result<Value> {
        to_int(cx, this.0)
    }

    #[native]
    fn __floor__(cx: &Context, this: This) -> Result<Value> {
        to_int(cx, this.0.floor())
    }

    #[native]
    fn __ceil__(cx: &Context, this: This) -> Result<Value> {
        to_int(cx, this.0.ceil())
    }

    #[native]
    fn __round__(cx: &mut Context, this: This, digits: OrNil<Int>) -> Result<Value> {
        let Some(places) = digits.0.map_or(Ok(None), |digits| super::super::slice::bound(cx, digits.0))? else {
            return to_int(cx, this.0.round_ties_even());
        };
        match doubles::round_to_places(this.0, places, Tie::Even) {
            rounded if rounded.is_infinite() && this.0.is_finite() => {
                Err(overflow_error("rounded value too large to represent"))
            }
            rounded => Ok(cx.float(rounded)),
        }
    }

    #[native]
    fn __bool__(this: This) -> bool {
        this.0 != 0.0
    }

    #[native]
    fn __neg__(this: This) -> f64 {
        -this.0
    }

    #[native]
    fn __abs__(this: This) -> f64 {
        this.0.abs()
    }

    #[native]
    fn __hash__(this: This) -> i64 {
        hash(this.0)
    }

    #[native]
    fn __repr__(cx: &Context, this: This) -> Value {
        new_str(cx, &show(this.0, ".0"))
    }

    #[native]
    fn __format__(cx: &mut Context, this: Value, spec: Str) -> Result<Str> {
        crate::format::format_float(cx, this, spec)
    }

    #[native]
    fn hex(cx: &Context, this: This) -> Value {
        let (sign, bits) = (if this.0.is_sign_negative() { "-" } else { "" }, this.0.abs().to_bits());
        let (exponent, fraction) = ((bits >> 52) as i64, bits & ((1 << 52) - 1));
        new_str(
            cx,
            &match bits {
                _ if !this.0.is_finite() => show(this.0, ""),
                0 => format!("{sign}0x0.0p+0"),
                _ => format!("{sign}0x{}.{fraction:013x}p{:+}", exponent.min(1), exponent.max(1) - 1023),
            },
        )
    }

    #[native]
    fn is_integer(this: This) -> bool {
        this.0.fract() == 0.0
    }

    #[native]
    fn as_integer_ratio(cx: &mut Context, this: This) -> Result<Value> {
        if !this.0.is_finite() {
            return Err(if this.0.is_nan() {
                value_error("cannot convert NaN to integer ratio")
            } else {
                overflow_error("cannot convert Infinity to integer ratio")
            });
        }
        let (mantissa, exponent) = doubles::decompose(this.0);
        let zeros = if mantissa == 0 { -exponent } else { mantissa.trailing_zeros() as i32 };
        let (mantissa, exponent) = (if mantissa == 0 { 0 } else { mantissa >> zeros }, exponent + zeros);
        let numerator = integer::shift_left(cx, Value::int(mantissa), exponent.max(0).into())?;
        let denominator = integer::shift_left(cx, Value::int(1), (-exponent).max(0).into())?;
        Ok(new_tuple(cx, &[numerator, denominator]))
    }
}
