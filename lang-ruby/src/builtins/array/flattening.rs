//! Making one Array or String of all the elements.

use super::comparing::{each, is_flat};
use crate::builtins::encoding::US_ASCII;
use crate::builtins::object::recursion::unless_recursive;
use crate::builtins::string::builder::Builder;
use crate::model::lookup::Search;
use crate::prelude::*;
use crate::support::calls::responds;
use crate::support::convert::{inspected, to_str, try_array, try_str};

/// Calls `visit` on each element, noticing changes to the array, unless the array contains itself.
fn visit_once(
    cx: &mut Context,
    array: Array,
    visit: impl FnMut(&mut Context, usize, Value) -> Result<()>,
) -> Result<bool> {
    if is_flat(cx, array) {
        return each(cx, array, visit).map(|()| true);
    }
    Ok(unless_recursive(cx, [Value::FALSE, array.into(), Value::NIL], |cx| each(cx, array, visit))?.is_some())
}

/// Adds what `p` shows for `value`. The first part of a text gives it its encoding.
pub fn add_inspected(cx: &mut Context, text: &mut Builder, value: Value, is_first: bool) -> Result<()> {
    let shown = inspected(cx, value)?;
    if is_first {
        text.adopt_encoding(cx, shown);
    }
    text.add_text(cx, shown).and_then(|()| cx.reserve(text.length()))
}

fn join_into(cx: &mut Context, result: &mut Builder, array: Array, separator: Option<Str>) -> Result<()> {
    let is_long = array.len(cx) > 16;
    let writes_digits = is_long && !Search::once().is_overridden(cx, Value::int(0), "to_s")?;
    let is_finite = visit_once(cx, array, |cx, index, item| {
        if let Some(separator) = separator.filter(|_| index > 0) {
            result.add_text(cx, separator)?;
        }
        if let Some(number) = item.as_int().filter(|_| writes_digits) {
            return result.add_ascii(cx, itoa::Buffer::new().format(number)).and_then(|()| cx.reserve(result.length()));
        }
        let text = if item.is_object() { try_str(cx, item)? } else { None };
        if text.is_none()
            && item.is_object()
            && let Some(nested) = try_array(cx, item, "to_ary")?
        {
            return join_into(cx, result, nested, separator);
        }
        let text = text.map_or_else(|| to_s(cx, item), Ok)?;
        if result.length() == 0 && index == 0 {
            result.adopt_encoding(cx, text);
        }
        cx.reserve(result.length() + text.bytes(cx).len())?;
        result.add_text(cx, text)
    })?;
    if is_finite { Ok(()) } else { Err(argument_error(cx, "recursive array join")) }
}

/// A negative `depth` has no end.
fn flatten_into(cx: &mut Context, result: Array, array: Array, depth: i64) -> Result<()> {
    let add = |cx: &mut Context, _: usize, item: Value| -> Result<()> {
        let is_candidate = depth != 0 && item.is_object() && !item.is::<Text>(cx);
        match if is_candidate { try_array(cx, item, "to_ary")? } else { None } {
            Some(nested) => flatten_into(cx, result, nested, depth - 1)?,
            None => result.push(cx, item),
        }
        Ok(())
    };
    if depth >= 0 {
        cx.poll()?;
        return each(cx, array, add);
    }
    let is_finite = visit_once(cx, array, add)?;
    if is_finite { Ok(()) } else { Err(argument_error(cx, "tried to flatten recursive array")) }
}

#[natives]
pub mod methods {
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
        let mut items = this.items(cx).iter().copied().cycle();
        Ok(Array(List::from_fn(cx, Builtin::Array.shape(cx), length, |_| items.next().unwrap_or_default())))
    }

    /// A plain Array of the same elements.
    #[native]
    fn __plain_copy(cx: &Context, this: Array) -> Array {
        Array::new(cx, this.items(cx))
    }

    #[native]
    fn join(cx: &mut Context, this: Array, separator: OrNil<Value>) -> Result<Str> {
        let separator = separator.0.or_else(|| state(cx).existing_globals()?.value_of(cx, "$,"));
        let separator = separator.filter(|separator| !separator.is_nil() && !this.is_empty(cx));
        let separator = separator.map(|separator| to_str(cx, separator)).transpose()?;
        let mut result = Builder::new(US_ASCII);
        join_into(cx, &mut result, this, separator).map(|()| result.finish(cx))
    }

    #[native(name = "inspect", alias = "to_s")]
    fn show(cx: &mut Context, this: Array) -> Result<Str> {
        let mut text = Builder::new(US_ASCII);
        let write = |cx: &mut Context| {
            text.add_ascii(cx, "[")?;
            each(cx, this, |cx, index, item| {
                text.add_ascii(cx, if index == 0 { "" } else { ", " })?;
                add_inspected(cx, &mut text, item, index == 0)
            })?;
            text.add_ascii(cx, "]").map(|()| text.finish(cx))
        };
        Ok(unless_recursive(cx, [Value::MISSING, this.into(), Value::NIL], write)?
            .unwrap_or_else(|| ascii(cx, "[...]")))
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

    /// The first `count` columns of its elements, which are Arrays. A row that is too short gives nil.
    #[native]
    fn __columns(cx: &mut Context, this: Array, count: usize) -> Result<Array> {
        cx.reserve(count.saturating_mul(this.len(cx) + 5).saturating_mul(8))?;
        let (shape, rows) = (Builtin::Array.shape(cx), this.items(cx));
        let cell = |row: usize, column| {
            rows[row].downcast::<List>(cx).and_then(|row| row.item(cx, column)).unwrap_or_default()
        };
        Ok(Array(List::from_fn(cx, shape, count, |column| {
            List::from_fn(cx, shape, rows.len(), |row| cell(row, column)).into()
        })))
    }

    #[native]
    fn compact(cx: &Context, this: Array) -> Array {
        Array::collect(cx, this.items(cx).iter().copied().filter(|item| !item.is_nil()))
    }
}
