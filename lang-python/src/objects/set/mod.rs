//! `set` and `frozenset`. Elements keep the order in which they were added, except in small sets of integers.

mod methods;
mod operations;
mod order;

use dlr_core::library::{Keys, Table};
pub(crate) use methods::comparisons;
pub(crate) use operations::algebra;

use super::sequence;
use crate::ops::PythonKeys;
use crate::prelude::*;
use crate::state::Common;

const KEYS: PythonKeys = PythonKeys("set element");

const MAX_PRESUMED_ELEMENTS: usize = 128;

pub static SET: TypeDef = TypeDef::new(
    "set",
    storage::<Table>,
    &[
        methods::mutable::NATIVES,
        operations::updates::NATIVES,
        methods::common::NATIVES,
        operations::derivations::NATIVES,
        algebra::NATIVES,
        comparisons::NATIVES,
        sequence::generic::NATIVES,
    ],
)
.unhashable()
.common(Common::Set);
pub static FROZENSET: TypeDef = TypeDef::new(
    "frozenset",
    storage::<Table>,
    &[
        methods::frozen::NATIVES,
        operations::derivations::NATIVES,
        methods::common::NATIVES,
        algebra::NATIVES,
        comparisons::NATIVES,
        sequence::generic::NATIVES,
    ],
);
static ITERATOR: TypeDef = TypeDef::new("set_iterator", storage::<Walk>, &[walk::NATIVES]).iterator(advance).sealed();

/// A set or a frozenset.
#[derive(Clone, Copy, Trace)]
pub struct Set(pub Gc<Table>);
super::value_wrapper!(Set, "set");

#[derive(Clone, Copy, Trace)]
struct Walk {
    /// How many elements it has yielded.
    taken: usize,
    /// `None` once it has ended.
    set: Option<Set>,
    /// The elements, if they are not to come in the table's order.
    order: Option<Gc<List>>,
    position: usize,
    length: usize,
}

impl Set {
    #[inline]
    pub fn of(cx: &Context, value: Value) -> Option<Self> {
        let (table, layout) = (value.downcast(cx)?, class_of(cx, value).get(cx).layout);
        (layout.is(&SET) || layout.is(&FROZENSET)).then_some(Self(table))
    }

    /// A new set of `shape`.
    pub fn collect(cx: &mut Context, shape: Shape, iterable: Value) -> Result<Self> {
        if let Some(other) = Self::of(cx, iterable) {
            return other.0.copy(cx, shape).map(Self);
        }
        let set = Self(Table::new(cx, shape));
        set.add_all(cx, iterable).map(|()| set)
    }

    /// Elements of a set or a dict are not hashed again.
    pub fn add_all(self, cx: &mut Context, iterable: Value) -> Result<()> {
        match Self::of(cx, iterable) {
            Some(other) if self.0.is_empty(cx) => return self.0.assign(cx, other.0),
            Some(other) => self.0.make_room(cx, other.0.len(cx).saturating_sub(self.0.len(cx) / 2))?,
            // They may all be equal, so this is only a start.
            None if let Some(items) = iterable.downcast::<List>(cx).filter(|_| self.0.is_empty(cx)) => {
                self.0.make_room(cx, items.len(cx).min(MAX_PRESUMED_ELEMENTS))?
            }
            None => {}
        }
        for_each_hashed(cx, iterable, |cx, hash, element| {
            if self.find(cx, hash, element)?.is_none() {
                self.0.insert_new(cx, hash, element, Value::NIL)
            } else {
                Ok(())
            }
        })
    }

    /// The position of `element`.
    #[inline]
    fn find(self, cx: &mut Context, hash: i64, element: Value) -> Result<Option<usize>> {
        Ok(self.0.find_hashed(cx, &KEYS, hash, element)?.map(|entry| entry.position))
    }

    pub fn add(self, cx: &mut Context, element: Value) -> Result<()> {
        self.0.insert(cx, &KEYS, element, Value::NIL).map(drop)
    }

    pub fn has(self, cx: &mut Context, element: Value) -> Result<bool> {
        let element = hashable(cx, element)?;
        self.0.contains(cx, &KEYS, element)
    }

    /// Whether `element` was there.
    pub fn discard(self, cx: &mut Context, element: Value) -> Result<bool> {
        let element = hashable(cx, element)?;
        Ok(self.0.remove(cx, &KEYS, element)?.is_some())
    }

    /// Whether iterating gives the elements in the order of the table.
    pub(crate) fn iterates_as_stored(self, cx: &Context) -> bool {
        order::customary(cx, self.0).is_none()
    }

    /// The elements as they are now.
    fn elements(self, cx: &Context) -> Gc<List> {
        order::customary(cx, self.0).unwrap_or_else(|| {
            List::new(cx, Shape::LIST, &self.0.entries(cx).map(|entry| entry.key).collect::<Vec<_>>())
        })
    }
}

/// Calls `visit` with each element of `iterable` and its hash.
pub(crate) fn for_each_hashed(
    cx: &mut Context,
    iterable: Value,
    mut visit: impl FnMut(&mut Context, i64, Value) -> Result<()>,
) -> Result<()> {
    let dict = Dict::exact(cx, iterable).filter(|dict| !dict.is_view(cx)).map(|dict| dict.0);
    let Some(table) = Set::of(cx, iterable).map(|set| set.0).or(dict) else {
        return ops::for_each(cx, iterable, |cx, element| {
            KEYS.hash(cx, element).and_then(|hash| visit(cx, hash, element))
        });
    };
    let mut position = 0;
    while let Some(entry) = table.next_entry(cx, position) {
        cx.poll()?;
        visit(cx, entry.hash, entry.key)?;
        position = entry.position + 1;
    }
    Ok(())
}

/// A set that has no hash of its own is looked for as the frozenset that equals it.
fn hashable(cx: &mut Context, element: Value) -> Result<Value> {
    let is_set = element.is::<Table>(cx) && SET.has_instance(cx, element);
    if is_set && class_of(cx, element).find(cx, "__hash__").is_none_or(Value::is_nil) {
        Set::collect(cx, FROZENSET.shape(cx), element).map(Value::from)
    } else {
        Ok(element)
    }
}

fn advance(cx: &mut Context, iterator: Value) -> Result<Value> {
    let iterator = Gc::<Walk>::from_value(cx, iterator)?;
    let Walk { set: Some(set), order, position, length, taken } = *iterator.get(cx) else { return Ok(Value::MISSING) };
    if set.0.len(cx) != length {
        return Err(runtime_error("Set changed size during iteration"));
    }
    let next = match order {
        Some(elements) => elements.item(cx, position).map(|element| (element, position)),
        None => set.0.next_entry(cx, position).map(|entry| (entry.key, entry.position)),
    };
    let position = next.map_or(0, |(_, position)| position + 1);
    *iterator.get_mut(cx) = Walk { taken: taken + 1, set: next.map(|_| set), order, position, length };
    Ok(next.map_or(Value::MISSING, |(element, _)| element))
}

#[natives]
mod walk {
    #[native]
    fn __length_hint__(cx: &Context, this: Gc<Walk>) -> usize {
        let Walk { set, length, taken, .. } = *this.get(cx);
        set.filter(|set| set.0.len(cx) == length).map_or(0, |_| length.saturating_sub(taken))
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Walk>) -> Result<Value> {
        super::super::iterator::reduce_to_rest(cx, ITERATOR.alloc(cx, *this.get(cx)))
    }
}
