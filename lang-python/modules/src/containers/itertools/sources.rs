//! The iterators that need never end.

use dlr_core::library::integer;
use lang_python::Operator;
use lang_python::prelude::*;

use super::{instance, iterator};

iterator! { COUNT "count": Count, next_number, count::NATIVES }
iterator! { CYCLE "cycle": Cycle, next_in_cycle, cycle::NATIVES }
iterator! { REPEAT "repeat": Repeat, next_repetition, repeat::NATIVES }

#[derive(Trace)]
struct Count {
    next: Value,
    step: Value,
}

fn next_number(cx: &mut Context, this: Gc<Count>) -> Result<Option<Value>> {
    let Count { next, step } = *this.get(cx);
    this.get_mut(cx).next = if next.is_int() && step.is_int() {
        integer::add(cx, next, step)
    } else {
        ops::binary(cx, Operator::Add, next, step)?
    };
    Ok(Some(next))
}

#[natives]
mod count {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        #[named]
        #[default(Value::int(0))]
        start: Value,
        #[named]
        #[default(Value::int(1))]
        step: Value,
    ) -> Result<Value> {
        if !ops::is_number(cx, start) || !ops::is_number(cx, step) {
            return Err(type_error("a number is required"));
        }
        instance(cx, class, Count { next: start, step })
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Count>) -> Result<Value> {
        let Count { next, step } = *this.get(cx);
        let is_usual = Int::of(cx, step).is_some_and(|step| step.0 == Value::int(1));
        let shown = lang_python::objects::sequence::show_items(
            cx,
            List::new(cx, Shape::LIST, &[next, step][..if is_usual { 1 } else { 2 }]),
        )?;
        Ok(new_str(cx, &format!("{}({shown})", class_of(cx, this.into()).get(cx).name)))
    }
}

#[derive(Trace)]
struct Cycle {
    source: Option<Value>,
    saved: Gc<List>,
    position: usize,
}

fn next_in_cycle(cx: &mut Context, this: Gc<Cycle>) -> Result<Option<Value>> {
    let Cycle { source, saved, position } = *this.get(cx);
    if let Some(item) = source.map_or(Ok(None), |source| ops::next(cx, source))? {
        saved.push(cx, item);
        return Ok(Some(item));
    }
    *this.get_mut(cx) = Cycle { source: None, saved, position: (position + 1) % saved.len(cx).max(1) };
    Ok(saved.item(cx, position))
}

#[natives]
mod cycle {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, iterable: Value) -> Result<Value> {
        let source = Some(ops::iter(cx, iterable)?);
        instance(cx, class, Cycle { source, saved: List::new(cx, Shape::LIST, &[]), position: 0 })
    }
}

#[derive(Trace)]
struct Repeat {
    item: Value,
    remaining: Option<i64>,
}

fn next_repetition(cx: &mut Context, this: Gc<Repeat>) -> Result<Option<Value>> {
    let Repeat { item, remaining } = this.get_mut(cx);
    let has_more = *remaining != Some(0);
    *remaining = remaining.map(|count| (count - 1).max(0));
    Ok(has_more.then_some(*item))
}

#[natives]
mod repeat {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, #[named] object: Value, #[named] times: Option<i64>) -> Result<Value> {
        instance(cx, class, Repeat { item: object, remaining: times.map(|count| count.max(0)) })
    }

    #[native]
    fn __length_hint__(cx: &Context, this: Gc<Repeat>) -> Result<i64> {
        this.get(cx).remaining.ok_or_else(|| type_error("len() of unsized object"))
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Repeat>) -> Result<Value> {
        let item = ops::repr(cx, this.get(cx).item)?.get(cx);
        let count = this.get(cx).remaining.map(|count| format!(", {count}")).unwrap_or_default();
        Ok(new_str(cx, &format!("{}({item}{count})", class_of(cx, this.into()).get(cx).name)))
    }
}
