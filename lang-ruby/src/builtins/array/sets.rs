//! Arrays as sets of elements, which are told apart as the keys of a Hash are.

use dlr_core::library::Keys;

use super::comparing::{each, find_map};
use crate::builtins::hash::RubyKeys;
use crate::prelude::*;

/// Searching so few elements is quicker than making a table of them.
const FEW: usize = 8;

/// Adds `item` to `seen`, and says whether it is new. A String is not copied, as it would be for a Hash.
fn see(cx: &mut Context, seen: Hash, item: Value) -> Result<bool> {
    let found = seen.search(cx, item)?;
    if found.entry.is_none() {
        seen.insert_new(cx, found.hash, item, Value::TRUE)?;
    }
    Ok(found.entry.is_none())
}

/// Tells whether `members` has an element.
fn membership(cx: &mut Context, members: Array) -> Result<impl Fn(&mut Context, Value) -> Result<bool> + use<>> {
    let table = (members.len(cx) > FEW).then(|| Hash::new(cx));
    if let Some(table) = table {
        table.make_room(cx, members.len(cx))?;
        each(cx, members, |cx, _, item| see(cx, table, item).map(drop))?;
    }
    Ok(move |cx: &mut Context, item: Value| match table {
        Some(table) => Ok(table.search(cx, item)?.entry.is_some()),
        None => {
            let is_same = |cx: &mut Context, member: Value| {
                Ok(member == item || !(member.is_int() && item.is_int()) && RubyKeys.equal(cx, member, item)?)
            };
            Ok(find_map(cx, members, |cx, _, member| is_same(cx, member).map(|is_same| is_same.then_some(())))?
                .is_some())
        }
    })
}

fn filter(cx: &mut Context, array: Array, is_kept: impl Fn(&mut Context, Value) -> Result<bool>) -> Result<Array> {
    let kept = Array::new(cx, &[]);
    each(cx, array, |cx, _, item| {
        if is_kept(cx, item)? {
            kept.push(cx, item);
        }
        Ok(())
    })?;
    Ok(kept)
}

#[natives]
pub mod methods {
    #[native]
    fn __distinct(cx: &mut Context, this: Array) -> Result<Array> {
        let seen = Hash::new(cx);
        seen.make_room(cx, this.len(cx).min(1 << 10))?;
        filter(cx, this, |cx, item| if this.len(cx) == 1 { Ok(true) } else { see(cx, seen, item) })
    }

    #[native(name = "-")]
    fn minus(cx: &mut Context, this: Array, other: Array) -> Result<Array> {
        let is_unwanted = membership(cx, other)?;
        filter(cx, this, |cx, item| Ok(!is_unwanted(cx, item)?))
    }

    #[native(name = "&")]
    fn and(cx: &mut Context, this: Array, other: Array) -> Result<Array> {
        let is_wanted = membership(cx, other)?;
        filter(cx, this, is_wanted).and_then(|shared| __distinct(cx, shared))
    }

    #[native(name = "intersect?")]
    fn intersects(cx: &mut Context, this: Array, other: Array) -> Result<bool> {
        let is_wanted = membership(cx, other)?;
        Ok(find_map(cx, this, |cx, _, item| Ok(is_wanted(cx, item)?.then_some(())))?.is_some())
    }

    /// Adds one to the count in `counts` for each element.
    #[native]
    fn __tally(cx: &mut Context, this: Array, counts: Hash) -> Result<Hash> {
        check_frozen(cx, counts.into())?;
        each(cx, this, |cx, _, item| {
            let found = counts.search(cx, item)?;
            let count = found.entry.map_or(Value::int(0), |entry| entry.value);
            if !count.is_integer(cx) {
                return Err(wrong_argument(cx, count, "Integer"));
            }
            counts.store_found(cx, found, item, dlr_core::library::integer::add(cx, count, Value::int(1)))
        })?;
        Ok(counts)
    }

    /// Makes each element a key of `table`, with the value true.
    #[native]
    fn __add_as_keys(cx: &mut Context, this: Array, table: Hash) -> Result<Hash> {
        table.make_room(cx, if table.is_empty(cx) { this.len(cx).min(1 << 10) } else { 0 })?;
        each(cx, this, |cx, _, item| table.store(cx, item, Value::TRUE)).map(|()| table)
    }
}
