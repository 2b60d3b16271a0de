//! What looks at every element: comparing, hashing, joining, flattening and sorting.

use dlr_core::library::Keys;
use dlr_core::library::sort::{self, Order};

use crate::builtins::hash::RubyKeys;
use crate::builtins::object::basic::unequal_to_immediates;
use crate::builtins::object::recursion::{hash_once, unless_recursive};
use crate::builtins::string::basics::append_text;
use crate::interop;
use crate::prelude::*;
use crate::support::calls::claims_method;
use crate::support::calls::responds;
use crate::support::calls::{are_equal, as_ordering, compare};
use crate::support::convert::to_str;
use crate::support::convert::{try_array, try_str};

fn all_pairs(
    cx: &mut Context,
    a: Array,
    b: Array,
    is_equal: fn(&mut Context, Value, Value) -> Result<bool>,
) -> Result<bool> {
    if a.len(cx) != b.len(cx) || a.items(cx) == b.items(cx) {
        return Ok(a.len(cx) == b.len(cx));
    }
    let compare = |cx: &mut Context| {
        let mut index = 0;
        while let (Some(own), Some(theirs)) = (a.item(cx, index), b.item(cx, index)) {
            cx.check_stop()?;
            if !is_equal(cx, own, theirs)? {
                return Ok(false);
            }
            index += 1;
        }
        Ok(a.len(cx) == b.len(cx))
    };
    Ok(unless_recursive(cx, [Value::TRUE, a.into(), b.into()], compare)?.unwrap_or(true))
}

/// Calls `visit` on each element, noticing changes to the array, unless the array contains itself.
fn visit_once(
    cx: &mut Context,
    array: Array,
    mut visit: impl FnMut(&mut Context, usize, Value) -> Result<()>,
) -> Result<bool> {
    let mut walk = |cx: &mut Context| {
        let mut index = 0;
        while let Some(item) = array.item(cx, index) {
            cx.check_stop()?;
            visit(cx, index, item)?;
            index += 1;
        }
        Ok(())
    };
    if !array.items(cx).iter().any(|item| item.is_object()) {
        return walk(cx).map(|()| true);
    }
    Ok(unless_recursive(cx, [Value::FALSE, array.into(), Value::NIL], walk)?.is_some())
}

fn join_into(cx: &mut Context, result: Str, array: Array, separator: Option<Str>) -> Result<()> {
    let is_finite = visit_once(cx, array, |cx, index, item| {
        cx.poll()?;
        if let Some(separator) = separator.filter(|_| index > 0) {
            append_text(cx, result, separator)?;
        }
        let text = if item.is_object() { try_str(cx, item)? } else { None };
        if text.is_none()
            && item.is_object()
            && let Some(nested) = try_array(cx, item, "to_ary")?
        {
            return join_into(cx, result, nested, separator);
        }
        let text = text.map_or_else(|| to_s(cx, item), Ok)?;
        if result.bytes(cx).is_empty() && index == 0 {
            result.set_encoding(cx, text.encoding(cx));
        }
        append_text(cx, result, text)
    })?;
    if is_finite { Ok(()) } else { Err(argument_error(cx, "recursive array join")) }
}

fn flatten_into(cx: &mut Context, result: Array, array: Array, depth: i64) -> Result<()> {
    let is_finite = visit_once(cx, array, |cx, _, item| {
        let is_candidate = depth != 0 && item.is_object() && !item.is::<Text>(cx);
        match if is_candidate { try_array(cx, item, "to_ary")? } else { None } {
            Some(nested) => flatten_into(cx, result, nested, depth - 1)?,
            None => result.push(cx, item),
        }
        Ok(())
    })?;
    if is_finite { Ok(()) } else { Err(argument_error(cx, "tried to flatten recursive array")) }
}

fn is_less(cx: &mut Context, a: Value, b: Value) -> Result<bool> {
    match (Str::of(cx, a), Str::of(cx, b)) {
        (Some(a), Some(b)) => Ok(a.bytes(cx) < b.bytes(cx)),
        _ => Ok(compare(cx, b, a)?.is_gt()),
    }
}

#[natives]
pub mod methods {
    #[native(name = "==", inline = unequal_to_immediates)]
    fn equals(cx: &mut Context, this: Array, other: Value) -> Result<bool> {
        match Array::of(cx, other) {
            Some(other) => all_pairs(cx, this, other, are_equal),
            None if interop::is_foreign(cx, other) => match try_array(cx, other, "to_ary")? {
                Some(other) => all_pairs(cx, this, other, are_equal),
                None => Ok(false),
            },
            None => Ok(claims_method(cx, other, "to_ary")? && are_equal(cx, other, this.into())?),
        }
    }

    #[native(name = "eql?")]
    fn is_eql(cx: &mut Context, this: Array, other: Value) -> Result<bool> {
        Array::of(cx, other)
            .map_or(Ok(false), |other| all_pairs(cx, this, other, |cx, a, b| Ok(a == b || RubyKeys.equal(cx, b, a)?)))
    }

    #[native]
    fn hash(cx: &mut Context, this: Array) -> Result<i64> {
        let combine = |cx: &mut Context| {
            let (mut hash, mut index) = (this.len(cx) as i64, 0);
            while let Some(item) = this.item(cx, index) {
                hash = (hash.rotate_left(23) ^ RubyKeys.hash(cx, item)?).wrapping_mul(0x2545_f491_4f6c_dd1d);
                index += 1;
            }
            Ok(hash >> 1)
        };
        let is_flat = this.items(cx).iter().all(|item| !item.is_object() || item.is::<Text>(cx));
        if is_flat { combine(cx) } else { hash_once(cx, this.into(), combine) }
    }

    #[native(name = "+")]
    fn plus(cx: &mut Context, this: Array, other: Array) -> Result<Array> {
        let length = this.len(cx) + other.len(cx);
        cx.reserve(length * 8)?;
        let result = List::with_capacity(cx, Builtin::Array.shape(cx), length);
        result.append(cx, this.0);
        result.append(cx, other.0);
        Ok(Array(result))
    }

    #[native]
    fn __repeat(cx: &mut Context, this: Array, count: i64) -> Result<Array> {
        let count = usize::try_from(count).map_err(|_| argument_error(cx, "argument must be non-negative"))?;
        let length = count
            .checked_mul(this.len(cx))
            .filter(|&length| length < 1 << 60)
            .ok_or_else(|| argument_error(cx, "argument too big"))?;
        cx.reserve(length * 8)?;
        let items = this.items(cx);
        Ok(Array(List::from_fn(cx, Builtin::Array.shape(cx), length.min(count * items.len()), |index| {
            items[index % items.len()]
        })))
    }

    /// A plain Array of the same elements.
    #[native]
    fn __plain_copy(cx: &Context, this: Array) -> Array {
        Array::new(cx, this.items(cx))
    }

    #[native]
    fn join(cx: &mut Context, this: Array, separator: OrNil<Value>) -> Result<Str> {
        let result = ascii(cx, "");
        let separator = separator.0.or_else(|| state(cx).existing_globals()?.value_of(cx, "$,"));
        let separator = separator.filter(|separator| !separator.is_nil() && !this.is_empty(cx));
        let separator = separator.map(|separator| to_str(cx, separator)).transpose()?;
        join_into(cx, result, this, separator).map(|()| result)
    }

    /// Whether any element is or converts to an Array.
    #[native(name = "__nested?")]
    fn is_nested(cx: &mut Context, this: Array) -> Result<bool> {
        let mut is_nested = false;
        visit_once(cx, this, |cx, _, item| {
            is_nested |= Array::of(cx, item).is_some() || item.is_object() && responds(cx, item, "to_ary", true)?;
            Ok(())
        })?;
        Ok(is_nested)
    }

    #[native]
    fn flatten(cx: &mut Context, this: Array, depth: OrNil<i64>) -> Result<Array> {
        let result = Array::new(cx, &[]);
        flatten_into(cx, result, this, depth.0.unwrap_or(-1)).map(|()| result)
    }

    #[native]
    fn sort(cx: &mut Context, this: Array, block: Block) -> Result<Gc<List>> {
        let shape = Builtin::Array.shape(cx);
        let Some(block) = block.0 else { return sort::sorted(cx, shape, this.0, Order::NumbersOr(&mut is_less)) };
        let mut is_less = |cx: &mut Context, a, b| {
            let order = yield_values(cx, block, &[b, a])?;
            Ok(as_ordering(cx, order, b, a)?.is_gt())
        };
        sort::sorted(cx, shape, this.0, Order::By(&mut is_less))
    }

    /// The elements in the order of `keys`, which has one for each.
    #[native]
    fn __sort_by_keys(cx: &mut Context, this: Array, keys: Array) -> Result<Gc<List>> {
        if keys.len(cx) != this.len(cx) {
            return Err(Builtin::RuntimeError.error(cx, "sort_by reentered"));
        }
        sort::sorted_by_keys(cx, Builtin::Array.shape(cx), this.0, keys.0, false, Order::NumbersOr(&mut is_less))
    }
}
