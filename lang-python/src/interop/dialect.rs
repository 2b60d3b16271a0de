//! Foreign lists and mappings pass for `list` and `dict`, and get their methods. Those are written in Python, in the
//! library's `_dialect`.

use dlr_core::Closure;
use dlr_core::library::Storage;
use dlr_core::protocol::{self, Conversion, Message};

use super::ask;
use crate::binders::native;
use crate::import;
use crate::objects::class::is_foreign;
use crate::objects::tuple::TUPLE;
use crate::objects::{dict, list};
use crate::prelude::*;
use crate::state::state;

/// `list` or `dict`, if `value` is a foreign collection that passes for one.
pub(crate) fn dialect(cx: &Context, value: Value) -> Option<&'static TypeDef> {
    is_foreign(cx, value)
        .then(|| value.storage(cx))?
        .map(|storage| if storage == Storage::List { &list::LIST } else { &dict::DICT })
}

pub(crate) fn passes_for(cx: &Context, value: Value, class: &'static TypeDef) -> bool {
    dialect(cx, value).is_some_and(|dialect| dialect.is(class))
}

/// The function that serves as the method `name` of `receiver`, whose shape has been required. There is none if a
/// subclass in the owner's language has a method of that name.
pub(crate) fn dialect_method(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    receiver: &Operand,
    name: &str,
) -> Result<Option<Operand>> {
    let Some(class) = dialect(cx, receiver.value) else { return Ok(None) };
    let module = import::import(cx, "_dialect")?;
    let methods = ops::get_attr(cx, module, &format!("{}_methods", class.name))?;
    let method = Gc::<Type>::from_value(cx, methods)?.get(cx).dict.value_of(cx, name).filter(|it| it.is::<Closure>(cx));
    let overrides = Message::Overrides(name.into());
    Ok(method
        .filter(|_| !protocol::accepts(cx, rule, &overrides, std::slice::from_ref(receiver)))
        .map(Operand::constant))
}

/// The elements that the owner gives for `conversion`, with texts made Python's.
fn converted(cx: &mut Context, value: Value, conversion: Conversion) -> Result<Option<Gc<List>>> {
    let Some(items) = ask(cx, Message::Convert(conversion), &[value])?.and_then(|items| items.downcast::<List>(cx))
    else {
        return Ok(None);
    };
    let adopted = items.items(cx).iter().map(|&item| cx.adopt(state(cx).id, item)).collect::<Result<Vec<_>>>()?;
    Ok(Some(List::new(cx, list::LIST.shape(cx), &adopted)))
}

/// A copy of `value`, if it is a foreign mapping.
pub(crate) fn as_dict(cx: &mut Context, value: Value) -> Result<Option<Dict>> {
    let Some(pairs) = is_foreign(cx, value).then(|| converted(cx, value, Conversion::Mapping)).transpose()?.flatten()
    else {
        return Ok(None);
    };
    let dict = Dict::new(cx);
    (0..pairs.len(cx)).step_by(2).try_for_each(|at| dict.set(cx, pairs.items(cx)[at], pairs.items(cx)[at + 1]))?;
    Ok(Some(dict))
}

/// A list or dict with the contents of a foreign collection; anything else as it is.
pub(crate) fn snapshot(cx: &mut Context, value: Value) -> Result<Value> {
    let copy = match dialect(cx, value) {
        Some(class) if class.is(&list::LIST) => converted(cx, value, Conversion::Sequence)?.map(Value::from),
        Some(_) => as_dict(cx, value)?.map(Value::from),
        None => Some(value),
    };
    copy.ok_or_else(|| type_error("the collection does not give its contents"))
}

/// A copy of `value` to compare with `other`. A foreign list that cannot change also passes for a tuple.
fn comparable(cx: &mut Context, value: Value, other: Value) -> Result<Value> {
    let copy = snapshot(cx, value)?;
    if TUPLE.has_instance(cx, other) && passes_for(cx, value, &list::LIST) && !cx.can_change_list(value)? {
        return ops::collect_as(cx, TUPLE.shape(cx), copy).map(Value::from);
    }
    Ok(copy)
}

/// A comparison by contents, if either operand is a foreign collection.
pub(crate) fn compare_collections(cx: &Context, comparison: Comparison, args: &[Operand]) -> Option<Expr> {
    let compare = move |cx: &mut Context, args: &[Value]| {
        let (left, right) = (comparable(cx, args[0], args[1])?, comparable(cx, args[1], args[0])?);
        ops::compare(cx, comparison, left, right).map(Value::bool)
    };
    args.iter()
        .any(|arg| dialect(cx, arg.value).is_some())
        .then(|| native("compare_contents", compare, Operand::exprs(args)))
}

/// Lets `edit` change the storage of `list`, if that is a foreign list that can change. Elements that it reads or
/// stores must go through [`Context::adopt`]. A view is copied, and then stored again.
pub fn edit_foreign_list<T>(
    cx: &mut Context,
    list: Value,
    edit: impl FnOnce(&mut Context, Gc<List>) -> Result<T>,
) -> Result<Option<T>> {
    if !passes_for(cx, list, &list::LIST) || !cx.can_change_list(list)? {
        return Ok(None);
    }
    if let Some(storage) = list.downcast(cx) {
        return edit(cx, storage).map(Some);
    }
    let copy = snapshot(cx, list).and_then(|copy| FromValue::from_value(cx, copy))?;
    let result = edit(cx, copy)?;
    cx.replace_tail(list, 0, copy).map(|()| Some(result))
}
