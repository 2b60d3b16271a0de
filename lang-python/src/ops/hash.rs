//! Hashing, and keys.

use dlr_core::library::{Keys, integer};

use crate::objects::{float, tuple};
use crate::prelude::*;

/// `hash(value)`.
pub fn hash(cx: &mut Context, value: Value) -> Result<i64> {
    if value.is_int() {
        return Ok(Int(value).hash(cx));
    }
    if let Some(text) = Str::exact(cx, value) {
        return Ok(text.0.hash_code(cx).into());
    }
    if let Some(number) = value.as_float() {
        return Ok(float::hash(number));
    }
    if let Some(items) = value.downcast::<List>(cx).filter(|_| value.shape() == tuple::TUPLE.shape(cx)) {
        return tuple::hash(cx, items);
    }
    let result = ops::call_special(cx, "__hash__", &[value])?;
    let result = result.ok_or_else(|| type_error(format!("unhashable type: '{}'", type_name(cx, value))))?;
    let int = Int::of(cx, result).ok_or_else(|| type_error("__hash__ method should return an integer"))?.0;
    Ok(int.as_integer::<i64>(cx).map_or_else(|| integer::hash(cx, int), |int| if int == -1 { -2 } else { int }))
}

/// Python's hash and equality. The text says what a key is called, for the error about one that cannot be hashed.
pub struct PythonKeys(pub &'static str);

impl Keys for PythonKeys {
    #[inline]
    fn hash(&self, cx: &mut Context, key: Value) -> Result<i64> {
        hash(cx, key).map_err(|error| match error {
            Error::Fault(fault) if fault.kind == FaultKind::Type => type_error(format!(
                "cannot use '{}' as a {} ({})",
                class_of(cx, key).full_name(cx),
                self.0,
                fault.message
            )),
            other => other,
        })
    }

    fn equal(&self, cx: &mut Context, stored: Value, wanted: Value) -> Result<bool> {
        match Str::exact(cx, stored).filter(|_| stored.shape() == wanted.shape()).zip(wanted.downcast::<Text>(cx)) {
            Some((stored, wanted)) => Ok(stored.0.bytes(cx) == wanted.bytes(cx)),
            None => ops::equal(cx, stored, wanted),
        }
    }
}
