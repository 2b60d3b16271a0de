//! How a table hashes and compares its keys.

use crate::library::integer;
use crate::{Context, Result, Text, Value};

/// A language's hash and equality. Both may run script code, even code that changes the table.
pub trait Keys {
    /// A number that equal keys share. The table keeps its low 63 bits and mixes them, so an integer can be its own.
    fn hash(&self, cx: &mut Context, key: Value) -> Result<i64>;

    /// Whether two keys with the same hash are equal. It is not asked about identical values or two small integers.
    fn equal(&self, cx: &mut Context, stored: Value, wanted: Value) -> Result<bool>;

    /// A quick test that comes first, for the commonest keys. False means only that [`Keys::equal`] must be asked.
    #[inline(always)]
    fn is_plainly_equal(&self, _cx: &Context, _stored: Value, _wanted: Value) -> bool {
        false
    }
}

/// Keys that equal only themselves.
#[derive(Clone, Copy, Debug)]
pub struct IdentityKeys;

impl Keys for IdentityKeys {
    fn hash(&self, _: &mut Context, key: Value) -> Result<i64> {
        Ok(key.bits() as i64)
    }

    fn equal(&self, _: &mut Context, _: Value, _: Value) -> Result<bool> {
        Ok(false)
    }
}

/// Texts by their bytes, integers and doubles each by their value, and everything else by identity.
#[derive(Clone, Copy, Debug)]
pub struct PlainKeys;

impl Keys for PlainKeys {
    fn hash(&self, cx: &mut Context, key: Value) -> Result<i64> {
        Ok(if key.is_integer(cx) {
            integer::hash(cx, key)
        } else if let Some(text) = key.downcast::<Text>(cx) {
            text.hash_code(cx).into()
        } else {
            // Adding zero gives both zeros one hash.
            key.as_float().map_or(key.bits(), |float| (float + 0.0).to_bits()) as i64
        })
    }

    fn equal(&self, cx: &mut Context, stored: Value, wanted: Value) -> Result<bool> {
        Ok(if let (Some(a), Some(b)) = (stored.downcast::<Text>(cx), wanted.downcast::<Text>(cx)) {
            a.bytes(cx) == b.bytes(cx)
        } else if let (Some(a), Some(b)) = (stored.as_float(), wanted.as_float()) {
            a == b
        } else {
            stored.is_integer(cx) && wanted.is_integer(cx) && integer::compare(cx, stored, wanted).is_eq()
        })
    }
}
