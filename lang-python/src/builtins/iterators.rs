//! `iter`, `next`, and the iterators that are made from others.

use dlr_core::protocol::CallShape;
use dlr_core::{Binder, Variable};

use crate::binders::{Call, Iter, Next, ending_at_stop, site};
use crate::objects::generator::stop_iteration;
use crate::objects::tuple::TUPLE;
use crate::prelude::*;
use crate::runtime::delegation;

#[derive(Record)]
#[repr(C)]
pub(super) struct Enumerate {
    #[record(immutable)]
    source: Value,
    /// A 63-bit integer.
    count: Value,
}

/// `zip`, or `map` if the function is not missing.
#[derive(Record)]
#[repr(C)]
struct Parallel {
    #[record(immutable)]
    function: Value,
    /// A [`List`] of iterators.
    #[record(immutable)]
    sources: Value,
    #[record(immutable)]
    is_strict: Value,
}

/// The most iterators that a rule steps side by side.
const MAX_INLINE_SOURCES: usize = 4;
const MAX_INLINE_DEPTH: usize = 3;

/// Two values and nothing else: a filter's function and source, a reversed sequence and how much of it remains, or a
/// callable and its sentinel.
#[derive(Trace)]
struct Pair(Value, Value);

pub(super) static ENUMERATE: TypeDef =
    TypeDef::new("enumerate", storage::<Enumerate>, &[enumerate::NATIVES]).iterator(next_numbered);
pub(super) static ZIP: TypeDef = TypeDef::new("zip", storage::<Parallel>, &[zip::NATIVES]).iterator(next_parallel);
pub(super) static MAP: TypeDef = TypeDef::new("map", storage::<Parallel>, &[map::NATIVES]).iterator(next_parallel);
pub(super) static FILTER: TypeDef = TypeDef::new("filter", storage::<Pair>, &[filter::NATIVES]).iterator(next_accepted);
pub(super) static REVERSED: TypeDef =
    TypeDef::new("reversed", storage::<Pair>, &[reversed::NATIVES]).iterator(next_backwards);
static CALLS: TypeDef = TypeDef::new("callable_iterator", storage::<Pair>, &[]).iterator(next_call).sealed();

fn next_numbered(cx: &mut Context, this: Value) -> Result<Value> {
    let this = Gc::<Enumerate>::from_value(cx, this)?;
    let Some(element) = ops::next(cx, this.get(cx).source)? else { return Ok(Value::MISSING) };
    let count = this.get(cx).count;
    this.get_mut(cx).count = Value::int(i64::from_value(cx, count)? + 1);
    Ok(new_tuple(cx, &[count, element]))
}

/// A tree for the next element of `enumerate`, `zip` or `map`, whose tuples the JIT can then remove.
pub(crate) fn inline_next(cx: &Context, rule: &mut RuleBuilder, class: &TypeDef, iterator: &Operand) -> Option<Expr> {
    if !class.is(&ENUMERATE) && !iterator.value.is::<Parallel>(cx) {
        return None;
    }
    // The nested sites should see this loop's sources alone.
    rule.keep_private();
    if !is_shallow(cx, iterator.value, MAX_INLINE_DEPTH) {
        return None;
    }
    if class.is(&ENUMERATE) { Some(inline_numbered(cx, &iterator.expr)) } else { inline_parallel(cx, rule, iterator) }
}

/// Whether at most `depth` of these iterators are wrapped around one another. Each would get a rule of its own.
fn is_shallow(cx: &Context, iterator: Value, depth: usize) -> bool {
    let numbered = iterator.downcast::<Enumerate>(cx).map(|it| std::slice::from_ref(&it.get(cx).source));
    let sources =
        numbered.or_else(|| Some(iterator.downcast::<Parallel>(cx)?.get(cx).sources.downcast::<List>(cx)?.items(cx)));
    sources.is_none_or(|sources| depth > 0 && sources.iter().all(|&source| is_shallow(cx, source, depth - 1)))
}

/// Yields missing if `source` has ended, and otherwise `rest` of its element.
fn with_next(source: Expr, rest: impl FnOnce(Expr) -> Expr) -> Expr {
    site(Next, [source]).bind(|element| Expr::if_else(element.clone().is_missing(), Expr::missing(), rest(element)))
}

fn inline_numbered(cx: &Context, this: &Expr) -> Expr {
    with_next(this.clone().load(Enumerate::SOURCE), |element| {
        this.clone().load(Enumerate::COUNT).bind(|count| {
            let advance = this.clone().store(Enumerate::COUNT, Expr::prim(Prim::IntAdd, [count.clone(), Expr::int(1)]));
            Expr::sequence([advance, Expr::prim(Prim::NewList(TUPLE.shape(cx)), [count, element])])
        })
    })
}

fn inline_parallel(cx: &Context, rule: &mut RuleBuilder, iterator: &Operand) -> Option<Expr> {
    let Parallel { function, sources, is_strict } = *iterator.value.downcast::<Parallel>(cx)?.get(cx);
    let (load, count) = (|field| iterator.expr.clone().load(field), sources.downcast::<List>(cx)?.len(cx));
    rule.require(load(Parallel::SOURCES).load(List::LENGTH).same(Expr::int(count as i64)));
    if rule.branch_on(load(Parallel::IS_STRICT), is_strict == Value::TRUE) || !(1..=MAX_INLINE_SOURCES).contains(&count)
    {
        return None;
    }
    let elements: Vec<Variable> = (0..count).map(|_| Variable::readonly()).collect();
    let values = elements.iter().map(Variable::get);
    let result = match function {
        Value::MISSING => Expr::prim(Prim::NewList(TUPLE.shape(cx)), values),
        _ => ending_at_stop(site(
            Call(CallShape::positional(count)),
            std::iter::once(load(Parallel::FUNCTION)).chain(values),
        )),
    };
    Some(elements.into_iter().enumerate().rfold(result, |rest, (index, variable)| {
        let source = Expr::prim(Prim::ListGet, [load(Parallel::SOURCES), Expr::int(index as i64)]);
        with_next(source, |element| Expr::let_in(variable, element, rest))
    }))
}

/// A tree that makes a `zip` or a `map`, if `class` is one itself.
fn inline_new_parallel(
    cx: &Context,
    rule: &mut RuleBuilder,
    class: &Operand,
    function: Expr,
    iterables: &[Operand],
) -> Option<Expr> {
    let class = class.value.downcast::<Type>(cx)?.get(cx);
    (class.definition.is_some() && (1..=MAX_INLINE_SOURCES).contains(&iterables.len())).then(|| {
        rule.keep_private();
        let sources =
            Expr::prim(Prim::NewList(Shape::LIST), Operand::exprs(iterables).map(|iterable| site(Iter, [iterable])));
        Expr::prim(Prim::Allocate(class.shape), [function, sources, Expr::constant(false)])
    })
}

fn next_parallel(cx: &mut Context, this: Value) -> Result<Value> {
    let Parallel { function, sources, is_strict } = *Gc::<Parallel>::from_value(cx, this)?.get(cx);
    let (function, sources, is_strict) =
        (function.present(), Gc::<List>::from_value(cx, sources)?, is_strict == Value::TRUE);
    let elements = List::with_capacity(cx, TUPLE.shape(cx), sources.len(cx));
    while let Some(source) = sources.item(cx, elements.len(cx)) {
        match ops::next(cx, source)? {
            Some(element) => elements.push(cx, element),
            None if is_strict => {
                return check_lengths(cx, if function.is_some() { "map" } else { "zip" }, sources, elements.len(cx));
            }
            None => return Ok(Value::MISSING),
        }
    }
    let Some(function) = function else {
        return Ok(if elements.is_empty(cx) { Value::MISSING } else { elements.into() });
    };
    let result = ops::call_with_dict(cx, function, elements, None);
    Ok(ops::unless(cx, result, &errors::STOP_ITERATION)?.unwrap_or(Value::MISSING))
}

/// The source at `ended` has ended, and so must all the others.
fn check_lengths(cx: &mut Context, name: &str, sources: Gc<List>, ended: usize) -> Result<Value> {
    let mismatch = |index: usize, how: &str| {
        let others = if index == 1 { "argument 1".into() } else { format!("arguments 1-{index}") };
        Err(value_error(format!("{name}() argument {} is {how} than {others}", index + 1)))
    };
    if ended > 0 {
        return mismatch(ended, "shorter");
    }
    for index in 1..sources.len(cx) {
        if ops::next(cx, sources.items(cx)[index])?.is_some() {
            return mismatch(index, "longer");
        }
    }
    Ok(Value::MISSING)
}

fn new_parallel(
    cx: &mut Context,
    class: Gc<Type>,
    function: Option<Value>,
    Rest(sources): Rest,
    is_strict: bool,
) -> Result<Gc<Parallel>> {
    for index in 0..sources.len(cx) {
        sources.items_mut(cx)[index] = ops::iter(cx, sources.items(cx)[index])?;
    }
    let function = function.unwrap_or(Value::MISSING);
    Ok(cx.alloc(class.get(cx).shape, Parallel { function, sources: sources.into(), is_strict: is_strict.into() }))
}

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

fn next_backwards(cx: &mut Context, this: Value) -> Result<Value> {
    let this = Gc::<Pair>::from_value(cx, this)?;
    let Some(index) = usize::from_value(cx, this.get(cx).1)?.checked_sub(1).map(|index| Value::int(index as i64))
    else {
        return Ok(Value::MISSING);
    };
    let item = ops::get_item(cx, this.get(cx).0, index);
    let item = ops::unless(cx, item, &errors::INDEX_ERROR)?;
    this.get_mut(cx).1 = item.map_or(Value::int(0), |_| index);
    Ok(item.unwrap_or(Value::MISSING))
}

fn next_call(cx: &mut Context, this: Value) -> Result<Value> {
    let this = Gc::<Pair>::from_value(cx, this)?;
    let Pair(function, sentinel) = *this.get(cx);
    let result = function.present().map_or(Ok(sentinel), |function| ops::call(cx, function, &[]));
    let result = ops::unless(cx, result, &errors::STOP_ITERATION)?.unwrap_or(sentinel);
    if ops::equal(cx, result, sentinel)? {
        this.get_mut(cx).0 = Value::MISSING;
        return Ok(Value::MISSING);
    }
    Ok(result)
}

#[natives]
mod enumerate {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        #[named] iterable: Value,
        #[named]
        #[default(0)]
        start: i64,
    ) -> Result<Gc<Enumerate>> {
        if start > Value::MAX_INT / 2 {
            return Err(unsupported("enumerate() from beyond 2**61"));
        }
        ops::iter(cx, iterable)
            .map(|source| cx.alloc(class.get(cx).shape, Enumerate { source, count: Value::int(start) }))
    }
}

#[natives]
mod zip {
    fn inline_new(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(inline_new_parallel(cx, rule, &args[0], Expr::missing(), &args[1..]))
    }

    #[native(inline = inline_new)]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        iterables: Rest,
        #[keyword]
        #[default(false)]
        strict: bool,
    ) -> Result<Gc<Parallel>> {
        new_parallel(cx, class, None, iterables, strict)
    }
}

#[natives]
mod map {
    fn inline_new(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(inline_new_parallel(cx, rule, &args[0], args[1].expr.clone(), &args[2..]))
    }

    #[native(inline = inline_new)]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        function: Value,
        iterables: Rest,
        #[keyword]
        #[default(false)]
        strict: bool,
    ) -> Result<Gc<Parallel>> {
        if iterables.0.is_empty(cx) {
            return Err(type_error("map() must have at least two arguments."));
        }
        new_parallel(cx, class, Some(function), iterables, strict)
    }
}

#[natives]
mod filter {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, function: Value, iterable: Value) -> Result<Gc<Pair>> {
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
        if crate::interop::apparent_class(cx, sequence).find(cx, "__getitem__").is_none() {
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
        let [iterator, default] = args else { return Ok(None) };
        Ok(Some(
            Next.bind(cx, rule, std::slice::from_ref(iterator))?
                .bind(|element| Expr::if_else(element.clone().is_missing(), default.expr.clone(), element)),
        ))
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
    fn anext(cx: &mut Context, iterator: Value) -> Result<Value> {
        delegation::async_next(cx, &[iterator])
    }
}
