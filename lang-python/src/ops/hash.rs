//! Hashing, and keys.

use dlr_core::library::{Keys, integer};

use crate::binders::HashOwner;
use crate::objects::bytes::BYTES;
use crate::objects::str::STR;
use crate::objects::tuple::TUPLE;
use crate::objects::{OBJECT, Tuple, float, object, tuple};
use crate::prelude::*;
use crate::state::state;

/// `hash(value)`.
#[inline]
pub fn hash(cx: &mut Context, value: Value) -> Result<i64> {
    quick_hash(cx, value).map_or_else(|| other_hash(cx, value), Ok)
}

#[inline(always)]
fn quick_hash(cx: &Context, value: Value) -> Option<i64> {
    match value.as_int() {
        Some(int @ 0..integer::HASH_MODULUS) => Some(int),
        Some(_) => Some(Int(value).hash(cx)),
        None => Str::exact(cx, value).map(|text| text.0.hash_code(cx).into()),
    }
}

fn other_hash(cx: &mut Context, value: Value) -> Result<i64> {
    if let Some(number) = value.as_float() {
        return Ok(float::hash(number));
    }
    if let Some(Tuple(items)) = Tuple::exact(cx, value) {
        return tuple::hash(cx, items);
    }
    if let Some(bytes) = value.downcast::<Text>(cx).filter(|_| value.shape() == BYTES.shape(cx)) {
        return Ok(bytes.hash_code(cx).into());
    }
    let site = state(cx).hash_site.get().unwrap_or_else(|| cx.call_site(&HashOwner));
    state(cx).hash_site.set(Some(site));
    match site.invoke(cx, &[value])? {
        owner if owner == OBJECT.class(cx).into() => Ok(object::identity_hash(value)),
        owner
            if owner == TUPLE.class(cx).into()
                && let Some(Tuple(items)) = Tuple::of(cx, value) =>
        {
            tuple::hash(cx, items)
        }
        _ => ask_for_hash(cx, value),
    }
}

fn ask_for_hash(cx: &mut Context, value: Value) -> Result<i64> {
    let result = ops::call_special(cx, "__hash__", &[value])?;
    let result = result.ok_or_else(|| type_error(format!("unhashable type: '{}'", type_name(cx, value))))?;
    let int = Int::of(cx, result).ok_or_else(|| type_error("__hash__ method should return an integer"))?.0;
    Ok(int.as_integer::<i64>(cx).map_or_else(|| integer::hash(cx, int), |int| if int == -1 { -2 } else { int }))
}

/// Python's hash and equality. The text says what a key is called, for the error about one that cannot be hashed.
pub struct PythonKeys(pub &'static str);

impl Keys for PythonKeys {
    #[inline(always)]
    fn hash(&self, cx: &mut Context, key: Value) -> Result<i64> {
        quick_hash(cx, key).map_or_else(|| self.other_hash(cx, key), Ok)
    }

    #[inline(always)]
    fn is_plainly_equal(&self, cx: &Context, stored: Value, wanted: Value) -> bool {
        are_equal_texts(cx, stored, wanted) || are_equal_tuples(cx, stored, wanted)
    }

    fn equal(&self, cx: &mut Context, stored: Value, wanted: Value) -> Result<bool> {
        ops::equal(cx, stored, wanted)
    }
}

#[inline(always)]
fn are_equal_texts(cx: &Context, a: Value, b: Value) -> bool {
    let is_plain = a.shape() == b.shape() && (a.shape() == STR.shape(cx) || a.shape() == BYTES.shape(cx));
    is_plain && a.downcast::<Text>(cx).zip(b.downcast(cx)).is_some_and(|(a, b)| a.has_same_bytes(cx, b))
}

/// It is only for short tuples of things that are the same, so it takes no time to speak of.
fn are_equal_tuples(cx: &Context, a: Value, b: Value) -> bool {
    const MAX_LENGTH: usize = 8;
    let items =
        |value| Tuple::exact(cx, value).map(|tuple| tuple.0.items(cx)).filter(|items| items.len() <= MAX_LENGTH);
    items(a)
        .zip(items(b))
        .is_some_and(|(a, b)| a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| a == b || are_equal_texts(cx, a, b)))
}

impl PythonKeys {
    #[inline(never)]
    fn other_hash(&self, cx: &mut Context, key: Value) -> Result<i64> {
        other_hash(cx, key).map_err(|error| match error {
            Error::Fault(fault) if fault.kind == FaultKind::Type => type_error(format!(
                "cannot use '{}' as a {} ({})",
                class_of(cx, key).full_name(cx),
                self.0,
                fault.message
            )),
            other => other,
        })
    }
}
