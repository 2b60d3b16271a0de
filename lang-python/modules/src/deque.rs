//! `_deque`: the storage of `collections.deque` and its operations at the ends. `python/_collections.py` adds the rest.

use std::collections::VecDeque;

use dlr_core::library::index;
use lang_python::import::ModuleDef;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef { classes: &[&DEQUE], ..ModuleDef::native("_deque", &[]) };

static DEQUE: TypeDef = TypeDef::new("Ends", storage::<Deque>, &[methods::NATIVES]).module("_deque").unhashable();
static ITERATOR: TypeDef =
    TypeDef::new("_deque_iterator", storage::<Walk>, &[]).module("collections").iterator(advance).sealed();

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
    position: usize,
    changes: usize,
}

fn changing(cx: &mut Context, deque: Gc<Deque>) -> &mut VecDeque<Value> {
    let deque = deque.get_mut(cx);
    deque.changes += 1;
    &mut deque.items
}

fn push(
    cx: &mut Context,
    deque: Gc<Deque>,
    item: Value,
    add: fn(&mut VecDeque<Value>, Value),
    evict: fn(&mut VecDeque<Value>) -> Option<Value>,
) {
    cx.account(size_of::<Value>());
    let limit = deque.get(cx).limit;
    let items = changing(cx, deque);
    add(items, item);
    if limit.is_some_and(|limit| items.len() > limit) {
        evict(items);
    }
}

fn position(cx: &Context, deque: Gc<Deque>, at: i64) -> Result<usize> {
    index::element(at, deque.get(cx).items.len()).ok_or_else(|| index_error("deque index out of range"))
}

fn advance(cx: &mut Context, iterator: Value) -> Result<Value> {
    let iterator = Gc::<Walk>::from_value(cx, iterator)?;
    let Walk { deque, position, changes } = *iterator.get(cx);
    if deque.get(cx).changes != changes {
        return Err(runtime_error("deque mutated during iteration"));
    }
    iterator.get_mut(cx).position += 1;
    Ok(deque.get(cx).items.get(position).copied().unwrap_or(Value::MISSING))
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
        iterable.map_or(Ok(()), |iterable| extend(cx, this, iterable))
    }

    #[native]
    fn append(cx: &mut Context, this: Gc<Deque>, item: Value) {
        push(cx, this, item, VecDeque::push_back, VecDeque::pop_front);
    }

    #[native]
    fn appendleft(cx: &mut Context, this: Gc<Deque>, item: Value) {
        push(cx, this, item, VecDeque::push_front, VecDeque::pop_back);
    }

    #[native]
    fn extend(cx: &mut Context, this: Gc<Deque>, iterable: Value) -> Result<()> {
        let iterable = if iterable == this.into() { ops::collect(cx, iterable)?.into() } else { iterable };
        ops::for_each(cx, iterable, |cx, item| {
            append(cx, this, item);
            Ok(())
        })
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
    fn insert(cx: &mut Context, this: Gc<Deque>, at: i64, item: Value) -> Result<()> {
        let length = __len__(cx, this);
        if this.get(cx).limit == Some(length) {
            return Err(index_error("deque already at its maximum size"));
        }
        changing(cx, this).insert(index::clamp(at, length), item);
        Ok(())
    }

    #[native]
    fn rotate(cx: &mut Context, this: Gc<Deque>, #[default(1)] steps: i64) {
        let items = changing(cx, this);
        items.rotate_right(steps.checked_rem_euclid(items.len() as i64).unwrap_or(0) as usize);
    }

    #[native]
    fn reverse(cx: &mut Context, this: Gc<Deque>) {
        changing(cx, this).make_contiguous().reverse();
    }

    #[native]
    fn clear(cx: &mut Context, this: Gc<Deque>) {
        changing(cx, this).clear();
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
    fn __getitem__(cx: &Context, this: Gc<Deque>, at: i64) -> Result<Value> {
        Ok(this.get(cx).items[position(cx, this, at)?])
    }

    #[native]
    fn __setitem__(cx: &mut Context, this: Gc<Deque>, at: i64, item: Value) -> Result<()> {
        position(cx, this, at).map(|at| this.get_mut(cx).items[at] = item)
    }

    #[native]
    fn __delitem__(cx: &mut Context, this: Gc<Deque>, at: i64) -> Result<()> {
        position(cx, this, at).map(|at| _ = changing(cx, this).remove(at))
    }

    #[native]
    fn __iter__(cx: &Context, this: Gc<Deque>) -> Value {
        ITERATOR.alloc(cx, Walk { deque: this, position: 0, changes: this.get(cx).changes })
    }
}
