//! `reversed`.

use crate::binders::native;
use crate::prelude::*;

#[derive(Record)]
#[repr(C)]
struct Backwards {
    /// Missing once it has ended.
    source: Value,
    remaining: Value,
}

impl Backwards {
    fn new(source: Value, remaining: usize) -> Self {
        Self { source, remaining: Value::int(remaining as i64) }
    }
}

pub(in crate::builtins) static REVERSED: TypeDef =
    TypeDef::new("reversed", storage::<Backwards>, &[constructor::NATIVES, backwards::NATIVES])
        .iterator(next_backwards);
static LIST_REVERSED: TypeDef =
    TypeDef::new("list_reverseiterator", storage::<Backwards>, &[backwards::NATIVES]).iterator(next_backwards).sealed();

pub(crate) fn reversed_list(cx: &Context, list: Gc<List>) -> Value {
    LIST_REVERSED.alloc(cx, Backwards::new(list.into(), list.len(cx)))
}

fn next_backwards(cx: &mut Context, this: Value) -> Result<Value> {
    let this = Gc::<Backwards>::from_value(cx, this)?;
    let (source, remaining) = (this.get(cx).source, usize::from_value(cx, this.get(cx).remaining)?);
    let item = match (
        remaining.checked_sub(1),
        source.downcast::<List>(cx).filter(|_| this.shape() == LIST_REVERSED.shape(cx)),
    ) {
        (None, _) => None,
        (Some(index), Some(list)) => list.item(cx, index),
        (Some(index), None) => {
            let item = ops::get_item(cx, source, Value::int(index as i64));
            let item = ops::unless(cx, item, &errors::INDEX_ERROR);
            ops::unless(cx, item, &errors::STOP_ITERATION)?.flatten()
        }
    };
    *this.get_mut(cx) =
        if item.is_some() { Backwards::new(source, remaining - 1) } else { Backwards::new(Value::MISSING, 0) };
    Ok(item.unwrap_or(Value::MISSING))
}

/// A tree for the next element of a reversed list. It leaves the end to [`next_backwards`].
pub(super) fn inline_next(class: &TypeDef, iterator: &Operand) -> Option<Expr> {
    let load = |field| iterator.expr.clone().load(field);
    class.is(&LIST_REVERSED).then(|| {
        Expr::prim(Prim::IntSub, [load(Backwards::REMAINING), Expr::int(1)]).bind(|index| {
            let is_within = Expr::prim(Prim::IntInRange, [index.clone(), load(Backwards::SOURCE).load(List::LENGTH)]);
            let advance = iterator.expr.clone().store(Backwards::REMAINING, index.clone());
            Expr::if_else(
                (!load(Backwards::SOURCE).is_missing()).and(is_within),
                Expr::sequence([advance, Expr::prim(Prim::ListGet, [load(Backwards::SOURCE), index])]),
                native("next", |cx, args| next_backwards(cx, args[0]), [iterator.expr.clone()]),
            )
        })
    })
}

#[natives]
mod backwards {
    #[native]
    fn __length_hint__(cx: &mut Context, this: Gc<Backwards>) -> Result<usize> {
        let (length, remaining) = (
            this.get(cx).source.present().map_or(Ok(0), |source| ops::length(cx, source))?,
            usize::from_value(cx, this.get(cx).remaining)?,
        );
        Ok(if remaining > length { 0 } else { remaining })
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Backwards>) -> Result<Value> {
        let is_of_list = this.shape() == LIST_REVERSED.shape(cx);
        let class = if is_of_list { ops::builtin(cx, "reversed")? } else { class_of(cx, this.into()).into() };
        Ok(match this.get(cx).source.present() {
            Some(source) => new_tuple(
                cx,
                &[class, new_tuple(cx, &[source]), Value::int(i64::from_value(cx, this.get(cx).remaining)? - 1)],
            ),
            None => new_tuple(
                cx,
                &[class, new_tuple(cx, &[if is_of_list { new_list(cx, &[]) } else { new_tuple(cx, &[]) }])],
            ),
        })
    }

    #[native]
    fn __setstate__(cx: &mut Context, this: Gc<Backwards>, index: i64) -> Result<()> {
        let length = this.get(cx).source.present().map_or(Ok(0), |source| ops::length(cx, source))?;
        this.get_mut(cx).remaining = Value::int((index + 1).clamp(0, (length as i64).min(Value::MAX_INT)));
        Ok(())
    }
}

#[natives]
mod constructor {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, sequence: Value) -> Result<Value> {
        if let Some(iterator) = ops::call_special(cx, "__reversed__", &[sequence])? {
            return Ok(iterator);
        }
        let apparent = crate::interop::apparent_class(cx, sequence)?;
        if apparent.find(cx, "__getitem__").is_none() || apparent.find(cx, "__reversed__").is_some_and(Value::is_nil) {
            return Err(type_error(format!("'{}' object is not reversible", ops::describe_type(cx, sequence))));
        }
        ops::length(cx, sequence).map(|length| cx.alloc(class.get(cx).shape, Backwards::new(sequence, length)).into())
    }
}
