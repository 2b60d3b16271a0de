//! `iter`, `next`, and the iterators that are made from others.

mod combined;
mod reversed;

pub(super) use combined::{ENUMERATE, MAP, ZIP};
use dlr_core::Binder;
pub(super) use reversed::REVERSED;
pub(crate) use reversed::reversed_list;

use crate::binders::{Iter, Next, native, require_class};
use crate::objects::generator::{GENERATOR, inline_step, stop_iteration};
use crate::objects::iterator;
use crate::prelude::*;
use crate::runtime::delegation;

/// Two values and nothing else: a filter's function and source, or a callable and its sentinel.
#[derive(Trace)]
struct Pair(Value, Value);

pub(super) static FILTER: TypeDef = TypeDef::new("filter", storage::<Pair>, &[filter::NATIVES]).iterator(next_accepted);
static CALLS: TypeDef =
    TypeDef::new("callable_iterator", storage::<Pair>, &[calls::NATIVES]).iterator(next_call).sealed();

/// A tree for the next element of `iterator`, which is of `class`, if it has a fast path.
pub(crate) fn inline_next(cx: &Context, rule: &mut RuleBuilder, class: &TypeDef, iterator: &Operand) -> Option<Expr> {
    reversed::inline_next(class, iterator).or_else(|| combined::inline_next(cx, rule, class, iterator))
}

fn next_accepted(cx: &mut Context, this: Value) -> Result<Value> {
    let Pair(function, source) = *Gc::<Pair>::from_value(cx, this)?.get(cx);
    while let Some(element) = ops::next(cx, source)? {
        let verdict = if function.is_nil() { Ok(element) } else { ops::call(cx, function, &[element]) };
        let Some(verdict) = ops::unless(cx, verdict, &errors::STOP_ITERATION)? else { break };
        if ops::truth(cx, verdict)? {
            return Ok(element);
        }
    }
    Ok(Value::MISSING)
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
