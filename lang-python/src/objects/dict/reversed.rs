//! The iterators that walk a dict from its end.

use dlr_core::library::Table;

use super::Part;
use crate::prelude::*;

#[derive(Clone, Copy, Trace)]
struct Backwards {
    /// `None` once it has ended.
    table: Option<Gc<Table>>,
    #[trace(skip)]
    part: Part,
    /// The table's, when the walk began.
    length: usize,
    /// The next entry is the last before this.
    position: usize,
    remaining: usize,
}

static ITERATORS: [TypeDef; 3] =
    [walker("dict_reversekeyiterator"), walker("dict_reversevalueiterator"), walker("dict_reverseitemiterator")];

const fn walker(name: &'static str) -> TypeDef {
    const TABLES: &[&[dlr_core::natives::NativeFunction]] = &[methods::NATIVES];
    TypeDef::new(name, storage::<Backwards>, TABLES).iterator(advance).sealed()
}

/// A view has no table to walk, so it is copied.
pub(super) fn reversed(cx: &mut Context, dict: Dict, part: Part) -> Result<Value> {
    let Dict(table) = if dict.is_view(cx) { dict.copy(cx)? } else { dict };
    let length = table.len(cx);
    let walk = Backwards { table: Some(table), part, length, position: usize::MAX, remaining: length };
    Ok(ITERATORS[part as usize].alloc(cx, walk))
}

fn advance(cx: &mut Context, iterator: Value) -> Result<Value> {
    let iterator = Gc::<Backwards>::from_value(cx, iterator)?;
    let Backwards { table: Some(table), part, length, position, remaining } = *iterator.get(cx) else {
        return Ok(Value::MISSING);
    };
    if table.len(cx) != length {
        return Err(runtime_error("dictionary changed size during iteration"));
    }
    let Some(entry) = table.previous_entry(cx, position) else {
        iterator.get_mut(cx).table = None;
        return Ok(Value::MISSING);
    };
    let walk = iterator.get_mut(cx);
    (walk.position, walk.remaining) = (entry.position, remaining.saturating_sub(1));
    Ok(match part {
        Part::Keys => entry.key,
        Part::Values => entry.value,
        Part::Items => new_tuple(cx, &[entry.key, entry.value]),
    })
}

#[natives]
mod methods {
    #[native]
    fn __length_hint__(cx: &Context, this: Gc<Backwards>) -> usize {
        let Backwards { table, length, remaining, .. } = *this.get(cx);
        if table.is_some_and(|table| table.len(cx) == length) { remaining } else { 0 }
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Backwards>) -> Result<Value> {
        crate::objects::iterator::reduce_to_rest(cx, cx.alloc(this.shape(), *this.get(cx)).into())
    }
}
