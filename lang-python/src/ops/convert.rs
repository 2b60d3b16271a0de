//! Conversions to text and numbers.

use dlr_core::library::float::with_plain_text;
use dlr_core::protocol::Message;

use super::call_special;
use crate::objects::class::is_foreign;
use crate::objects::float;
use crate::objects::str::escape_non_ascii;
use crate::prelude::*;
use crate::state::state;

/// `repr(value)`.
pub fn repr(cx: &mut Context, value: Value) -> Result<Str> {
    cx.poll()?;
    if value.is_int() || value.as_float().is_some() { to_str(cx, value) } else { text_from(cx, "__repr__", &[value]) }
}

/// `ascii(value)`.
pub(crate) fn ascii(cx: &mut Context, value: Value) -> Result<Str> {
    let text = repr(cx, value)?;
    Ok(if text.0.is_ascii(cx) { text } else { Str::new(cx, &escape_non_ascii(cx, text.bytes(cx))?) })
}

/// Appends `repr(value)` to `text`, under the scope's limits.
pub fn write_repr(cx: &mut Context, text: &mut String, value: Value) -> Result<()> {
    match value.as_int() {
        Some(int) => cx.poll().map(|()| *text += itoa::Buffer::new().format(int))?,
        None => *text += repr(cx, value)?.get(cx),
    }
    cx.reserve(text.len())
}

/// `str(value)`.
pub fn to_str(cx: &mut Context, value: Value) -> Result<Str> {
    match value.as_int() {
        Some(int) => Ok(Str::new(cx, itoa::Buffer::new().format(int))),
        None if let Some(number) = value.as_float() => Ok(with_plain_text(number, |text| Str::new(cx, text))
            .unwrap_or_else(|| Str::new(cx, &float::show(number, ".0")))),
        None => Str::exact(cx, value).map_or_else(|| text_from(cx, "__str__", &[value]), Ok),
    }
}

/// `format(value, spec)`.
pub fn format(cx: &mut Context, value: Value, spec: Str) -> Result<Str> {
    match value.shape() {
        Shape::INT => crate::format::format_int(cx, value, spec),
        Shape::FLOAT => crate::format::format_float(cx, value, spec),
        _ if let Some(text) = Str::exact(cx, value) => crate::format::format_str(cx, text, spec),
        _ => text_from(cx, "__format__", &[value, spec.into()]),
    }
}

fn text_from(cx: &mut Context, method: &'static str, args: &[Value]) -> Result<Str> {
    let text = call_special(cx, method, args)?.unwrap_or(Value::NIL);
    Str::of(cx, text).ok_or_else(|| match type_name(cx, text) {
        actual if method == "__format__" => type_error(format!("__format__ must return a str, not {actual}")),
        actual => type_error(format!("{method} returned non-string (type {actual})")),
    })
}

/// The text that `show` makes of `container`, or `placeholder` if that is already being shown.
pub fn repr_guarded(
    cx: &mut Context,
    container: Value,
    placeholder: &str,
    show: impl FnOnce(&mut Context) -> Result<String>,
) -> Result<Value> {
    if state(cx).printing.borrow().contains(&container) {
        return Ok(new_str(cx, placeholder));
    }
    state(cx).printing.borrow_mut().push(container);
    let shown = show(cx);
    state(cx).printing.borrow_mut().retain(|&other| other != container);
    Ok(new_str(cx, &shown?))
}

/// The name of the type of `value`, in its own language.
pub fn describe_type(cx: &mut Context, value: Value) -> Name {
    let foreign = is_foreign(cx, value).then(|| crate::interop::ask(cx, Message::TypeName, &[value]).ok().flatten());
    foreign.flatten().and_then(|name| Str::of(cx, name)).map_or_else(|| type_name(cx, value), |name| name.name(cx))
}

/// Whether [`index`] can be tried.
pub fn is_index(cx: &mut Context, value: Value) -> bool {
    value.is_int() || class_of(cx, value).find(cx, "__index__").is_some()
}

/// Whether `value` can be converted to some kind of number.
pub fn is_number(cx: &mut Context, value: Value) -> bool {
    let class = class_of(cx, value);
    ["__index__", "__int__", "__float__", "__complex__"].iter().any(|name| class.find(cx, name).is_some())
}

/// Warns that a conversion `method` returned an instance of a subclass.
pub(crate) fn check_exact(cx: &mut Context, method: &str, result: Value, class: &'static TypeDef) -> Result<()> {
    if class_of(cx, result).is_exactly(cx, class) {
        return Ok(());
    }
    let (name, actual) = (class.name, type_name(cx, result));
    let message = format!(
        "{method} returned non-{name} (type {actual}).  The ability to return an instance of a strict subclass of {name} is deprecated, and may be removed in a future version of Python."
    );
    ops::warn(cx, &errors::DEPRECATION_WARNING, message)
}
/// `operator.index(value)`: an integer of either size.
pub fn index(cx: &mut Context, value: Value) -> Result<Value> {
    if let Some(int) = Int::of(cx, value) {
        return Ok(int.0);
    }
    let result = call_special(cx, "__index__", &[value])?;
    let result = result.ok_or_else(|| {
        type_error(format!("'{}' object cannot be interpreted as an integer", describe_type(cx, value)))
    })?;
    let int = Int::of(cx, result)
        .ok_or_else(|| type_error(format!("__index__ returned non-int (type {})", type_name(cx, result))))?;
    check_exact(cx, "__index__", result, &crate::objects::int::INT).map(|()| int.0)
}

/// [`index`], for a count or a position. Those that need 64 bits are as good as the largest that need 63.
pub fn small_index(cx: &mut Context, value: Value) -> Result<i64> {
    let int = index(cx, value)?
        .as_integer::<i64>(cx)
        .ok_or_else(|| overflow_error("Python int too large to convert to C ssize_t"))?;
    Ok(int.clamp(Value::MIN_INT, Value::MAX_INT))
}

/// A real number as a double.
pub fn to_float(cx: &mut Context, value: Value) -> Result<f64> {
    if let Some(float) = float::of(cx, value) {
        return Ok(float);
    }
    value.as_int().map_or_else(|| ask_for_float(cx, value), |int| Ok(int as f64))
}

/// [`to_float`], except that a subclass of `float` is asked too.
pub(crate) fn ask_for_float(cx: &mut Context, value: Value) -> Result<f64> {
    if let Some(result) = call_special(cx, "__float__", &[value])? {
        if let Some(plain) = result.as_float() {
            return Ok(plain);
        }
        let method = format!("{}.__float__", type_name(cx, value));
        let float = float::of(cx, result)
            .ok_or_else(|| type_error(format!("{method} returned non-float (type {})", type_name(cx, result))))?;
        return check_exact(cx, &method, result, &float::FLOAT).map(|()| float);
    }
    if !is_index(cx, value) && !is_foreign(cx, value) {
        return Err(type_error(format!("must be real number, not {}", describe_type(cx, value))));
    }
    Int(index(cx, value)?).to_float(cx)
}
