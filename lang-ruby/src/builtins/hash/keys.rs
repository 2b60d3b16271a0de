//! How a Hash tells its keys apart.

use dlr_core::library::{Keys, PlainKeys, integer};

use crate::builtins::string;
use crate::prelude::*;
use crate::support::convert::to_int;

/// `hash` and `eql?`.
pub struct RubyKeys;

fn is_plain(cx: &Context, key: Value) -> bool {
    !key.is_object() || key.is::<Text>(cx) || key.as_float().is_some() || key.is_integer(cx)
}

impl Keys for RubyKeys {
    fn hash(&self, cx: &mut Context, key: Value) -> Result<i64> {
        if let Some(int) = key.as_int() {
            return Ok(int);
        }
        // One array can hold the same long key any number of times.
        cx.check_stop()?;
        if is_plain(cx, key) {
            return PlainKeys.hash(cx, key);
        }
        let hash = send(cx, key, "hash", &[])?;
        let hash = to_int(cx, hash)?;
        Ok(hash.as_int().unwrap_or_else(|| integer::hash(cx, hash)))
    }

    fn equal(&self, cx: &mut Context, stored: Value, wanted: Value) -> Result<bool> {
        if is_plain(cx, wanted) {
            if let (Some(stored), Some(wanted)) = (Str::of(cx, stored), Str::of(cx, wanted)) {
                return Ok(string::basics::are_equal(cx, stored, wanted));
            }
            return Ok(PlainKeys.equal(cx, stored, wanted)? && !is_symbol(cx, stored) && !is_symbol(cx, wanted));
        }
        Ok(send(cx, wanted, "eql?", &[stored])?.is_truthy())
    }
}
