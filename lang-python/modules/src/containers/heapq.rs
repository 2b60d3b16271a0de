//! `_heapq`. Elements move just as in `heapq.py`, so that the lists come out the same.

use lang_python::Python;
use lang_python::import::ModuleDef;
use lang_python::objects::list::LIST;
use lang_python::objects::{sequence, tuple};
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("_heapq", &[least::NATIVES, greatest::NATIVES]);

#[derive(Clone, Copy)]
struct Heap {
    items: Gc<List>,
    is_max: bool,
}

/// `a < b`, without a call site for the usual priorities: numbers, and tuples of them.
fn is_less(cx: &mut Context, a: Value, b: Value) -> Result<bool> {
    if let Some((a, b)) = a.as_float().zip(b.as_float()) {
        return Ok(a < b);
    }
    match a.downcast(cx).zip(b.downcast(cx)).filter(|_| a.shape() == b.shape() && a.shape() == tuple::TUPLE.shape(cx)) {
        Some((a, b)) => sequence::compare_items(cx, a, b, Comparison::Less),
        None => ops::compare(cx, Comparison::Less, a, b),
    }
}

/// An element as Python sees it.
fn taken(cx: &Context, item: Value) -> Result<Value> {
    if item.is::<Text>(cx) { cx.adopt(cx.language_id::<Python>(), item) } else { Ok(item) }
}

impl Heap {
    /// Does `work` on `list`, which may be another language's.
    fn with<T>(
        cx: &mut Context,
        list: Value,
        is_max: bool,
        work: impl FnOnce(&mut Context, Self) -> Result<T>,
    ) -> Result<T> {
        let work = |cx: &mut Context, items| work(cx, Self { items, is_max });
        match list.downcast(cx).filter(|_| LIST.has_instance(cx, list)) {
            Some(items) => work(cx, items),
            None => ops::edit_foreign_list(cx, list, work)?
                .ok_or_else(|| type_error(format!("heap argument must be list, not {}", ops::describe_type(cx, list)))),
        }
    }

    /// `item` as the list's language holds it.
    fn stored(self, cx: &Context, item: Value) -> Result<Value> {
        if item.is::<Text>(cx) { cx.adopt(self.items.value().owner(cx), item) } else { Ok(item) }
    }

    fn precedes(self, cx: &mut Context, a: Value, b: Value) -> Result<bool> {
        let (a, b) = (taken(cx, a)?, taken(cx, b)?);
        let length = self.items.len(cx);
        let precedes = if self.is_max { is_less(cx, b, a)? } else { is_less(cx, a, b)? };
        if self.items.len(cx) == length {
            Ok(precedes)
        } else {
            Err(runtime_error("list changed size during iteration"))
        }
    }

    fn is_before(self, cx: &mut Context, a: usize, b: usize) -> Result<bool> {
        self.precedes(cx, self.items.items(cx)[a], self.items.items(cx)[b])
    }

    /// Moves the element at `at` up to its place, but not above `top`.
    fn raise(self, cx: &mut Context, top: usize, mut at: usize) -> Result<()> {
        while at > top && self.is_before(cx, at, (at - 1) / 2)? {
            self.items.items_mut(cx).swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
        Ok(())
    }

    /// Moves the element at `top` down to a leaf and then back up, which takes fewer comparisons than stopping on the way.
    fn settle(self, cx: &mut Context, top: usize) -> Result<()> {
        let (length, mut at) = (self.items.len(cx), top);
        while 2 * at + 1 < length {
            let left = 2 * at + 1;
            let child = if left + 1 < length && !self.is_before(cx, left, left + 1)? { left + 1 } else { left };
            self.items.items_mut(cx).swap(at, child);
            at = child;
        }
        self.raise(cx, top, at)
    }

    fn replace(self, cx: &mut Context, item: Value) -> Result<Value> {
        let item = self.stored(cx, item)?;
        let top = self
            .items
            .items_mut(cx)
            .first_mut()
            .map(|top| std::mem::replace(top, item))
            .ok_or_else(|| index_error("index out of range"))?;
        self.settle(cx, 0).and_then(|()| taken(cx, top))
    }
}

macro_rules! heap_functions {
    ($module:ident $is_max:literal: $push:ident $pop:ident $replace:ident $push_pop:ident $heapify:ident) => {
        #[natives]
        mod $module {
            #[native]
            fn $push(cx: &mut Context, heap: Value, item: Value) -> Result<()> {
                Heap::with(cx, heap, $is_max, |cx, heap| {
                    heap.items.push(cx, heap.stored(cx, item)?);
                    heap.raise(cx, 0, heap.items.len(cx) - 1)
                })
            }

            #[native]
            fn $pop(cx: &mut Context, heap: Value) -> Result<Value> {
                Heap::with(cx, heap, $is_max, |cx, heap| {
                    let last = heap.items.pop(cx).ok_or_else(|| index_error("index out of range"))?;
                    if heap.items.is_empty(cx) { taken(cx, last) } else { heap.replace(cx, last) }
                })
            }

            #[native]
            fn $replace(cx: &mut Context, heap: Value, item: Value) -> Result<Value> {
                Heap::with(cx, heap, $is_max, |cx, heap| heap.replace(cx, item))
            }

            #[native]
            fn $push_pop(cx: &mut Context, heap: Value, item: Value) -> Result<Value> {
                Heap::with(cx, heap, $is_max, |cx, heap| {
                    let Some(top) = heap.items.item(cx, 0) else { return Ok(item) };
                    if heap.precedes(cx, top, item)? { heap.replace(cx, item) } else { Ok(item) }
                })
            }

            #[native]
            fn $heapify(cx: &mut Context, heap: Value) -> Result<()> {
                Heap::with(cx, heap, $is_max, |cx, heap| {
                    (0..heap.items.len(cx) / 2).rev().try_for_each(|top| cx.poll().and_then(|()| heap.settle(cx, top)))
                })
            }
        }
    };
}

heap_functions! { least false: heappush heappop heapreplace heappushpop heapify }
heap_functions! { greatest true: heappush_max heappop_max heapreplace_max heappushpop_max heapify_max }
