//! `object.__reduce_ex__`: how `copy` and `pickle` take an object apart.

use super::{OBJECT, Tuple, dict, list, tuple};
use crate::import::{call_library, import};
use crate::prelude::*;

fn is_overridden(cx: &mut Context, object: Value, name: &str) -> bool {
    class_of(cx, object).find(cx, name) != OBJECT.class(cx).find(cx, name)
}

/// The arguments from which `__new__` makes a like object, if the object says.
fn new_arguments(cx: &mut Context, object: Value) -> Result<Option<(Tuple, Option<Dict>)>> {
    if let Some(both) = ops::call_special(cx, "__getnewargs_ex__", &[object])? {
        let pair = Tuple::of(cx, both).ok_or_else(|| {
            type_error(format!("__getnewargs_ex__ should return a tuple, not '{}'", type_name(cx, both)))
        })?;
        let &[args, keywords] = pair.0.items(cx) else {
            return Err(value_error(format!(
                "__getnewargs_ex__ should return a tuple of len 2, not {}",
                pair.0.len(cx)
            )));
        };
        return Ok(Some((
            Tuple::from_value(cx, args)?,
            Some(Dict::from_value(cx, keywords)?).filter(|keywords| !keywords.is_empty(cx)),
        )));
    }
    let Some(args) = ops::call_special(cx, "__getnewargs__", &[object])? else { return Ok(None) };
    Tuple::of(cx, args)
        .map(|args| Some((args, None)))
        .ok_or_else(|| type_error(format!("__getnewargs__ should return a tuple, not '{}'", type_name(cx, args))))
}

fn reduce_to_new(cx: &mut Context, object: Value) -> Result<Value> {
    let (class, given) = (class_of(cx, object), new_arguments(cx, object)?);
    let (is_list, is_dict) = (class.extends(cx, &list::LIST), class.extends(cx, &dict::DICT));
    let is_opaque = !class.get(cx).layout.is(&OBJECT) && !is_list && !is_dict;
    if is_opaque && given.is_none() && !is_overridden(cx, object, "__getstate__") {
        return Err(type_error(format!("cannot pickle '{}' object", type_name(cx, object))));
    }
    let arguments = List::new(cx, tuple::TUPLE.shape(cx), &[class.into()]);
    match given {
        Some((args, Some(keywords))) => arguments.splice(cx, 1..1, &[args.into(), keywords.into()]),
        Some((args, None)) => arguments.append(cx, args.0),
        None => {}
    }
    let name = if matches!(given, Some((_, Some(_)))) { "__newobj_ex__" } else { "__newobj__" };
    let create = import(cx, "copyreg").and_then(|copyreg| ops::get_attr(cx, copyreg, name))?;
    let state = ops::call_method(cx, object, "__getstate__", &[])?;
    let items = is_list.then(|| ops::iter(cx, object)).transpose()?;
    let pairs =
        is_dict.then(|| ops::call_method(cx, object, "items", &[]).and_then(|it| ops::iter(cx, it))).transpose()?;
    Ok(new_tuple(cx, &[create, arguments.into(), state, items.unwrap_or_default(), pairs.unwrap_or_default()]))
}

fn slot_values(cx: &mut Context, object: Value) -> Result<Dict> {
    let (class, slots) = (class_of(cx, object), Dict::new(cx));
    if class.mro(cx).iter().any(|class| !class.get(cx).slots.is_empty()) {
        let names = call_library(cx, "copyreg", "_slotnames", &[class.into()])?;
        ops::for_each(cx, names, |cx, name| {
            ops::try_get_attr(cx, object, &Name::from_value(cx, name)?)?
                .map_or(Ok(()), |value| slots.set(cx, name, value))
        })?;
    }
    Ok(slots)
}

#[natives]
pub(super) mod methods {
    #[native]
    fn __getstate__(cx: &mut Context, this: Value) -> Result<Value> {
        let attributes = Dict::showing(cx, this).unwrap_or_else(|| Dict::view(cx, this));
        let attributes = if attributes.is_empty(cx) { Value::NIL } else { attributes.copy(cx)?.into() };
        let slots = slot_values(cx, this)?;
        Ok(if slots.is_empty(cx) { attributes } else { new_tuple(cx, &[attributes, slots.into()]) })
    }

    #[native]
    fn __reduce_ex__(cx: &mut Context, this: Value, protocol: i32) -> Result<Value> {
        match protocol {
            _ if is_overridden(cx, this, "__reduce__") => ops::call_method(cx, this, "__reduce__", &[]),
            2.. => reduce_to_new(cx, this),
            _ => call_library(cx, "copyreg", "_reduce_ex", &[this, protocol.into()]),
        }
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Value) -> Result<Value> {
        call_library(cx, "copyreg", "_reduce_ex", &[this, Value::int(0)])
    }
}
