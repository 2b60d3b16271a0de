//! `object.__reduce_ex__`: how `copy` takes an object apart.

use super::descriptor::{Slot, member};
use super::{dict, list, set, tuple};
use crate::import::import;
use crate::prelude::*;

/// The arguments from which `__new__` makes a like object.
fn new_arguments(cx: &mut Context, object: Value) -> Result<Value> {
    if let Some(arguments) = ops::call_special(cx, "__getnewargs__", &[object])? {
        return Ok(arguments);
    }
    let layout = class_of(cx, object).get(cx).layout;
    match layout.name {
        "object" | "list" | "dict" => Ok(new_tuple(cx, &[])),
        "tuple" | "frozenset" | "str" | "bytes" | "bytearray" | "int" | "float" | "complex" => {
            ops::call(cx, layout.class(cx).into(), &[object]).map(|plain| new_tuple(cx, &[plain]))
        }
        _ => Err(type_error(format!("cannot pickle '{}' object", type_name(cx, object)))),
    }
}

#[natives]
pub(super) mod methods {
    #[native]
    fn __getstate__(cx: &mut Context, this: Value) -> Result<Value> {
        let (attributes, slots) = (Dict::view(cx, this).copy(cx)?, Dict::new(cx));
        for key in this.shape().property_names(cx) {
            let name = key.trim_start_matches('\0');
            if let Some(value) = member(cx, this, name)
                && class_of(cx, this).find(cx, name).is_some_and(|slot| slot.is::<Slot>(cx))
            {
                slots.set(cx, new_str(cx, name), value)?;
            }
        }
        let attributes = if attributes.is_empty(cx) { Value::NIL } else { attributes.into() };
        Ok(if slots.is_empty(cx) { attributes } else { new_tuple(cx, &[attributes, slots.into()]) })
    }

    #[native]
    fn __reduce_ex__(cx: &mut Context, this: Value, _protocol: Value) -> Result<Value> {
        ops::call_method(cx, this, "__reduce__", &[])
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Value) -> Result<Value> {
        let (class, state) = (class_of(cx, this), ops::call_method(cx, this, "__getstate__", &[])?);
        if class.extends(cx, &errors::BASE_EXCEPTION) {
            return ops::get_attr(cx, this, "args").map(|args| new_tuple(cx, &[class.into(), args, state]));
        }
        if class.extends(cx, &set::SET) {
            return ops::collect(cx, this)
                .map(|items| new_tuple(cx, &[class.into(), new_tuple(cx, &[items.into()]), state]));
        }
        let (arguments, given) = (List::new(cx, tuple::TUPLE.shape(cx), &[class.into()]), new_arguments(cx, this)?);
        ops::extend(cx, arguments, given)?;
        let create = import(cx, "copyreg").and_then(|copyreg| ops::get_attr(cx, copyreg, "__newobj__"))?;
        let items = class.extends(cx, &list::LIST).then(|| ops::iter(cx, this)).transpose()?;
        let pairs = class
            .extends(cx, &dict::DICT)
            .then(|| ops::call_method(cx, this, "items", &[]).and_then(|it| ops::iter(cx, it)))
            .transpose()?;
        Ok(new_tuple(cx, &[create, arguments.into(), state, items.unwrap_or_default(), pairs.unwrap_or_default()]))
    }
}
