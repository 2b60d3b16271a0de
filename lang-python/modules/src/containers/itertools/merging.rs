//! The iterators that combine elements or sources.

use lang_python::Operator;
use lang_python::objects::{sequence, tuple};
use lang_python::prelude::*;

use super::{instance, iterator};

iterator! { ACCUMULATE "accumulate": Accumulate, next_total, accumulate::NATIVES }
iterator! { CHAIN "chain": Chain, next_in_chain, chain::NATIVES, sequence::generic::NATIVES }
iterator! { STARMAP "starmap": StarMap, next_result, starmap::NATIVES }
iterator! { ZIP_LONGEST "zip_longest": Longest, next_row, zip_longest::NATIVES }

#[derive(Trace)]
struct Accumulate {
    source: Value,
    function: Option<Value>,
    total: Option<Value>,
    initial: Option<Value>,
}

fn next_total(cx: &mut Context, this: Gc<Accumulate>) -> Result<Option<Value>> {
    let total = match this.get_mut(cx).initial.take() {
        Some(initial) => initial,
        None => match (ops::next(cx, this.get(cx).source)?, this.get(cx).total, this.get(cx).function) {
            (None, ..) => return Ok(None),
            (Some(item), None, _) => item,
            (Some(item), Some(total), None) => ops::binary(cx, Operator::Add, total, item)?,
            (Some(item), Some(total), Some(function)) => ops::call(cx, function, &[total, item])?,
        },
    };
    Ok(Some(*this.get_mut(cx).total.insert(total)))
}

#[natives]
mod accumulate {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        #[named] iterable: Value,
        #[named] func: OrNil<Value>,
        #[keyword] initial: OrNil<Value>,
    ) -> Result<Value> {
        ops::iter(cx, iterable).and_then(|source| {
            instance(cx, class, Accumulate { source, function: func.0, total: None, initial: initial.0 })
        })
    }
}

#[derive(Trace)]
struct Chain {
    sources: Option<Value>,
    current: Option<Value>,
}

fn next_in_chain(cx: &mut Context, this: Gc<Chain>) -> Result<Option<Value>> {
    while let Some(sources) = this.get(cx).sources {
        if let Some(item) = this.get(cx).current.map_or(Ok(None), |current| ops::next(cx, current))? {
            return Ok(Some(item));
        }
        // It stays ended if this fails.
        let current = ops::next(cx, sources).and_then(|source| source.map(|source| ops::iter(cx, source)).transpose());
        let current_or_none = current.as_ref().ok().copied().flatten();
        *this.get_mut(cx) = Chain { sources: current_or_none.map(|_| sources), current: current_or_none };
        current?;
    }
    Ok(None)
}

#[natives]
mod chain {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, iterables: Rest, keywords: Keywords) -> Result<Value> {
        ops::refuse_keywords(cx, class, &CHAIN, keywords)?;
        from_iterable(cx, class, new_tuple(cx, iterables.0.items(cx)))
    }

    #[native(class)]
    fn from_iterable(cx: &mut Context, class: Gc<Type>, iterable: Value) -> Result<Value> {
        ops::iter(cx, iterable).and_then(|sources| instance(cx, class, Chain { sources: Some(sources), current: None }))
    }
}

#[derive(Trace)]
struct StarMap {
    function: Value,
    source: Value,
}

fn next_result(cx: &mut Context, this: Gc<StarMap>) -> Result<Option<Value>> {
    let Some(args) = ops::next(cx, this.get(cx).source)? else { return Ok(None) };
    let args = ops::collect(cx, args)?;
    ops::call_with_dict(cx, this.get(cx).function, args, None).map(Some)
}

#[natives]
mod starmap {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        function: Value,
        iterable: Value,
        keywords: Keywords,
    ) -> Result<Value> {
        ops::refuse_keywords(cx, class, &STARMAP, keywords)?;
        ops::iter(cx, iterable).and_then(|source| instance(cx, class, StarMap { function, source }))
    }
}

#[derive(Trace)]
struct Longest {
    /// Nil for each that has ended.
    sources: Gc<List>,
    fill: Value,
}

fn next_row(cx: &mut Context, this: Gc<Longest>) -> Result<Option<Value>> {
    let Longest { sources, fill } = *this.get(cx);
    let row = List::with_capacity(cx, tuple::TUPLE.shape(cx), sources.len(cx));
    for index in 0..sources.len(cx) {
        let item = Some(sources.items(cx)[index])
            .filter(|source| !source.is_nil())
            .map_or(Ok(None), |source| ops::next(cx, source))?;
        if item.is_none() {
            sources.items_mut(cx)[index] = Value::NIL;
        }
        row.push(cx, item.unwrap_or(fill));
    }
    Ok(sources.items(cx).iter().any(|source| !source.is_nil()).then_some(row.into()))
}

#[natives]
mod zip_longest {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        iterables: Rest,
        #[keyword]
        #[default(Value::NIL)]
        fillvalue: Value,
    ) -> Result<Value> {
        let sources = iterables.0;
        for index in 0..sources.len(cx) {
            sources.items_mut(cx)[index] = ops::iter(cx, sources.items(cx)[index])?;
        }
        instance(cx, class, Longest { sources, fill: fillvalue })
    }
}
