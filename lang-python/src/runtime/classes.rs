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
    let first = bases.item(cx, 0).filter(|&base| !is_foreign(cx, base));
    let metaclass = chosen.unwrap_or_else(|| first.map_or_else(|| TYPE.class(cx), |base| class_of(cx, base)).into());
    let metaclass =
        metaclass.downcast(cx).map_or(Ok(metaclass), |it| winning_metaclass(cx, it, bases).map(Value::from))?;
    let namespace = match ops::try_get_attr(cx, metaclass, "__prepare__")? {
        Some(prepare) => ops::call_with_dict(cx, prepare, List::new(cx, Shape::LIST, &[name, bases.into()]), keywords)?,
        None => Dict::new(cx).into(),
    };
    if class_of(cx, namespace).find(cx, "__getitem__").is_none() {
        let owner = metaclass.downcast::<Type>(cx).map_or("<metaclass>", |class| &class.get(cx).name);
        return Err(type_error(format!(
            "{owner}.__prepare__() must return a mapping, not {}",
            type_name(cx, namespace)
        )));
    }
    let cell = Cell::new(cx, Value::MISSING);
    cx.call(known(cx, args[0]), &[namespace, cell.into()])?;
    if bases.items(cx) != known::<Gc<List>>(cx, written).items(cx) {
        ops::set_item(cx, namespace, new_str(cx, "__orig_bases__"), written)?;
    }
    let needs_cell =
        Dict::of(cx, namespace).is_some_and(|names| names.get_str(cx, "__classcell__") == Some(cell.into()));
    let class =
        ops::call_with_dict(cx, metaclass, List::new(cx, Shape::LIST, &[name, bases.into(), namespace]), keywords)?;
    if !needs_cell || !class.is::<Type>(cx) || cell.get(cx).value == class {
        return Ok(class);
    }
    let defining = format!("defining {} as {}", ops::repr(cx, name)?.name(cx), ops::repr(cx, class)?.get(cx));
    Err(match cell.get(cx).value.present() {
        Some(other) => type_error(format!("__class__ set to {} {defining}", ops::repr(cx, other)?.get(cx))),
        None => runtime_error(format!("__class__ not set {defining}. Was __classcell__ propagated to type.__new__?")),
    })
}

/// `[format]`: compiled annotations give only values. `annotationlib` gets the other formats from those.
pub fn check_annotation_format(cx: &mut Context, args: &[Value]) -> Result<Value> {
    const VALUE_WITH_FAKE_GLOBALS: i64 = 2;
    if ops::compare(cx, Comparison::Greater, args[0], Value::int(VALUE_WITH_FAKE_GLOBALS))? {
        return Err(Error::Raise(errors::NOT_IMPLEMENTED_ERROR.exception(cx, &[])));
    }
    Ok(Value::NIL)
}

/// Replaces each base that is not a class with its `__mro_entries__`.
fn resolve_bases(cx: &mut Context, written: Gc<List>) -> Result<Gc<List>> {
    let bases = List::with_capacity(cx, TUPLE.shape(cx), written.len(cx));
    ops::for_each(cx, written.into(), |cx, base| {
        let hook = if base.is::<Type>(cx) { None } else { ops::try_get_attr(cx, base, "__mro_entries__")? };
        let entries = hook.map_or(Ok(new_tuple(cx, &[base])), |hook| ops::call(cx, hook, &[written.into()]))?;
        let entries =
            crate::objects::Tuple::of(cx, entries).ok_or_else(|| type_error("__mro_entries__ must return a tuple"))?;
        ops::extend(cx, bases, entries.into())
    })?;
    Ok(bases)
}
