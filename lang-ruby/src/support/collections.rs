//! Splats, Hash literals and the parts of a destructured Array.

use super::convert;
use crate::builtins::hash;
use crate::prelude::*;

/// A new Array of what `*` makes of each argument.
pub fn concatenate_splats(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let room: usize = args.iter().map(|part| part.downcast::<List>(cx).map_or(1, |list| list.len(cx))).sum();
    cx.reserve(room * 8)?;
    let result = Array(List::with_capacity(cx, Builtin::Array.shape(cx), room));
    for &part in args.iter().filter(|part| !part.is_nil()) {
        match convert::try_array(cx, part, "to_a")? {
            Some(values) => {
                cx.reserve((result.len(cx) + values.len(cx)) * 8)?;
                result.append(cx, values.0);
            }
            None => result.push(cx, part),
        }
    }
    Ok(result.into())
}

/// `[hash or nil, key, value, ...]`: a missing key marks `**value`.
pub fn add_pairs(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let table = Hash::of(cx, args[0]).unwrap_or_else(|| Hash::new(cx));
    if args.len() > 9 {
        table.make_room(cx, args.len() / 2)?;
    }
    for &[key, value] in args[1..].as_chunks().0 {
        if key.present().is_some() {
            table.store(cx, key, value)?;
        } else if !value.is_nil() {
            let other = convert::to_hash(cx, value)?;
            hash::add_all(cx, table, other)?;
        }
    }
    Ok(table.into())
}

fn middle_of<'cx>(cx: &'cx Context, args: &[Value]) -> (&'cx [Value], std::ops::Range<usize>) {
    let items = args[0].downcast::<List>(cx).map_or(&[][..], |list| list.items(cx));
    let [before, after] = [args[1], args[2]].map(|count| count.as_int().unwrap_or_default() as usize);
    (items, before..items.len().saturating_sub(after).max(before))
}

/// `[list, before, after]`: the elements that a `*` between so many others takes.
pub fn middle(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let (items, range) = middle_of(cx, args);
    Ok(Array::new(cx, items.get(range).unwrap_or_default()).into())
}

/// `[list, before, after, index]`: one of the elements after those.
pub fn after_middle(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let (items, range) = middle_of(cx, args);
    Ok(items.get(range.end + args[3].as_int().unwrap_or_default() as usize).copied().unwrap_or_default())
}

/// `[patterns, subject]`: `when *patterns`. The subject is missing if the `case` has none.
pub fn any_case_equal(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let patterns = Array::of(cx, args[0]).expect("lowering passes an Array");
    for index in 0..patterns.len(cx) {
        let pattern = patterns.items(cx)[index];
        if args[1].present().map_or(Ok(pattern), |subject| send(cx, pattern, "===", &[subject]))?.is_truthy() {
            return Ok(Value::TRUE);
        }
    }
    Ok(Value::FALSE)
}
