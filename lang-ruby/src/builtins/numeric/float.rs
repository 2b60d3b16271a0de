//! Float's own methods.

use dlr_core::library::float::{self, Digits, Tie};
use dlr_core::library::integer;
use dlr_core::rules;

use crate::prelude::*;

/// What `Float#to_s` says.
pub fn format_float(number: f64) -> String {
    let sign = if number.is_sign_negative() { "-" } else { "" };
    match number {
        _ if let Some(text) = dlr_core::library::float::with_plain_text(number, |text| text.to_owned()) => text,
        _ if number.is_nan() => "NaN".into(),
        _ if number.is_infinite() => format!("{sign}Infinity"),
        _ => match Digits::shortest(number) {
            digits if (-3..=15).contains(&digits.point) || digits.point == 16 && digits.digits.len() > 16 => {
                format!("{sign}{}", digits.positional(".0"))
            }
            digits => format!("{sign}{}", digits.scientific(".0")),
        },
    }
}

pub fn whole(cx: &Context, number: f64) -> Result<Value> {
    integer::from_float(cx, number).ok_or_else(|| Builtin::FloatDomainError.error(cx, format_float(number)))
}

/// Rounds to `places` by `round`, which is `floor` or `ceil`.
fn round_toward(cx: &mut Context, number: f64, places: i64, name: &str, round: fn(f64) -> f64) -> Result<Value> {
    if places <= 0 {
        let whole = whole(cx, round(number))?;
        return send(cx, whole, name, &[Value::int(places)]);
    }
    let nearest = float::round_to_places(number, places, Tie::Up);
    let scale = 10f64.powi(places.min(400) as i32);
    Ok(cx.float(if nearest == number || !(number * scale).is_finite() {
        number
    } else {
        round(number * scale) / scale
    }))
}

#[natives]
pub mod methods {
    #[native(name = "to_s", alias = "inspect")]
    fn describe(cx: &Context, this: f64) -> Str {
        ascii(cx, format_float(this))
    }

    #[native(alias = "to_int", inline = |_, rule, args| Ok(rules::float_to_int(rule, &args[0], None)))]
    fn to_i(cx: &Context, this: f64) -> Result<Value> {
        whole(cx, this)
    }

    #[native(inline = |_, rule, args| Ok(rules::float_to_int(rule, &args[0], Some(Prim::FloatFloor))))]
    fn floor(cx: &Context, this: f64) -> Result<Value> {
        whole(cx, this.floor())
    }

    #[native(inline = |_, rule, args| Ok(rules::float_to_int(rule, &args[0], Some(Prim::FloatCeil))))]
    fn ceil(cx: &Context, this: f64) -> Result<Value> {
        whole(cx, this.ceil())
    }

    #[native(name = "floor")]
    fn floor_to(cx: &mut Context, this: f64, places: i64) -> Result<Value> {
        round_toward(cx, this, places, "floor", f64::floor)
    }

    #[native(name = "ceil")]
    fn ceil_to(cx: &mut Context, this: f64, places: i64) -> Result<Value> {
        round_toward(cx, this, places, "ceil", f64::ceil)
    }

    #[native]
    fn round(cx: &mut Context, this: f64, #[default(0)] places: i64, #[keyword] half: OrNil<Name>) -> Result<Value> {
        let tie = match half.0.as_deref() {
            None | Some("up") => Tie::Up,
            Some("even") => Tie::Even,
            Some("down") => Tie::Down,
            Some(other) => return Err(argument_error(cx, format!("invalid rounding mode: {other}"))),
        };
        match places {
            0 if tie == Tie::Up => whole(cx, this.round()),
            0 => whole(cx, float::round_to_places(this, 0, tie)),
            ..0 => {
                let (whole, half) = (whole(cx, this)?, symbol(cx, half.0.as_deref().unwrap_or("up")));
                send(cx, whole, "__round", &[Value::int(places), half])
            }
            // Ruby rounds the product, so a number just short of a half in binary still rounds up.
            ..15 if tie == Tie::Up && this.abs() < 10f64.powi(15 - places as i32) => {
                let scale = 10f64.powi(places as i32);
                let rounded = (this.abs() * scale).round();
                let overshot = (rounded - 0.5) / scale > this.abs();
                Ok(cx.float(((rounded - f64::from(u8::from(overshot))) / scale).copysign(this)))
            }
            _ => Ok(cx.float(float::round_to_places(this, places, tie))),
        }
    }

    #[native(name = "nan?")]
    fn is_nan(this: f64) -> bool {
        this.is_nan()
    }

    #[native(name = "finite?")]
    fn is_finite(this: f64) -> bool {
        this.is_finite()
    }

    #[native(name = "infinite?")]
    fn infinity_sign(this: f64) -> Option<i32> {
        this.is_infinite().then_some(this.signum() as i32)
    }

    #[native]
    fn next_float(this: f64) -> f64 {
        this.next_up()
    }

    #[native]
    fn prev_float(this: f64) -> f64 {
        this.next_down()
    }

    #[native(singleton)]
    fn __bits(cx: &Context, _this: Value, number: f64) -> Value {
        cx.integer(number.to_bits())
    }

    #[native(singleton)]
    fn __from_bits(cx: &Context, _this: Value, bits: Value) -> Option<f64> {
        bits.as_integer::<u64>(cx).map(f64::from_bits)
    }

    /// The integers `m` and `e` for which it is `m * 2**e`.
    #[native]
    fn __decompose(cx: &Context, this: f64) -> Result<Array> {
        let (mantissa, exponent) = whole(cx, this).map(|_| float::decompose(this))?;
        Ok(Array::new(cx, &[Value::int(mantissa), exponent.into()]))
    }
}
