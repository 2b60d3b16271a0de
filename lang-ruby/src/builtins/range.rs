//! Range.

use dlr_core::{Field, Record};

use crate::prelude::*;
use crate::support::convert::to_index;

/// Only `initialize` sets the fields, before anything else has seen the object.
#[derive(Clone, Copy, Default, Record)]
#[repr(C)]
pub struct Range {
    pub first: Value,
    pub last: Value,
    pub excludes_end: Value,
}

impl Range {
    pub fn checked(cx: &mut Context, first: Value, last: Value, excludes_end: bool) -> Result<Value> {
        check_bounds(cx, first, last)?;
        Ok(cx
            .alloc(Builtin::Range.shape(cx).frozen(cx), Self { first, last, excludes_end: excludes_end.into() })
            .into())
    }

    /// The start, and the count before it is cut to fit, in a sequence of `length`. `None` if it starts before that.
    pub fn span(cx: &mut Context, range: Gc<Self>, length: usize) -> Result<Option<(usize, usize)>> {
        let Self { first, last, excludes_end } = *range.get(cx);
        let mut position = |bound: Value, default: i64| -> Result<i64> {
            let index = if bound.is_nil() { default } else { to_index(cx, bound)? };
            Ok(if index < 0 { index + length as i64 } else { index })
        };
        let (start, end) = (position(first, 0)?, position(last, length as i64)?);
        let end = end + i64::from(!excludes_end.is_truthy() && !last.is_nil());
        Ok((start >= 0).then(|| (start as usize, (end - start).max(0) as usize)))
    }

    /// The positions that it selects in a sequence of `length`, if it starts within that.
    pub fn within(cx: &mut Context, range: Gc<Self>, length: usize) -> Result<Option<std::ops::Range<usize>>> {
        let span = Self::span(cx, range, length)?.filter(|&(start, _)| start <= length);
        Ok(span.map(|(start, count)| start..(start + count).min(length)))
    }

    pub fn out_of_range(cx: &mut Context, range: Gc<Self>) -> Error {
        inspect(cx, range.into())
            .map_or_else(|error| error, |shown| Builtin::RangeError.error(cx, format!("{shown} out of range")))
    }
}

fn check_bounds(cx: &mut Context, first: Value, last: Value) -> Result<()> {
    if first.is_nil() || last.is_nil() || !send(cx, first, "<=>", &[last])?.is_nil() {
        return Ok(());
    }
    Err(argument_error(cx, "bad value for range"))
}

fn field(args: &[Operand], field: Field) -> Result<Option<Expr>> {
    Ok(Some(args[0].expr.clone().load(field)))
}

#[natives]
pub mod methods {
    #[native(private)]
    fn initialize(
        cx: &mut Context,
        this: Gc<Range>,
        first: Value,
        last: Value,
        #[default(false)] excludes_end: bool,
    ) -> Result<()> {
        check_frozen(cx, this.into())?;
        check_bounds(cx, first, last)?;
        *this.get_mut(cx) = Range { first, last, excludes_end: excludes_end.into() };
        if real_class(cx, this.into()) == Builtin::Range.module(cx) {
            this.value().freeze(cx);
        }
        Ok(())
    }

    #[native(inline = |_, _, args| field(args, Range::FIRST))]
    fn begin(cx: &Context, this: Gc<Range>) -> Value {
        this.get(cx).first
    }

    #[native(inline = |_, _, args| field(args, Range::LAST))]
    fn end(cx: &Context, this: Gc<Range>) -> Value {
        this.get(cx).last
    }

    #[native(name = "exclude_end?", inline = |_, _, args| field(args, Range::EXCLUDES_END))]
    fn excludes_end(cx: &Context, this: Gc<Range>) -> Value {
        this.get(cx).excludes_end
    }

    /// The start and count that it selects in a sequence of `length`, before they are cut to fit.
    #[native]
    fn __span(cx: &mut Context, this: Gc<Range>, length: usize) -> Result<Array> {
        let (start, count) = Range::span(cx, this, length)?.ok_or_else(|| Range::out_of_range(cx, this))?;
        Ok(Array::new(cx, &[cx.integer(start), cx.integer(count)]))
    }
}
