//! The iterators that group elements, or share them out.

use lang_python::objects::tuple::TUPLE;
use lang_python::prelude::*;

use super::{instance, iterator};

iterator! { BATCHED "batched": Batched, next_batch, batched::NATIVES }
iterator! { PAIRWISE "pairwise": Pairwise, next_pair, pairwise::NATIVES }
iterator! { GROUPBY "groupby": Groups, next_group, groupby::NATIVES }
iterator! { GROUPER "_grouper": Group, next_member, }
iterator! { TEE "_tee": Tee, next_shared, branch::NATIVES }

#[derive(Trace)]
struct Batched {
    source: Option<Value>,
    size: usize,
    is_strict: bool,
}

fn next_batch(cx: &mut Context, this: Gc<Batched>) -> Result<Option<Value>> {
    let Batched { source: Some(source), size, is_strict } = *this.get(cx) else { return Ok(None) };
    let batch = List::new(cx, TUPLE.shape(cx), &[]);
    while batch.len(cx) < size
        && let Some(item) = ops::next(cx, source)?
    {
        batch.push(cx, item);
    }
    if batch.is_empty(cx) {
        this.get_mut(cx).source = None;
        return Ok(None);
    }
    if is_strict && batch.len(cx) < size {
        Err(value_error("batched(): incomplete batch"))
    } else {
        Ok(Some(batch.into()))
    }
}

#[natives]
mod batched {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        #[named] iterable: Value,
        #[named] n: i64,
        #[keyword]
        #[default(false)]
        strict: bool,
    ) -> Result<Value> {
        if n < 1 {
            return Err(value_error("n must be at least one"));
        }
        ops::iter(cx, iterable).and_then(|source| {
            instance(cx, class, Batched { source: Some(source), size: n as usize, is_strict: strict })
        })
    }
}

#[derive(Trace)]
struct Pairwise {
    source: Option<Value>,
    previous: Option<Value>,
}

fn next_pair(cx: &mut Context, this: Gc<Pairwise>) -> Result<Option<Value>> {
    let next = |cx: &mut Context| this.get(cx).source.map_or(Ok(None), |source| ops::next(cx, source));
    let first = this.get(cx).previous.map_or_else(|| next(cx), |previous| Ok(Some(previous)))?;
    this.get_mut(cx).previous = first;
    let second = if first.is_some() { next(cx)? } else { None };
    *this.get_mut(cx) = Pairwise { source: second.and(this.get(cx).source), previous: second };
    Ok(first.zip(second).map(|(first, second)| new_tuple(cx, &[first, second])))
}

#[natives]
mod pairwise {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, iterable: Value) -> Result<Value> {
        ops::iter(cx, iterable)
            .and_then(|source| instance(cx, class, Pairwise { source: Some(source), previous: None }))
    }
}

#[derive(Trace)]
struct Groups {
    source: Value,
    key: Option<Value>,
    /// The key and the element that have been read and not yet yielded.
    ahead: Option<(Value, Value)>,
    current_key: Option<Value>,
    /// How many groups have been started. Only the last can go on.
    count: usize,
}

#[derive(Trace)]
struct Group {
    groups: Gc<Groups>,
    key: Value,
    number: usize,
}

fn peek(cx: &mut Context, this: Gc<Groups>) -> Result<Option<(Value, Value)>> {
    if this.get(cx).ahead.is_none()
        && let Some(item) = ops::next(cx, this.get(cx).source)?
    {
        let key = this.get(cx).key.map_or(Ok(item), |key| ops::call(cx, key, &[item]))?;
        this.get_mut(cx).ahead = Some((key, item));
    }
    Ok(this.get(cx).ahead)
}

fn next_group(cx: &mut Context, this: Gc<Groups>) -> Result<Option<Value>> {
    this.get_mut(cx).count += 1;
    while let Some((key, _)) = peek(cx, this)? {
        if !this.get(cx).current_key.map_or(Ok(false), |current| ops::equal(cx, current, key))? {
            this.get_mut(cx).current_key = Some(key);
            return Ok(Some(new_tuple(
                cx,
                &[key, GROUPER.alloc(cx, Group { groups: this, key, number: this.get(cx).count })],
            )));
        }
        this.get_mut(cx).ahead = None;
    }
    Ok(None)
}

fn next_member(cx: &mut Context, this: Gc<Group>) -> Result<Option<Value>> {
    let Group { groups, key: wanted, number } = *this.get(cx);
    if groups.get(cx).count != number {
        return Ok(None);
    }
    let Some((key, _)) = peek(cx, groups)? else { return Ok(None) };
    Ok(ops::equal(cx, wanted, key)?.then(|| groups.get_mut(cx).ahead.take()).flatten().map(|(_, item)| item))
}

#[natives]
mod groupby {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        #[named] iterable: Value,
        #[named] key: OrNil<Value>,
    ) -> Result<Value> {
        ops::iter(cx, iterable).and_then(|source| {
            instance(cx, class, Groups { source, key: key.0, ahead: None, current_key: None, count: 0 })
        })
    }
}

/// A place in the elements that several iterators share. What all have passed can be collected.
#[derive(Default, Trace)]
struct Link {
    next: Option<(Value, Gc<Link>)>,
    is_reading: bool,
}

#[derive(Clone, Copy, Trace)]
struct Tee {
    source: Value,
    link: Gc<Link>,
}

fn next_shared(cx: &mut Context, this: Gc<Tee>) -> Result<Option<Value>> {
    let Tee { source, link } = *this.get(cx);
    if link.get(cx).next.is_none() {
        if std::mem::replace(&mut link.get_mut(cx).is_reading, true) {
            return Err(runtime_error("cannot re-enter the tee iterator"));
        }
        let item = ops::next(cx, source);
        link.get_mut(cx).is_reading = false;
        link.get_mut(cx).next = item?.map(|item| (item, cx.alloc_internal(Link::default())));
    }
    Ok(link.get(cx).next.map(|(item, next)| {
        this.get_mut(cx).link = next;
        item
    }))
}

#[natives]
mod branch {
    #[native]
    pub(super) fn __new__(cx: &mut Context, _class: Value, iterable: Value) -> Result<Value> {
        let source = ops::iter(cx, iterable)?;
        Ok(TEE.alloc(
            cx,
            source
                .downcast::<Tee>(cx)
                .map_or_else(|| Tee { source, link: cx.alloc_internal(Link::default()) }, |tee| *tee.get(cx)),
        ))
    }

    #[native]
    fn __copy__(cx: &Context, this: Gc<Tee>) -> Value {
        TEE.alloc(cx, *this.get(cx))
    }
}

#[natives]
pub(super) mod functions {
    #[native]
    fn tee(cx: &mut Context, iterable: Value, #[default(2)] n: i64) -> Result<Gc<List>> {
        let count = usize::try_from(n).map_err(|_| value_error("n must be >= 0"))?;
        cx.reserve(count.saturating_mul(4 * size_of::<Value>()))?;
        let first = branch::__new__(cx, Value::NIL, iterable).and_then(|first| Gc::<Tee>::from_value(cx, first))?;
        Ok(List::from_fn(cx, TUPLE.shape(cx), count, |_| TEE.alloc(cx, *first.get(cx))))
    }
}
