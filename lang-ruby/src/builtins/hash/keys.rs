//! How a Hash tells its keys apart.

use dlr_core::library::{Keys, Lookup, PlainKeys, Table, integer};

use crate::builtins::array::comparing;

use crate::builtins::string;
use crate::prelude::*;
use crate::support::convert::to_int;

/// `hash` and `eql?`.
pub struct RubyKeys;

fn is_plain(cx: &Context, key: Value) -> bool {
    !key.is_object() || key.is::<Text>(cx) || key.as_float().is_some() || key.is_integer(cx)
}

/// Searches for `key`, if it is a small Integer, a Symbol or a String: those need no script code.
#[inline(always)]
pub fn search_plainly(cx: &Context, table: Gc<Table>, key: Value) -> Option<Lookup> {
    if let Some(hash) = key.as_int() {
        return Some(Lookup { hash, entry: table.find_identical(cx, hash, key) });
    }
    let text = key.downcast::<Text>(cx)?;
    let hash = text.hash_code(cx).into();
    let is_equal =
        |stored| Str::of(cx, stored).zip(Str::of(cx, key)).is_some_and(|(a, b)| string::basics::are_equal(cx, a, b));
    Some(Lookup { hash, entry: table.find_by(cx, hash, |stored| stored == key || is_equal(stored)) })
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
        if let Some(list) = Array::plain(cx, key) {
            return comparing::methods::hash(cx, list);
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
        if let Some(list) = Array::plain(cx, wanted) {
            return comparing::methods::is_eql(cx, list, stored);
        }
        Ok(send(cx, wanted, "eql?", &[stored])?.is_truthy())
    }
}
