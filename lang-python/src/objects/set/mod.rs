//! `set` and `frozenset`. Elements keep the order in which they were added.

mod methods;

use dlr_core::library::Table;
pub(crate) use methods::{algebra, comparisons};

use super::sequence;
use crate::ops::PythonKeys;
use crate::prelude::*;
use crate::state::Common;

const KEYS: PythonKeys = PythonKeys("set element");

pub static SET: TypeDef = TypeDef::new(
    "set",
    storage::<Table>,
    &[
        methods::mutable::NATIVES,
        methods::updates::NATIVES,
        methods::common::NATIVES,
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
        methods::common::NATIVES,
        algebra::NATIVES,
        comparisons::NATIVES,
        sequence::generic::NATIVES,
    ],
);
static ITERATOR: TypeDef = TypeDef::new("set_iterator", storage::<Walk>, &[]).iterator(advance).sealed();

/// A set or a frozenset.
#[derive(Clone, Copy, Trace)]
pub struct Set(pub Gc<Table>);
super::value_wrapper!(Set, "set");

#[derive(Trace)]
struct Walk {
    /// `None` once it has ended.
    set: Option<Set>,
    position: usize,
    length: usize,
}

impl Set {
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
        ops::for_each(cx, iterable, |cx, element| set.add(cx, element)).map(|()| set)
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

    /// The elements as they are now.
    fn elements(self, cx: &Context) -> Gc<List> {
        List::new(cx, Shape::LIST, &self.0.entries(cx).map(|entry| entry.key).collect::<Vec<_>>())
    }
}

/// A set is looked for as the frozenset that equals it.
fn hashable(cx: &mut Context, element: Value) -> Result<Value> {
    if element.is::<Table>(cx) && SET.has_instance(cx, element) {
        Set::collect(cx, FROZENSET.shape(cx), element).map(Value::from)
    } else {
        Ok(element)
    }
}

fn advance(cx: &mut Context, iterator: Value) -> Result<Value> {
    let iterator = Gc::<Walk>::from_value(cx, iterator)?;
    let Walk { set: Some(set), position, length } = *iterator.get(cx) else { return Ok(Value::MISSING) };
    if set.0.len(cx) != length {
        return Err(runtime_error("Set changed size during iteration"));
    }
    let entry = set.0.next_entry(cx, position);
    *iterator.get_mut(cx) =
        Walk { set: entry.map(|_| set), position: entry.map_or(0, |entry| entry.position + 1), length };
    Ok(entry.map_or(Value::MISSING, |entry| entry.key))
}
