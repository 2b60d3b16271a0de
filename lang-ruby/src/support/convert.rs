//! Implicit conversions.

use dlr_core::library::integer;

use crate::builtins::numeric::float::format_float;
use crate::builtins::string::inspect::escaped_for_result;
use crate::model::module::{address_form, class_name};
use crate::prelude::*;

/// What conversion errors call `value`.
pub fn describe(cx: &Context, value: Value) -> String {
    if value.is_nil() || value.as_bool().is_some() { format!("{value:?}") } else { class_name(cx, value) }
}

type Cast<T> = fn(&Context, Value) -> Option<T>;

/// `value` as a `T`, through `method` if it has that and it does not return nil.
#[inline(always)]
fn attempt<T>(cx: &mut Context, value: Value, method: &str, class: &str, cast: Cast<T>) -> Result<Option<T>> {
    cast(cx, value).map_or_else(|| ask(cx, value, method, class, cast), |same| Ok(Some(same)))
}

#[inline(never)]
fn ask<T>(cx: &mut Context, value: Value, method: &str, class: &str, cast: Cast<T>) -> Result<Option<T>> {
    let Some(result) = try_send(cx, value, method, &[])?.filter(|result| !result.is_nil()) else { return Ok(None) };
    cast(cx, result).map(Some).ok_or_else(|| {
        let (from, got) = (class_name(cx, value), class_name(cx, result));
        type_error(cx, format!("can't convert {from} to {class} ({from}#{method} gives {got})"))
    })
}

#[inline(always)]
fn demand<T>(cx: &mut Context, value: Value, method: &str, class: &str, cast: Cast<T>) -> Result<T> {
    attempt(cx, value, method, class, cast)?
        .ok_or_else(|| type_error(cx, format!("no implicit conversion of {} into {class}", describe(cx, value))))
}

pub fn try_array(cx: &mut Context, value: Value, method: &str) -> Result<Option<Array>> {
    attempt(cx, value, method, "Array", Array::of)
}

pub fn try_str(cx: &mut Context, value: Value) -> Result<Option<Str>> {
    attempt(cx, value, "to_str", "String", Str::of)
}

pub fn try_hash(cx: &mut Context, value: Value) -> Result<Option<Hash>> {
    attempt(cx, value, "to_hash", "Hash", Hash::of)
}

pub fn to_ary(cx: &mut Context, value: Value) -> Result<Array> {
    demand(cx, value, "to_ary", "Array", Array::of)
}

#[inline]
pub fn to_str(cx: &mut Context, value: Value) -> Result<Str> {
    demand(cx, value, "to_str", "String", Str::of)
}

pub fn to_hash(cx: &mut Context, value: Value) -> Result<Hash> {
    demand(cx, value, "to_hash", "Hash", Hash::of)
}

/// An integer of either size.
pub fn to_int(cx: &mut Context, value: Value) -> Result<Value> {
    if value.is_nil() {
        return Err(type_error(cx, "no implicit conversion from nil to integer"));
    }
    demand(cx, value, "to_int", "Integer", |cx, value| value.is_integer(cx).then_some(value))
}

/// An integer that fits in 64 bits, cut to fit in a value.
pub fn to_index(cx: &mut Context, value: Value) -> Result<i64> {
    if let Some(float) = value.as_float().filter(|float| !(i64::MIN as f64..i64::MAX as f64).contains(float)) {
        let class = if float.is_finite() { Builtin::RangeError } else { Builtin::FloatDomainError };
        let shown = format_float(float);
        return Err(
            class.error(cx, if float.is_finite() { format!("float {shown} out of range of integer") } else { shown })
        );
    }
    let number = to_int(cx, value)?.as_integer::<i64>(cx).map(|number| number.clamp(Value::MIN_INT, Value::MAX_INT));
    number.ok_or_else(|| Builtin::RangeError.error(cx, "bignum too big to convert into 'long'"))
}

/// The low 64 bits of an integer, in two's complement.
#[inline]
pub fn low_bits(cx: &mut Context, value: Value) -> Result<u64> {
    let number = if value.is_int() { value } else { to_int(cx, value)? };
    let of_big = || integer::and(cx, number, cx.integer(u64::MAX)).as_integer(cx).unwrap_or_default();
    Ok(number.as_int().map_or_else(of_big, |small| small as u64))
}

pub fn to_float(cx: &mut Context, value: Value) -> Result<f64> {
    if value.is_integer(cx) {
        return Ok(integer::to_float(cx, value));
    }
    let is_numeric = value.as_float().is_none() && is_a(cx, value, Builtin::Numeric.module(cx));
    let converts = is_numeric && send(cx, value, "respond_to?", &[symbol(cx, "to_f"), Value::TRUE])?.is_truthy();
    let float = if converts { send(cx, value, "to_f", &[])? } else { value };
    float.as_float().ok_or_else(|| type_error(cx, format!("can't convert {} into Float", describe(cx, value))))
}

/// The text of a Symbol or String.
pub fn to_name(cx: &mut Context, value: Value) -> Result<Name> {
    let text = match value.downcast::<Text>(cx) {
        Some(text) => text,
        None => match try_str(cx, value)? {
            Some(text) => text.0,
            None => {
                let shown = inspect(cx, value)?;
                return Err(type_error(cx, format!("{shown} is not a symbol nor a string")));
            }
        },
    };
    Ok(Name::new(text.to_string_lossy(cx)))
}

/// The Symbol that a Symbol or String names.
pub fn to_symbol(cx: &mut Context, value: Value) -> Result<Value> {
    match value.downcast::<Text>(cx).and_then(|text| text.as_str(cx)) {
        _ if is_symbol(cx, value) => Ok(value),
        Some(name) => Ok(symbol(cx, name)),
        None => to_name(cx, value).map(|name| symbol(cx, &name)),
    }
}

/// `value` as interpolation shows it.
pub fn to_s(cx: &mut Context, value: Value) -> Result<Str> {
    if let Some(same) = Str::of(cx, value) {
        return Ok(same);
    }
    let result = send(cx, value, "to_s", &[])?;
    Ok(Str::of(cx, result).unwrap_or_else(|| string(cx, address_form(cx, value))))
}

/// What `p` shows for `value`.
pub fn inspected(cx: &mut Context, value: Value) -> Result<Str> {
    let result = send(cx, value, "inspect", &[])?;
    to_s(cx, result).map(|text| escaped_for_result(cx, text))
}

/// What `p` shows for `value`, for a message.
pub fn inspect(cx: &mut Context, value: Value) -> Result<String> {
    Ok(inspected(cx, value)?.to_string_lossy(cx).into_owned())
}
