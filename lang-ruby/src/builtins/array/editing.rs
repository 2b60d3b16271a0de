//! Adding and removing elements.

use super::indexing::extend_to;
use super::indexing::methods::checked_count;
use crate::prelude::*;

fn inline_push(cx: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    Ok((args.len() == 2 && !args[0].value.shape().is_frozen(cx))
        .then(|| Expr::prim(Prim::ListPush, Operand::exprs(args))))
}

fn remove(cx: &mut Context, array: Array, range: std::ops::Range<usize>) -> Result<Array> {
    check_frozen(cx, array.into())?;
    let removed = Array::new(cx, &array.items(cx)[range.clone()]);
    array.splice(cx, range, &[]);
    Ok(removed)
}

#[natives]
pub mod methods {
    #[native(name = "<<", alias = "__push", inline = inline_push)]
    fn add(cx: &mut Context, this: Array, value: Value) -> Result<Array> {
        check_frozen(cx, this.into())?;
        this.push(cx, value);
        Ok(this)
    }

    #[native(alias = "append", inline = inline_push)]
    fn push(cx: &mut Context, this: Array, values: Rest) -> Result<Array> {
        __append(cx, this, Array(values.0))
    }

    #[native]
    fn __append(cx: &mut Context, this: Array, other: Array) -> Result<Array> {
        check_frozen(cx, this.into())?;
        cx.reserve((this.len(cx) + other.len(cx)) * 8)?;
        this.append(cx, other.0);
        Ok(this)
    }

    #[native]
    fn pop(cx: &mut Context, this: Array) -> Result<Option<Value>> {
        check_frozen(cx, this.into()).map(|()| this.0.pop(cx))
    }

    #[native(name = "pop")]
    fn pop_few(cx: &mut Context, this: Array, count: i64) -> Result<Array> {
        remove(cx, this, this.len(cx).saturating_sub(checked_count(cx, count)?)..this.len(cx))
    }

    #[native]
    fn shift(cx: &mut Context, this: Array) -> Result<Option<Value>> {
        check_frozen(cx, this.into()).map(|()| this.pop_front(cx))
    }

    #[native(name = "shift")]
    fn shift_few(cx: &mut Context, this: Array, count: i64) -> Result<Array> {
        remove(cx, this, 0..checked_count(cx, count)?.min(this.len(cx)))
    }

    #[native(alias = "prepend")]
    fn unshift(cx: &mut Context, this: Array, values: Rest) -> Result<Array> {
        check_frozen(cx, this.into())?;
        let values = smallvec::SmallVec::<[Value; 4]>::from_slice(values.0.items(cx));
        this.splice(cx, 0..0, &values);
        Ok(this)
    }

    #[native]
    fn delete_at(cx: &mut Context, this: Array, index: i64) -> Result<Option<Value>> {
        check_frozen(cx, this.into())?;
        let Some(position) = dlr_core::library::index::element(index, this.len(cx)) else { return Ok(None) };
        let removed = this.item(cx, position);
        this.splice(cx, position..position + 1, &[]);
        Ok(removed)
    }

    #[native]
    fn clear(cx: &mut Context, this: Array) -> Result<Array> {
        __refill(cx, this, 0, Value::NIL)
    }

    /// Replaces the elements with `count` of `value`.
    #[native]
    fn __refill(cx: &mut Context, this: Array, count: i64, value: Value) -> Result<Array> {
        check_frozen(cx, this.into())?;
        let count = checked_count(cx, count)?;
        if count >= 1 << 60 {
            return Err(argument_error(cx, "array size too big"));
        }
        cx.reserve(count * 8)?;
        this.truncate(cx, 0);
        this.resize(cx, count, value);
        Ok(this)
    }

    #[native(alias = "initialize_copy", alias = "__replace")]
    fn replace(cx: &mut Context, this: Array, other: Array) -> Result<Array> {
        if this == other {
            return check_frozen(cx, this.into()).map(|()| this);
        }
        clear(cx, this)?;
        __append(cx, this, other)
    }

    /// Sets the elements in `start..stop`, which may be past the end.
    #[native]
    fn __fill(cx: &mut Context, this: Array, start: usize, stop: usize, value: Value) -> Result<Array> {
        if start < stop {
            extend_to(cx, this, stop)?;
            this.items_mut(cx)[start..stop].fill(value);
        }
        Ok(this)
    }

    #[native(name = "rotate!")]
    fn rotate_in_place(cx: &mut Context, this: Array, #[default(1)] count: i64) -> Result<Array> {
        check_frozen(cx, this.into())?;
        let start = count.checked_rem_euclid(this.len(cx) as i64).unwrap_or_default();
        this.items_mut(cx).rotate_left(start as usize);
        Ok(this)
    }

    #[native(name = "reverse!")]
    fn reverse_in_place(cx: &mut Context, this: Array) -> Result<Array> {
        check_frozen(cx, this.into())?;
        this.items_mut(cx).reverse();
        Ok(this)
    }
}
