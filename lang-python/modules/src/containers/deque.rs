//! `collections.deque`.

use std::collections::VecDeque;

use dlr_core::library::index;
use lang_python::objects::{sequence, slice};
use lang_python::prelude::*;

pub static DEQUE: TypeDef = TypeDef::new(
    "deque",
    storage::<Deque>,
    &[ends::NATIVES, methods::NATIVES, comparisons::NATIVES, sequence::generic::NATIVES],
)
.module("collections")
.unhashable();
pub static ITERATOR: TypeDef =
    TypeDef::new("_deque_iterator", storage::<Walk>, &[walk::NATIVES]).module("collections").iterator(advance).sealed();
pub static REVERSE_ITERATOR: TypeDef = TypeDef::new("_deque_reverse_iterator", storage::<Walk>, &[walk::NATIVES])
    .module("collections")
    .iterator(advance)
    .sealed();

#[derive(Default, Trace)]
struct Deque {
    items: VecDeque<Value>,
    limit: Option<usize>,
    /// Counts the changes of length or order, which end iterations.
    changes: usize,
}

#[derive(Trace)]
struct Walk {
    deque: Gc<Deque>,
    taken: usize,
    changes: usize,
    is_reversed: bool,
}

fn changing(cx: &mut Context, deque: Gc<Deque>) -> &mut VecDeque<Value> {
    let deque = deque.get_mut(cx);
    deque.changes += 1;
    &mut deque.items
}

fn push(cx: &mut Context, deque: Gc<Deque>, item: Value, is_left: bool) {
    cx.account(size_of::<Value>());
    let limit = deque.get(cx).limit;
    let items = changing(cx, deque);
    if is_left {
        items.push_front(item)
    } else {
        items.push_back(item)
    }
    if limit.is_some_and(|limit| items.len() > limit) {
        if is_left {
            items.pop_back()
        } else {
            items.pop_front()
        };
    }
}

fn push_all(cx: &mut Context, deque: Gc<Deque>, iterable: Value, is_left: bool) -> Result<()> {
    let iterable = if iterable == deque.into() { snapshot(cx, deque).into() } else { iterable };
    ops::for_each(cx, iterable, |cx, item| {
        push(cx, deque, item, is_left);
        Ok(())
    })
}

fn snapshot(cx: &Context, deque: Gc<Deque>) -> Gc<List> {
    List::from_fn(cx, Shape::LIST, deque.get(cx).items.len(), |index| deque.get(cx).items[index])
}

fn position(cx: &mut Context, deque: Gc<Deque>, at: Value) -> Result<usize> {
    if !ops::is_index(cx, at) {
        return Err(type_error(format!("sequence index must be integer, not '{}'", type_name(cx, at))));
    }
    let at = ops::index(cx, at)?.as_int().and_then(|at| index::element(at, deque.get(cx).items.len()));
    at.ok_or_else(|| index_error("deque index out of range"))
}

fn mutated() -> Error {
    runtime_error("deque mutated during iteration")
}

/// The first position in `range` whose element equals `wanted`. `on_change` is the error if a comparison changes it.
fn find(
    cx: &mut Context,
    deque: Gc<Deque>,
    wanted: Value,
    range: std::ops::Range<usize>,
    on_change: fn() -> Error,
) -> Result<Option<usize>> {
    let changes = deque.get(cx).changes;
    for at in range.start..range.end.min(deque.get(cx).items.len()) {
        let is_equal = ops::equal(cx, deque.get(cx).items[at], wanted)?;
        cx.poll()?;
        if deque.get(cx).changes != changes {
            return Err(on_change());
        }
        if is_equal {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

fn advance(cx: &mut Context, iterator: Value) -> Result<Value> {
    let iterator = Gc::<Walk>::from_value(cx, iterator)?;
    let Walk { deque, taken, changes, is_reversed } = *iterator.get(cx);
    let Deque { items, changes: now, .. } = deque.get(cx);
    if *now != changes {
        return Err(mutated());
    }
    let Some(from_end) = items.len().checked_sub(taken + 1) else { return Ok(Value::MISSING) };
    let item = items[if is_reversed { from_end } else { taken }];
    iterator.get_mut(cx).taken += 1;
    Ok(item)
}

fn compare(cx: &mut Context, this: Gc<Deque>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    other
        .downcast(cx)
        .map(|other| sequence::compare_items(cx, snapshot(cx, this), snapshot(cx, other), comparison))
        .transpose()
}

lang_python::comparisons!(Gc<Deque>);

#[natives]
mod ends {
    #[native]
    fn append(cx: &mut Context, this: Gc<Deque>, item: Value) {
        push(cx, this, item, false);
    }

    #[native]
    fn appendleft(cx: &mut Context, this: Gc<Deque>, item: Value) {
        push(cx, this, item, true);
    }

    #[native]
    fn extend(cx: &mut Context, this: Gc<Deque>, iterable: Value) -> Result<()> {
        push_all(cx, this, iterable, false)
    }

    #[native]
    fn extendleft(cx: &mut Context, this: Gc<Deque>, iterable: Value) -> Result<()> {
        push_all(cx, this, iterable, true)
    }

    #[native]
    fn pop(cx: &mut Context, this: Gc<Deque>) -> Result<Value> {
        changing(cx, this).pop_back().ok_or_else(|| index_error("pop from an empty deque"))
    }

    #[native]
    fn popleft(cx: &mut Context, this: Gc<Deque>) -> Result<Value> {
        changing(cx, this).pop_front().ok_or_else(|| index_error("pop from an empty deque"))
    }

    #[native]
    fn rotate(cx: &mut Context, this: Gc<Deque>, #[default(1)] steps: i64) {
        let items = changing(cx, this);
        items.rotate_right(steps.checked_rem_euclid(items.len() as i64).unwrap_or(0) as usize);
    }
}

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<Deque> {
        cx.alloc(class.get(cx).shape, Deque::default())
    }

    #[native]
    fn __init__(
        cx: &mut Context,
        this: Gc<Deque>,
        #[named] iterable: Option<Value>,
        #[named] maxlen: OrNil<i64>,
    ) -> Result<()> {
        this.get_mut(cx).limit =
            maxlen.0.map(usize::try_from).transpose().map_err(|_| value_error("maxlen must be non-negative"))?;
        clear(cx, this);
        iterable.map_or(Ok(()), |iterable| push_all(cx, this, iterable, false))
    }

    #[native]
    fn insert(cx: &mut Context, this: Gc<Deque>, at: i64, item: Value) -> Result<()> {
        let length = __len__(cx, this);
        if this.get(cx).limit == Some(length) {
            return Err(index_error("deque already at its maximum size"));
        }
        changing(cx, this).insert(dlr_core::library::index::clamp(at, length), item);
        Ok(())
    }

    #[native]
    fn remove(cx: &mut Context, this: Gc<Deque>, item: Value) -> Result<()> {
        let at = find(cx, this, item, 0..usize::MAX, || index_error("deque mutated during iteration"))?;
        at.map(|at| _ = changing(cx, this).remove(at)).ok_or_else(|| value_error("deque.remove(x): x not in deque"))
    }

    #[native(name = "index")]
    fn locate(
        cx: &mut Context,
        this: Gc<Deque>,
        item: Value,
        #[default(Value::int(0))] start: Value,
        #[default(Value::NIL)] stop: Value,
    ) -> Result<usize> {
        let bounds = [slice::bound(cx, start)?.unwrap_or(0), slice::bound(cx, stop)?.unwrap_or(Value::MAX_INT)];
        let [start, stop] = bounds.map(|bound| index::clamp(bound, __len__(cx, this)));
        find(cx, this, item, start..stop, mutated)?.ok_or_else(|| value_error("deque.index(x): x not in deque"))
    }

    #[native]
    fn count(cx: &mut Context, this: Gc<Deque>, item: Value) -> Result<usize> {
        let (mut count, mut start) = (0, 0);
        while let Some(found) = find(cx, this, item, start..usize::MAX, mutated)? {
            (count, start) = (count + 1, found + 1);
        }
        Ok(count)
    }

    #[native]
    fn __contains__(cx: &mut Context, this: Gc<Deque>, item: Value) -> Result<bool> {
        Ok(find(cx, this, item, 0..usize::MAX, mutated)?.is_some())
    }

    #[native]
    fn reverse(cx: &mut Context, this: Gc<Deque>) {
        changing(cx, this).make_contiguous().reverse();
    }

    #[native]
    fn clear(cx: &mut Context, this: Gc<Deque>) {
        changing(cx, this).clear();
    }

    #[native(alias = "__copy__")]
    fn copy(cx: &mut Context, this: Gc<Deque>) -> Result<Gc<Deque>> {
        let args: Vec<Value> =
            [this.into()].into_iter().chain(maxlen(cx, this).map(|limit| Value::int(limit as i64))).collect();
        ops::call(cx, class_of(cx, this.into()).into(), &args).and_then(|copy| FromValue::from_value(cx, copy))
    }

    #[native(getter)]
    fn maxlen(cx: &Context, this: Gc<Deque>) -> Option<usize> {
        this.get(cx).limit
    }

    #[native]
    fn __len__(cx: &Context, this: Gc<Deque>) -> usize {
        this.get(cx).items.len()
    }

    #[native]
    fn __getitem__(cx: &mut Context, this: Gc<Deque>, at: Value) -> Result<Value> {
        position(cx, this, at).map(|at| this.get(cx).items[at])
    }

    #[native]
    fn __setitem__(cx: &mut Context, this: Gc<Deque>, at: Value, item: Value) -> Result<()> {
        position(cx, this, at).map(|at| this.get_mut(cx).items[at] = item)
    }

    #[native]
    fn __delitem__(cx: &mut Context, this: Gc<Deque>, at: Value) -> Result<()> {
        position(cx, this, at).map(|at| _ = changing(cx, this).remove(at))
    }

    #[native]
    fn __iter__(cx: &Context, this: Gc<Deque>) -> Gc<Walk> {
        walk::__new__(cx, ITERATOR.class(cx), this, 0)
    }

    #[native]
    fn __reversed__(cx: &Context, this: Gc<Deque>) -> Gc<Walk> {
        walk::__new__(cx, REVERSE_ITERATOR.class(cx), this, 0)
    }

    #[native]
    fn __add__(cx: &mut Context, this: Gc<Deque>, other: Value) -> Result<Gc<Deque>> {
        if !other.is::<Deque>(cx) {
            return Err(type_error(format!("can only concatenate deque (not \"{}\") to deque", type_name(cx, other))));
        }
        copy(cx, this).and_then(|sum| __iadd__(cx, sum, other))
    }

    #[native]
    fn __iadd__(cx: &mut Context, this: Gc<Deque>, other: Value) -> Result<Gc<Deque>> {
        push_all(cx, this, other, false).map(|()| this)
    }

    #[native(alias = "__rmul__")]
    fn __mul__(cx: &mut Context, this: Gc<Deque>, count: i64) -> Result<Gc<Deque>> {
        copy(cx, this).and_then(|product| __imul__(cx, product, count))
    }

    #[native]
    fn __imul__(cx: &mut Context, this: Gc<Deque>, count: i64) -> Result<Gc<Deque>> {
        let once = snapshot(cx, this);
        let length = once.len(cx).saturating_mul(count.max(0) as usize).min(maxlen(cx, this).unwrap_or(usize::MAX));
        cx.reserve(length.saturating_mul(size_of::<Value>()))?;
        let mut items: VecDeque<Value> = once.items(cx).iter().rev().cycle().take(length).copied().collect();
        items.make_contiguous().reverse();
        *changing(cx, this) = items;
        Ok(this)
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Deque>) -> Result<Value> {
        let (state, items) = (ops::call_method(cx, this.into(), "__getstate__", &[])?, ops::iter(cx, this.into())?);
        let args = maxlen(cx, this).map_or_else(Vec::new, |limit| vec![new_tuple(cx, &[]), Value::int(limit as i64)]);
        Ok(new_tuple(cx, &[class_of(cx, this.into()).into(), new_tuple(cx, &args), state, items]))
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Deque>) -> Result<Value> {
        ops::repr_guarded(cx, this.into(), "[...]", |cx| {
            let items = sequence::show_items(cx, snapshot(cx, this))?;
            let limit = maxlen(cx, this).map(|limit| format!(", maxlen={limit}")).unwrap_or_default();
            Ok(format!("{}([{items}]{limit})", class_of(cx, this.into()).get(cx).name))
        })
    }
}

#[natives]
mod walk {
    #[native]
    pub(super) fn __new__(cx: &Context, class: Gc<Type>, deque: Gc<Deque>, #[default(0)] taken: usize) -> Gc<Walk> {
        cx.alloc(
            class.get(cx).shape,
            Walk { deque, taken, changes: deque.get(cx).changes, is_reversed: class.is_exactly(cx, &REVERSE_ITERATOR) },
        )
    }

    #[native]
    fn __length_hint__(cx: &Context, this: Gc<Walk>) -> usize {
        let Walk { deque, taken, changes, .. } = *this.get(cx);
        if deque.get(cx).changes == changes { deque.get(cx).items.len().saturating_sub(taken) } else { 0 }
    }

    #[native]
    fn __reduce__(cx: &Context, this: Gc<Walk>) -> Value {
        new_tuple(
            cx,
            &[
                class_of(cx, this.into()).into(),
                new_tuple(cx, &[this.get(cx).deque.into(), Value::int(this.get(cx).taken as i64)]),
            ],
        )
    }
}
