//! `iter`, `next`, and the iterators that are made from others.

mod combined;

pub(crate) use combined::inline_next;
pub(super) use combined::{ENUMERATE, MAP, ZIP};
use dlr_core::Binder;

use crate::binders::{Iter, Next, native, require_class};
use crate::objects::generator::{GENERATOR, inline_step, stop_iteration};
use crate::objects::iterator;
use crate::prelude::*;
use crate::runtime::delegation;

/// Two values and nothing else: a filter's function and source, a reversed sequence and how much of it remains, or a
/// callable and its sentinel.
#[derive(Trace)]
struct Pair(Value, Value);

pub(super) static FILTER: TypeDef = TypeDef::new("filter", storage::<Pair>, &[filter::NATIVES]).iterator(next_accepted);
pub(super) static REVERSED: TypeDef =
    TypeDef::new("reversed", storage::<Pair>, &[reversed::NATIVES, backwards::NATIVES]).iterator(next_backwards);
static LIST_REVERSED: TypeDef =
    TypeDef::new("list_reverseiterator", storage::<Pair>, &[backwards::NATIVES]).iterator(next_backwards).sealed();
static CALLS: TypeDef =
    TypeDef::new("callable_iterator", storage::<Pair>, &[calls::NATIVES]).iterator(next_call).sealed();

fn next_accepted(cx: &mut Context, this: Value) -> Result<Value> {
    let Pair(function, source) = *Gc::<Pair>::from_value(cx, this)?.get(cx);
    while let Some(element) = ops::next(cx, source)? {
        let verdict = if function.is_nil() { element } else { ops::call(cx, function, &[element])? };
        if ops::truth(cx, verdict)? {
            return Ok(element);
        }
    }
    Ok(Value::MISSING)
}

pub(crate) fn reversed_list(cx: &Context, list: Gc<List>) -> Value {
    LIST_REVERSED.alloc(cx, Pair(list.into(), Value::int(list.len(cx) as i64)))
}

fn next_backwards(cx: &mut Context, this: Value) -> Result<Value> {
    let this = Gc::<Pair>::from_value(cx, this)?;
    let (source, remaining) = (this.get(cx).0, usize::from_value(cx, this.get(cx).1)?);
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
    *this.get_mut(cx) = if item.is_some() {
        Pair(source, Value::int(remaining as i64 - 1))
    } else {
        Pair(Value::MISSING, Value::int(0))
    };
    Ok(item.unwrap_or(Value::MISSING))
}

#[natives]
mod backwards {
    #[native]
    fn __length_hint__(cx: &mut Context, this: Gc<Pair>) -> Result<usize> {
        let (length, remaining) = (
            this.get(cx).0.present().map_or(Ok(0), |source| ops::length(cx, source))?,
            usize::from_value(cx, this.get(cx).1)?,
        );
        Ok(if remaining > length { 0 } else { remaining })
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Pair>) -> Result<Value> {
        let is_of_list = this.shape() == LIST_REVERSED.shape(cx);
        let class = if is_of_list { ops::builtin(cx, "reversed")? } else { class_of(cx, this.into()).into() };
        Ok(match this.get(cx).0.present() {
            Some(source) => {
                new_tuple(cx, &[class, new_tuple(cx, &[source]), Value::int(i64::from_value(cx, this.get(cx).1)? - 1)])
            }
            None => new_tuple(
                cx,
                &[class, new_tuple(cx, &[if is_of_list { new_list(cx, &[]) } else { new_tuple(cx, &[]) }])],
            ),
        })
    }

    #[native]
    fn __setstate__(cx: &mut Context, this: Gc<Pair>, index: i64) -> Result<()> {
        let length = this.get(cx).0.present().map_or(Ok(0), |source| ops::length(cx, source))?;
        this.get_mut(cx).1 = Value::int((index + 1).clamp(0, (length as i64).min(Value::MAX_INT)));
        Ok(())
    }
}

#[natives]
mod calls {
    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Pair>) -> Result<Value> {
        match *this.get(cx) {
            Pair(Value::MISSING, _) => ops::reduce_to_builtin(cx, "iter", &[new_tuple(cx, &[])]),
            Pair(function, sentinel) => ops::reduce_to_builtin(cx, "iter", &[function, sentinel]),
        }
    }
}

fn next_call(cx: &mut Context, this: Value) -> Result<Value> {
    let this = Gc::<Pair>::from_value(cx, this)?;
    let Pair(function, sentinel) = *this.get(cx);
    let result = function.present().map_or(Ok(sentinel), |function| ops::call(cx, function, &[]));
    let result = ops::unless(cx, result, &errors::STOP_ITERATION)?.unwrap_or(sentinel);
    if this.get(cx).0 == Value::MISSING || ops::equal(cx, sentinel, result)? {
        this.get_mut(cx).0 = Value::MISSING;
        return Ok(Value::MISSING);
    }
    Ok(result)
}

#[natives]
mod filter {
    #[native]
    fn __reduce__(cx: &Context, this: Gc<Pair>) -> Value {
        new_tuple(cx, &[class_of(cx, this.into()).into(), new_tuple(cx, &[this.get(cx).0, this.get(cx).1])])
    }

    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        function: Value,
        iterable: Value,
        keywords: Keywords,
    ) -> Result<Gc<Pair>> {
        ops::refuse_keywords(cx, class, &FILTER, keywords)?;
        ops::iter(cx, iterable).map(|source| cx.alloc(class.get(cx).shape, Pair(function, source)))
    }
}

#[natives]
mod reversed {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, sequence: Value) -> Result<Value> {
        if let Some(iterator) = ops::call_special(cx, "__reversed__", &[sequence])? {
            return Ok(iterator);
        }
        let apparent = crate::interop::apparent_class(cx, sequence)?;
        if apparent.find(cx, "__getitem__").is_none() || apparent.find(cx, "__reversed__").is_some_and(Value::is_nil) {
            return Err(type_error(format!("'{}' object is not reversible", ops::describe_type(cx, sequence))));
        }
        ops::length(cx, sequence)
            .map(|length| cx.alloc(class.get(cx).shape, Pair(sequence, Value::int(length as i64))).into())
    }
}

#[natives]
pub(super) mod functions {
    fn inline_iter(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        (args.len() == 1).then(|| Iter.bind(cx, rule, args)).transpose()
    }

    #[native(inline = inline_iter)]
    fn iter(cx: &mut Context, source: Value, sentinel: Option<Value>) -> Result<Value> {
        match sentinel {
            None => ops::iter(cx, source),
            Some(sentinel) if ops::is_callable(cx, source) => Ok(CALLS.alloc(cx, Pair(source, sentinel))),
            Some(_) => Err(type_error("iter(v, w): v must be callable")),
        }
    }

    fn inline_advance(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let class = require_class(cx, rule, &args[0]);
        let at_end = match args.get(1) {
            Some(default) => default.expr.clone(),
            None if class.is_exactly(cx, &GENERATOR) => {
                return Ok(inline_step(cx, rule, &args[0], &Operand::constant(Value::NIL)));
            }
            // These may pass on a `StopIteration` that has a value.
            None if class.get(cx).definition.is_none_or(|class| !iterator::is_walker(class)) => return Ok(None),
            None => native("stop", |cx, _| Err(stop_iteration(cx, Value::NIL)), []),
        };
        Ok(Some(Next.bind(cx, rule, &args[..1])?.bind(|next| Expr::if_else(next.clone().is_missing(), at_end, next))))
    }

    #[native(inline = inline_advance)]
    fn next(cx: &mut Context, iterator: Value, default: Option<Value>) -> Result<Value> {
        // Only `__next__` itself raises a `StopIteration` with a value.
        if default.is_none()
            && let Some(element) = ops::call_special(cx, "__next__", &[iterator])?
        {
            return Ok(element);
        }
        ops::next(cx, iterator)?.or(default).ok_or_else(|| stop_iteration(cx, Value::NIL))
    }

    #[native]
    fn aiter(cx: &mut Context, iterable: Value) -> Result<Value> {
        delegation::async_iterator(cx, &[iterable])
    }

    #[native]
    fn anext(cx: &mut Context, iterator: Value, default: Option<Value>) -> Result<Value> {
        let step = delegation::async_next(cx, &[iterator])?;
        default.map_or(Ok(step), |default| {
            crate::import::call_library(cx, "_interactive", "anext_awaitable", &[step, default])
        })
    }
}
