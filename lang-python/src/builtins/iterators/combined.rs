//! `enumerate`, `zip` and `map`, which rules can step in line.

use dlr_core::Variable;
use dlr_core::protocol::CallShape;

use crate::binders::{Call, Iter, Next, ending_at_stop, native, site};
use crate::objects::tuple::TUPLE;
use crate::prelude::*;

#[derive(Record)]
#[repr(C)]
pub(in crate::builtins) struct Enumerate {
    #[record(immutable)]
    source: Value,
    /// An integer, which is far from overflowing 63 bits if the class is `enumerate` itself and this is not [`WIDE`].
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
    is_strict: Value,
}

/// The most iterators that a rule steps side by side.
const MAX_INLINE_SOURCES: usize = 4;
const MAX_INLINE_DEPTH: usize = 3;

pub(in crate::builtins) static ENUMERATE: TypeDef =
    TypeDef::new("enumerate", storage::<Enumerate>, &[enumerate::NATIVES, crate::objects::sequence::generic::NATIVES])
        .iterator(next_numbered);
static WIDE: TypeDef = TypeDef::derived("enumerate", &ENUMERATE, &[]).sealed();
pub(in crate::builtins) static ZIP: TypeDef =
    TypeDef::new("zip", storage::<Parallel>, &[zip::NATIVES, parallel::NATIVES]).iterator(next_parallel);
pub(in crate::builtins) static MAP: TypeDef =
    TypeDef::new("map", storage::<Parallel>, &[map::NATIVES, parallel::NATIVES]).iterator(next_parallel);

fn next_numbered(cx: &mut Context, this: Value) -> Result<Value> {
    let this = Gc::<Enumerate>::from_value(cx, this)?;
    let Some(element) = ops::next(cx, this.get(cx).source)? else { return Ok(Value::MISSING) };
    let count = this.get(cx).count;
    this.get_mut(cx).count = dlr_core::library::integer::add(cx, count, Value::int(1));
    Ok(new_tuple(cx, &[count, element]))
}

/// A tree for the next element of `enumerate`, `zip` or `map`, whose tuples the JIT can then remove.
pub(super) fn inline_next(cx: &Context, rule: &mut RuleBuilder, class: &TypeDef, iterator: &Operand) -> Option<Expr> {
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

/// Yields `at_end` if `source` has ended, and otherwise `rest` of its element.
fn with_next(source: Expr, at_end: Expr, rest: impl FnOnce(Expr) -> Expr) -> Expr {
    site(Next, [source]).bind(|element| Expr::if_else(element.clone().is_missing(), at_end, rest(element)))
}

fn inline_numbered(cx: &Context, this: &Expr) -> Expr {
    with_next(this.clone().load(Enumerate::SOURCE), Expr::missing(), |element| {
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
    if !(1..=MAX_INLINE_SOURCES).contains(&count) {
        return None;
    }
    let is_strict = rule.branch_on(load(Parallel::IS_STRICT), is_strict == Value::TRUE);
    let at_end = |index| match is_strict {
        true => native("check_lengths", move |cx, args| check_lengths(cx, args[0], index), [iterator.expr.clone()]),
        false => Expr::missing(),
    };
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
        with_next(source, at_end(index), |element| Expr::let_in(variable, element, rest))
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
            None if is_strict => return check_lengths(cx, this, elements.len(cx)),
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
fn check_lengths(cx: &mut Context, this: Value, ended: usize) -> Result<Value> {
    let Parallel { function, sources, .. } = *Gc::<Parallel>::from_value(cx, this)?.get(cx);
    let (name, sources) = (function.present().map_or("zip", |_| "map"), Gc::<List>::from_value(cx, sources)?);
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

#[natives]
mod parallel {
    #[native]
    fn __reduce__(cx: &Context, this: Gc<Parallel>) -> Result<Value> {
        let Parallel { function, sources, is_strict } = *this.get(cx);
        let args = [function.present().as_slice(), Gc::<List>::from_value(cx, sources)?.items(cx)].concat();
        let parts = [class_of(cx, this.into()).into(), new_tuple(cx, &args), is_strict];
        Ok(new_tuple(cx, &parts[..if is_strict == Value::TRUE { 3 } else { 2 }]))
    }

    #[native]
    fn __setstate__(cx: &mut Context, this: Gc<Parallel>, is_strict: bool) {
        this.get_mut(cx).is_strict = is_strict.into();
    }
}

#[natives]
mod enumerate {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        #[named] iterable: Value,
        #[named]
        #[default(Int(Value::int(0)))]
        start: Int,
    ) -> Result<Gc<Enumerate>> {
        let is_wide =
            class.is_exactly(cx, &ENUMERATE) && start.0.as_int().is_none_or(|start| start > Value::MAX_INT / 2);
        let shape = if is_wide { WIDE.shape(cx) } else { class.get(cx).shape };
        ops::iter(cx, iterable).map(|source| cx.alloc(shape, Enumerate { source, count: start.0 }))
    }

    #[native]
    fn __reduce__(cx: &Context, this: Gc<Enumerate>) -> Value {
        let class = if this.shape() == WIDE.shape(cx) { ENUMERATE.class(cx) } else { class_of(cx, this.into()) };
        new_tuple(cx, &[class.into(), new_tuple(cx, &[this.get(cx).source, this.get(cx).count])])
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
