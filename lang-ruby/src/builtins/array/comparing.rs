//! Comparing and hashing Arrays, and finding an element.

use dlr_core::library::Keys;

use crate::builtins::hash::RubyKeys;
use crate::builtins::object::basic::unequal_to_immediates;
use crate::builtins::object::recursion::{hash_once, unless_recursive};
use crate::interop;
use crate::prelude::*;
use crate::support::calls::{are_equal, claims_method, order};
use crate::support::convert::try_array;

/// Calls `visit` with each element and its index, noticing changes to the Array, until it returns something.
#[inline]
pub fn find_map<T>(
    cx: &mut Context,
    array: Array,
    mut visit: impl FnMut(&mut Context, usize, Value) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let mut index = 0;
    while let Some(item) = array.item(cx, index) {
        if let Some(found) = visit(cx, index, item)? {
            return Ok(Some(found));
        }
        index += 1;
        cx.poll()?;
    }
    Ok(None)
}

/// Calls `visit` with each element and its index, noticing changes to the Array.
#[inline]
pub fn each(
    cx: &mut Context,
    array: Array,
    mut visit: impl FnMut(&mut Context, usize, Value) -> Result<()>,
) -> Result<()> {
    find_map(cx, array, |cx, index, item| visit(cx, index, item).map(|()| None::<()>)).map(drop)
}

/// Whether no element could lead back to the Array.
pub fn is_flat(cx: &Context, array: Array) -> bool {
    array.items(cx).iter().all(|item| !item.is_object() || item.is::<Text>(cx))
}

/// One step of hashing a sequence.
pub fn mix(hash: i64, next: i64) -> i64 {
    (hash.rotate_left(23) ^ next).wrapping_mul(0x2545_f491_4f6c_dd1d)
}

/// What `differ` first finds in two elements at one index. `tag` tells this comparison from others of the same Arrays.
fn first_difference<T>(
    cx: &mut Context,
    [a, b]: [Array; 2],
    tag: Value,
    differ: impl Fn(&mut Context, Value, Value) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let walk = |cx: &mut Context| {
        let visit = |cx: &mut Context, index, own| match b.item(cx, index) {
            Some(theirs) => differ(cx, own, theirs).map(|found| found.map(Some)),
            None => Ok(Some(None)),
        };
        find_map(cx, a, visit).map(Option::flatten)
    };
    if a.len(cx) <= 8 && is_flat(cx, a) {
        walk(cx)
    } else {
        unless_recursive(cx, [tag, a.into(), b.into()], walk).map(Option::flatten)
    }
}

fn all_pairs(cx: &mut Context, a: Array, b: Array, is_strict: bool) -> Result<bool> {
    if a.len(cx) != b.len(cx) || a.items(cx) == b.items(cx) {
        return Ok(a.len(cx) == b.len(cx));
    }
    let difference = first_difference(cx, [a, b], is_strict.into(), |cx, own, theirs| {
        let is_equal =
            if is_strict { own == theirs || RubyKeys.equal(cx, theirs, own)? } else { are_equal(cx, own, theirs)? };
        Ok((!is_equal).then_some(()))
    })?;
    Ok(difference.is_none() && a.len(cx) == b.len(cx))
}

/// `a <=> b`
pub fn order_of(cx: &mut Context, a: Array, b: Array) -> Result<Value> {
    let differ =
        |cx: &mut Context, own, theirs| Ok(Some(order(cx, own, theirs)?).filter(|&sign| sign != Value::int(0)));
    let difference = first_difference(cx, [a, b], Value::int(0), differ)?;
    Ok(difference.unwrap_or_else(|| Value::int(a.len(cx).cmp(&b.len(cx)) as i64)))
}

#[natives]
pub mod methods {
    #[native(name = "==", inline = unequal_to_immediates)]
    pub fn equals(cx: &mut Context, this: Array, other: Value) -> Result<bool> {
        match Array::of(cx, other) {
            Some(other) => all_pairs(cx, this, other, false),
            None if interop::is_foreign(cx, other) => match try_array(cx, other, "to_ary")? {
                Some(other) => all_pairs(cx, this, other, false),
                None => Ok(false),
            },
            None => Ok(claims_method(cx, other, "to_ary")? && are_equal(cx, other, this.into())?),
        }
    }

    #[native(name = "eql?")]
    pub fn is_eql(cx: &mut Context, this: Array, other: Value) -> Result<bool> {
        Array::of(cx, other).map_or(Ok(false), |other| all_pairs(cx, this, other, true))
    }

    #[native(name = "<=>")]
    fn compare(cx: &mut Context, this: Array, other: Value) -> Result<Value> {
        try_array(cx, other, "to_ary")?.map_or(Ok(Value::NIL), |other| order_of(cx, this, other))
    }

    #[native]
    pub fn hash(cx: &mut Context, this: Array) -> Result<i64> {
        let combine = |cx: &mut Context| {
            let mut hash = this.len(cx) as i64;
            each(cx, this, |cx, _, item| RubyKeys.hash(cx, item).map(|next| hash = mix(hash, next)))?;
            Ok(hash >> 1)
        };
        if is_flat(cx, this) { combine(cx) } else { hash_once(cx, this.into(), combine) }
    }

    #[native]
    fn __index(cx: &mut Context, this: Array, wanted: Value) -> Result<Option<usize>> {
        find_map(cx, this, |cx, index, item| Ok(are_equal(cx, item, wanted)?.then_some(index)))
    }

    #[native(name = "include?")]
    fn includes(cx: &mut Context, this: Array, wanted: Value) -> Result<bool> {
        Ok(__index(cx, this, wanted)?.is_some())
    }

    #[native]
    fn __count(cx: &mut Context, this: Array, wanted: Value) -> Result<usize> {
        let mut count = 0;
        each(cx, this, |cx, _, item| are_equal(cx, item, wanted).map(|is_equal| count += usize::from(is_equal)))?;
        Ok(count)
    }

    #[native]
    fn delete(cx: &mut Context, this: Array, unwanted: Value, block: Block) -> Result<Value> {
        let (mut kept, mut removed) = (0, None);
        each(cx, this, |cx, index, item| {
            if are_equal(cx, item, unwanted)? {
                check_frozen(cx, this.into())?;
                removed = Some(item);
                return Ok(());
            }
            if kept < index.min(this.len(cx)) {
                this.items_mut(cx)[kept] = item;
            }
            kept += 1;
            Ok(())
        })?;
        removed.inspect(|_| this.truncate(cx, kept));
        removed.map_or_else(|| block.0.map_or(Ok(Value::NIL), |block| yield_values(cx, block, &[unwanted])), Ok)
    }
}
