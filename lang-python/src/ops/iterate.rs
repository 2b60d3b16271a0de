//! Iterating.

use dlr_core::CallSite;

use crate::binders::{Iter, Next};
use crate::objects::class::{Advance, is_foreign};
use crate::objects::{list, tuple};
use crate::prelude::*;
use crate::state::{RECENT_ITERATORS, state};

/// `iter(iterable)`.
pub fn iter(cx: &mut Context, iterable: Value) -> Result<Value> {
    cx.dispatch(&Iter, &[iterable])
}

/// The next element of `iterator`, unless it has ended.
pub fn next(cx: &mut Context, iterator: Value) -> Result<Option<Value>> {
    cx.poll()?;
    let element = match native_advance(cx, iterator) {
        Some(advance) => advance(cx, iterator),
        None => cx.dispatch(&Next, &[iterator]),
    };
    element.map(Value::present)
}

/// The step of an iterator whose class is built in.
#[inline]
fn native_advance(cx: &Context, iterator: Value) -> Option<Advance> {
    let recent = &state(cx).recent_iterators[iterator.shape().index() % RECENT_ITERATORS];
    if let Some((_, advance)) = recent.get().filter(|&(shape, _)| shape == iterator.shape()) {
        return Some(advance);
    }
    let class = class_of(cx, iterator).get(cx);
    let advance = class.definition?.advance?;
    // A built-in class keeps its own shape alive.
    recent.set(Some((class.shape, advance)));
    Some(advance)
}

/// Whether `iter(value)` can be tried.
pub fn is_iterable(cx: &mut Context, value: Value) -> bool {
    plain_items(cx, value).is_some() || is_foreign(cx, value) || {
        let class = class_of(cx, value);
        ["__iter__", "__getitem__"]
            .into_iter()
            .find_map(|name| class.find(cx, name))
            .is_some_and(|method| !method.is_nil())
    }
}

/// A loop over an iterable. It polls on each turn.
#[derive(Clone, Copy)]
pub struct Iteration(Source);

#[derive(Clone, Copy)]
enum Source {
    Items(Gc<List>, usize),
    Native(Value, Advance),
    Iterator(Value, Gc<CallSite>),
}

impl Iteration {
    /// Starts to iterate.
    pub fn new(cx: &mut Context, iterable: Value) -> Result<Self> {
        Ok(Self(match plain_items(cx, iterable) {
            Some(items) => Source::Items(items, 0),
            None => match iter(cx, iterable)? {
                iterator if let Some(advance) = native_advance(cx, iterator) => Source::Native(iterator, advance),
                iterator => Source::Iterator(iterator, cx.call_site(&Next)),
            },
        }))
    }

    /// The next element, unless there are no more.
    #[inline]
    pub fn next(&mut self, cx: &mut Context) -> Result<Option<Value>> {
        cx.poll()?;
        match &mut self.0 {
            Source::Items(items, position) => {
                *position += 1;
                Ok(items.item(cx, *position - 1))
            }
            Source::Native(iterator, advance) => advance(cx, *iterator).map(Value::present),
            Source::Iterator(iterator, site) => site.invoke(cx, &[*iterator]).map(Value::present),
        }
    }
}

/// The storage of a list or a tuple that is not of a subclass.
#[inline]
pub fn plain_items(cx: &Context, value: Value) -> Option<Gc<List>> {
    let (items, shape) = (value.downcast(cx)?, value.shape());
    (shape == list::LIST.shape(cx) || shape == tuple::TUPLE.shape(cx) || shape == Shape::LIST).then_some(items)
}

/// Calls `visit` with each element.
pub fn for_each(
    cx: &mut Context,
    iterable: Value,
    mut visit: impl FnMut(&mut Context, Value) -> Result<()>,
) -> Result<()> {
    let mut iteration = Iteration::new(cx, iterable)?;
    while let Some(element) = iteration.next(cx)? {
        visit(cx, element)?;
    }
    Ok(())
}

/// Appends the elements of `iterable` to `list`.
pub fn extend(cx: &mut Context, list: Gc<List>, iterable: Value) -> Result<()> {
    if let Some(items) = plain_items(cx, iterable) {
        cx.reserve((list.len(cx) + items.len(cx)) * size_of::<Value>())?;
        list.append(cx, items);
        return Ok(());
    }
    for_each(cx, iterable, |cx, element| {
        list.push(cx, element);
        Ok(())
    })
}

/// The elements, in a new list of `shape`.
pub fn collect_as(cx: &mut Context, shape: Shape, iterable: Value) -> Result<Gc<List>> {
    let list = List::with_capacity(cx, shape, plain_items(cx, iterable).map_or(0, |items| items.len(cx)));
    extend(cx, list, iterable).map(|()| list)
}

/// `list(iterable)`.
pub fn collect(cx: &mut Context, iterable: Value) -> Result<Gc<List>> {
    collect_as(cx, list::LIST.shape(cx), iterable)
}

/// The elements, for a caller that changes nothing and runs no script code: a list or a tuple is not copied.
pub fn items_of(cx: &mut Context, iterable: Value) -> Result<Gc<List>> {
    plain_items(cx, iterable).map_or_else(|| collect(cx, iterable), Ok)
}

/// Whether any element equals `item`.
pub fn search(cx: &mut Context, iterable: Value, item: Value) -> Result<bool> {
    Ok(position(cx, iterable, item)?.is_some())
}

/// How many elements come before the first that equals `item`.
pub fn position(cx: &mut Context, iterable: Value, item: Value) -> Result<Option<usize>> {
    let (mut iteration, mut index) = (Iteration::new(cx, iterable)?, 0);
    while let Some(element) = iteration.next(cx)? {
        if ops::equal(cx, element, item)? {
            return Ok(Some(index));
        }
        index += 1;
    }
    Ok(None)
}
