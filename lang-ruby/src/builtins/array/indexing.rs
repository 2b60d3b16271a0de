//! Reading and writing by position.

use dlr_core::library::index;
use dlr_core::rules;

use crate::builtins::hash;
use crate::builtins::range::Range;
use crate::model::module::class_name;
use crate::prelude::*;
use crate::support::calls::claims_method;
use crate::support::convert::{to_index, try_array};

fn inline_get(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    Ok(rules::list_get(cx, rule, &args[0], &args[1]).or_else(|| args[1].value.is_int().then(Expr::nil)))
}

fn inline_set(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    let is_frozen = args[0].value.shape().is_frozen(cx);
    Ok(if is_frozen { None } else { rules::list_set(cx, rule, &args[0], &args[1], args[2].expr.clone()) })
}

fn length(args: &[Operand]) -> Expr {
    args[0].expr.clone().load(List::LENGTH)
}

fn part(cx: &Context, array: Array, range: std::ops::Range<usize>) -> Array {
    let items = array.items(cx);
    Array::new(cx, &items[range.start.min(items.len())..range.end.min(items.len())])
}

/// Pads with nil to at least `length`.
pub fn extend_to(cx: &mut Context, array: Array, length: usize) -> Result<()> {
    if length > array.len(cx) {
        if length >= 1 << 60 {
            return Err(Builtin::IndexError.error(cx, format!("index {length} too big")));
        }
        cx.reserve(length.saturating_mul(8))?;
        array.resize(cx, length, Value::NIL);
    }
    Ok(())
}

fn writable_position(cx: &mut Context, array: Array, index: i64) -> Result<usize> {
    check_frozen(cx, array.into())?;
    let length = array.len(cx) as i64;
    usize::try_from(if index < 0 { index + length } else { index })
        .map_err(|_| Builtin::IndexError.error(cx, format!("index {index} too small for array; minimum: -{length}")))
}

fn replace_span(cx: &mut Context, array: Array, start: usize, count: usize, value: Value) -> Result<Value> {
    let values = try_array(cx, value, "to_ary")?.unwrap_or_else(|| Array::new(cx, &[value]));
    cx.reserve((array.len(cx) + values.len(cx)) * 8)?;
    extend_to(cx, array, start)?;
    let values = values.items(cx).to_vec();
    array.splice(cx, start..(start + count).min(array.len(cx)), &values);
    Ok(value)
}

#[natives]
pub mod methods {
    #[native(name = "[]", alias = "slice", alias = "at", alias = "__at", inline = inline_get)]
    fn get(cx: &Context, this: Array, index: i64) -> Option<Value> {
        index::element(index, this.len(cx)).map(|position| this.items(cx)[position])
    }

    #[native(name = "[]", alias = "slice", alias = "__at")]
    fn get_span(cx: &Context, this: Array, start: i64, count: i64) -> Option<Array> {
        let start = index::boundary(start, this.len(cx))?;
        Some(part(cx, this, start..start + usize::try_from(count).ok()?))
    }

    #[native(name = "[]", alias = "slice")]
    fn get_range(cx: &mut Context, this: Array, range: Gc<Range>) -> Result<Option<Array>> {
        Ok(Range::within(cx, range, this.len(cx))?.map(|range| part(cx, this, range)))
    }

    /// Any other selector: an arithmetic sequence, or what converts to an index.
    #[native(name = "[]", alias = "slice")]
    fn get_other(cx: &mut Context, this: Array, selector: Value) -> Result<Value> {
        if is_a(cx, selector, Builtin::ArithmeticSequence.module(cx)) {
            return send(cx, selector, "__select_from", &[this.into()]);
        }
        to_index(cx, selector).map(|index| get(cx, this, index).unwrap_or_default())
    }

    #[native(name = "[]=", alias = "__put", inline = inline_set)]
    fn set(cx: &mut Context, this: Array, index: i64, value: Value) -> Result<Value> {
        let position = writable_position(cx, this, index)?;
        if position == this.len(cx) {
            this.push(cx, value);
        }
        extend_to(cx, this, position + 1)?;
        this.items_mut(cx)[position] = value;
        Ok(value)
    }

    #[native(name = "[]=", alias = "__put")]
    fn set_span(cx: &mut Context, this: Array, start: i64, count: i64, value: Value) -> Result<Value> {
        let count =
            usize::try_from(count).map_err(|_| Builtin::IndexError.error(cx, format!("negative length ({count})")))?;
        let start = writable_position(cx, this, start)?;
        replace_span(cx, this, start, count, value)
    }

    #[native(name = "[]=")]
    fn set_range(cx: &mut Context, this: Array, range: Gc<Range>, value: Value) -> Result<Value> {
        check_frozen(cx, this.into())?;
        let (start, count) = Range::span(cx, range, this.len(cx))?.ok_or_else(|| Range::out_of_range(cx, range))?;
        replace_span(cx, this, start, count, value)
    }

    #[native(alias = "length", alias = "__size", inline = |_, _, args| Ok(Some(length(args))))]
    fn size(cx: &Context, this: Array) -> usize {
        this.len(cx)
    }

    #[native(name = "empty?", inline = |_, _, args| Ok(Some(length(args).same(Expr::int(0)))))]
    fn is_empty(cx: &Context, this: Array) -> bool {
        this.is_empty(cx)
    }

    #[native(inline = |cx, rule, args| inline_get(cx, rule, &[args[0].clone(), Operand::constant(0)]))]
    fn first(cx: &Context, this: Array) -> Option<Value> {
        this.item(cx, 0)
    }

    #[native(inline = |cx, rule, args| inline_get(cx, rule, &[args[0].clone(), Operand::constant(-1)]))]
    fn last(cx: &Context, this: Array) -> Option<Value> {
        get(cx, this, -1)
    }

    /// `value.dig(*keys)`, or the value itself if it is nil or there are no keys.
    #[native(singleton)]
    fn __dig(cx: &mut Context, _this: Value, mut value: Value, keys: Array) -> Result<Value> {
        for index in 0..keys.len(cx) {
            let key = keys.item(cx, index).unwrap_or_default();
            value = match (Array::plain(cx, value), key.as_int()) {
                _ if value.is_nil() => break,
                (Some(list), Some(position)) => get(cx, list, position).unwrap_or_default(),
                _ if value.shape() == Builtin::Hash.shape(cx)
                    && let Some(table) = Hash::of(cx, value) =>
                {
                    hash::methods::get(cx, table, key)?
                }
                _ if claims_method(cx, value, "dig")? => {
                    let rest = part(cx, keys, index..usize::MAX).items(cx).to_vec();
                    return send(cx, value, "dig", &rest);
                }
                _ => return Err(type_error(cx, format!("{} does not have #dig method", class_name(cx, value)))),
            };
        }
        Ok(value)
    }

    pub fn checked_count(cx: &Context, count: i64) -> Result<usize> {
        usize::try_from(count).map_err(|_| argument_error(cx, "negative array size"))
    }

    #[native(name = "first")]
    fn first_few(cx: &Context, this: Array, count: i64) -> Result<Array> {
        Ok(part(cx, this, 0..checked_count(cx, count)?))
    }

    #[native(name = "last")]
    fn last_few(cx: &Context, this: Array, count: i64) -> Result<Array> {
        Ok(part(cx, this, this.len(cx).saturating_sub(checked_count(cx, count)?)..usize::MAX))
    }
}
