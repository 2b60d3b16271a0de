//! The `class` statement.

use dlr_core::Cell;

use super::known;
use crate::objects::class::{TYPE, is_foreign, winning_metaclass};
use crate::objects::tuple::TUPLE;
use crate::prelude::*;

/// `[body, name, list of bases, dict of keywords or nil]`.
pub fn build_class(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let (name, written) = (args[1], new_tuple(cx, known::<Gc<List>>(cx, args[2]).items(cx)));
    let bases = resolve_bases(cx, known(cx, written))?;
    let keywords = Dict::of(cx, args[3]);
    let chosen = keywords.map(|keywords| keywords.remove(cx, new_str(cx, "metaclass"))).transpose()?.flatten();
    let metaclass = chosen.unwrap_or_else(|| TYPE.class(cx).into());
    let metaclass =
        metaclass.downcast(cx).map_or(Ok(metaclass), |it| winning_metaclass(cx, it, bases).map(Value::from))?;
    let namespace = match ops::try_get_attr(cx, metaclass, "__prepare__")? {
        Some(prepare) => ops::call_with_dict(cx, prepare, List::new(cx, Shape::LIST, &[name, bases.into()]), keywords)?,
        None => Dict::new(cx).into(),
    };
    let cell = Cell::new(cx, Value::MISSING);
    cx.call(known(cx, args[0]), &[namespace, cell.into()])?;
    if bases.items(cx) != known::<Gc<List>>(cx, written).items(cx) {
        ops::set_item(cx, namespace, new_str(cx, "__orig_bases__"), written)?;
    }
    ops::call_with_dict(cx, metaclass, List::new(cx, Shape::LIST, &[name, bases.into(), namespace]), keywords)
}

/// Replaces each base that is not a class with its `__mro_entries__`.
fn resolve_bases(cx: &mut Context, written: Gc<List>) -> Result<Gc<List>> {
    let bases = List::with_capacity(cx, TUPLE.shape(cx), written.len(cx));
    ops::for_each(cx, written.into(), |cx, base| {
        let hook = if base.is::<Type>(cx) || is_foreign(cx, base) {
            None
        } else {
            ops::try_get_attr(cx, base, "__mro_entries__")?
        };
        let entries = hook.map_or(Ok(new_tuple(cx, &[base])), |hook| ops::call(cx, hook, &[written.into()]))?;
        ops::extend(cx, bases, entries)
    })?;
    Ok(bases)
}
