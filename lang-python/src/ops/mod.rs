//! Python's operations, for Rust code. Each goes through the same rules as the operation does in a script.

mod calls;
mod convert;
mod failure;
mod hash;
mod iterate;

pub use crate::interop::{apparent_class, edit_foreign_list, reported_class};
pub(crate) use calls::spread;
pub use calls::{call, call_method, call_special, call_with_dict, forward};
pub(crate) use convert::{ascii, ask_for_float, check_exact};
pub use convert::{
    describe_type, format, index, is_index, is_number, repr, repr_guarded, small_index, to_float, to_str, write_repr,
};
use dlr_core::protocol::UnaryOp;
pub use failure::{caught, library_error, raise, refuse_keywords, unless, warn, with_note};
pub use hash::{PythonKeys, hash};
pub use iterate::{
    Iteration, collect, collect_as, extend, for_each, is_iterable, items_of, iter, next, plain_items, position, search,
};

use crate::binders::{self, GetAttr, Operator, SetAttr, TryGetAttr};
pub use crate::builtins::{is_callable, is_instance, is_subclass, length};
use crate::objects::Tuple;
use crate::prelude::*;

/// `object.name`.
pub fn get_attr(cx: &mut Context, object: Value, name: &str) -> Result<Value> {
    cx.call_site_by(name, |it: &GetAttr| it.0 == name, || GetAttr(name.into())).invoke(cx, &[object])
}

/// `object.name`, unless that raises `AttributeError`.
pub fn try_get_attr(cx: &mut Context, object: Value, name: &str) -> Result<Option<Value>> {
    let result =
        cx.call_site_by(name, |it: &TryGetAttr| it.0 == name, || TryGetAttr(name.into())).invoke(cx, &[object]);
    Ok(unless(cx, result, &errors::ATTRIBUTE_ERROR)?.and_then(Value::present))
}

/// `object.name = value`.
pub fn set_attr(cx: &mut Context, object: Value, name: &str, value: Value) -> Result<()> {
    cx.call_site_by(name, |it: &SetAttr| it.0 == name, || SetAttr(name.into())).invoke(cx, &[object, value]).map(drop)
}

/// `object[index]`.
pub fn get_item(cx: &mut Context, object: Value, index: Value) -> Result<Value> {
    let position = index.as_int().and_then(|index| usize::try_from(index).ok());
    let element = position.and_then(|position| plain_items(cx, object)?.item(cx, position));
    element.map_or_else(|| cx.dispatch(&binders::GetItem, &[object, index]), Ok)
}

/// `object[index] = value`.
pub fn set_item(cx: &mut Context, object: Value, index: Value, value: Value) -> Result<()> {
    cx.dispatch(&binders::SetItem, &[object, index, value]).map(drop)
}

/// `del object[index]`.
pub fn delete_item(cx: &mut Context, object: Value, index: Value) -> Result<()> {
    cx.dispatch(&binders::DelItem, &[object, index]).map(drop)
}

/// `item in container`.
pub fn contains(cx: &mut Context, container: Value, item: Value) -> Result<bool> {
    Ok(cx.dispatch(&binders::Contains, &[container, item])? == Value::TRUE)
}

/// `bool(value)`.
pub fn truth(cx: &mut Context, value: Value) -> Result<bool> {
    match value.shape() {
        Shape::TRUE => Ok(true),
        Shape::FALSE | Shape::NIL => Ok(false),
        Shape::INT => Ok(value != Value::int(0)),
        _ if let Some(text) = Str::exact(cx, value) => Ok(!text.bytes(cx).is_empty()),
        _ => Ok(cx.dispatch(&binders::Truth, &[value])? == Value::TRUE),
    }
}

/// `left op right`.
pub fn binary(cx: &mut Context, op: Operator, left: Value, right: Value) -> Result<Value> {
    cx.dispatch(&binders::Binary(op), &[left, right])
}

/// `op operand`.
pub fn unary(cx: &mut Context, op: UnaryOp, operand: Value) -> Result<Value> {
    cx.dispatch(&binders::Unary(op), &[operand])
}

/// Whether a comparison holds.
pub fn compare(cx: &mut Context, comparison: Comparison, left: Value, right: Value) -> Result<bool> {
    if let Some((left, right)) = left.as_int().zip(right.as_int()) {
        return Ok(comparison.holds(left, right));
    }
    if let Some((left, right)) = left.as_float().zip(right.as_float()) {
        return Ok(comparison.holds(left, right));
    }
    if let Some((left, right)) = Tuple::exact(cx, left).zip(Tuple::exact(cx, right)) {
        return crate::objects::sequence::compare_items(cx, left.0, right.0, comparison);
    }
    if let Some((left, right)) = Str::exact(cx, left).zip(Str::exact(cx, right)) {
        return Ok(comparison.holds(left.0.bytes(cx), right.0.bytes(cx)));
    }
    Ok(cx.dispatch(&binders::Compare { comparison, is_condition: true }, &[left, right])? == Value::TRUE)
}

/// Equality as containers have it: an object always equals itself.
#[inline]
pub fn equal(cx: &mut Context, left: Value, right: Value) -> Result<bool> {
    if left == right || left.is_int() && right.is_int() {
        return Ok(left == right);
    }
    match Str::exact(cx, left).zip(Str::exact(cx, right)) {
        Some((left, right)) => Ok(left.0.has_same_bytes(cx, right.0)),
        None => compare(cx, Comparison::Equal, left, right),
    }
}

/// The built-in `name`.
pub fn builtin(cx: &mut Context, name: &str) -> Result<Value> {
    crate::builtins::find(cx, name)?.ok_or_else(|| crate::runtime::variables::name_error(cx, name))
}

/// What `__reduce__` returns for an object that the built-in `name` makes of `args`.
pub fn reduce_to_builtin(cx: &mut Context, name: &str, args: &[Value]) -> Result<Value> {
    let args = new_tuple(cx, args);
    builtin(cx, name).map(|function| new_tuple(cx, &[function, args]))
}
