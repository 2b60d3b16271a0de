//! What Python takes other languages' objects, and the host's, to be.

use dlr_core::protocol::{self, CallShape, Conversion, Message};

use super::exceptions::like_class;
use super::{as_dict, dialect};
use crate::binders::native;
use crate::import;
use crate::objects::class::is_foreign;
use crate::objects::{OBJECT, method};
use crate::prelude::*;
use crate::state::state;

/// The owner's answer, unless it declines.
pub(crate) fn ask(cx: &mut Context, message: Message, args: &[Value]) -> Result<Option<Value>> {
    cx.ask(state(cx).id, message, args)
}

/// Calls a function of the library's `_interop`.
pub(super) fn helper(cx: &mut Context, name: &str, args: &[Value]) -> Result<Value> {
    import::call_library(cx, "_interop", name, args)
}

pub(super) fn helper_function(cx: &mut Context, name: &str) -> Result<Operand> {
    let module = import::import(cx, "_interop")?;
    ops::get_attr(cx, module, name).map(Operand::constant)
}

pub(crate) fn is_callable(cx: &mut Context, value: Value) -> bool {
    cx.accepts(Message::Invoke(CallShape::default()), &[value]).unwrap_or(false)
}

/// The class that `isinstance` goes by, which for a foreign list, mapping or exception is Python's own.
pub fn apparent_class(cx: &mut Context, value: Value) -> Result<Gc<Type>> {
    let like = like_class(cx, value)?.or_else(|| dialect(cx, value));
    Ok(like.map_or_else(|| class_of(cx, value), |like| like.class(cx)))
}

/// What `type(value)` gives. For a foreign object it is a class with the name of the object's own, derived from what
/// the object passes for, since libraries expect a real class there.
pub fn reported_class(cx: &mut Context, value: Value) -> Result<Value> {
    if !is_foreign(cx, value) {
        return Ok(class_of(cx, value).into());
    }
    let base = like_class(cx, value)?.or_else(|| dialect(cx, value)).unwrap_or(&OBJECT).class(cx);
    let name = ops::describe_type(cx, value);
    helper(cx, "stand_in", &[value, value.shape().class(cx), new_str(cx, &name), base.into()])
}

/// An attribute that Python expects of `object`, if that is foreign and its owner has declined to supply it.
pub(crate) fn attribute(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    object: &Operand,
    name: &str,
) -> Result<Option<Expr>> {
    if !is_foreign(cx, object.value) {
        return Ok(None);
    }
    let (id, args, this) = (state(cx).id, std::slice::from_ref(object), object.expr.clone());
    let mut answer = |message| protocol::bind(cx, rule, id, &message, args);
    Ok(match name {
        "__class__" => Some(native("type", |cx, args| reported_class(cx, args[0]), [this])),
        "__doc__" => Some(answer(Message::Documentation)?.unwrap_or_else(Expr::nil)),
        "__name__" | "__qualname__" if let Some(name) = answer(Message::Name)? => Some(name),
        "__name__" | "__qualname__" if answer(Message::Convert(Conversion::Base))?.is_some() => {
            answer(Message::Display)?
        }
        "__mro_entries__" if answer(Message::Convert(Conversion::Base))?.is_some() => {
            let function = helper_function(cx, "superclass_for")?;
            Some(method::bind(cx, &function, this))
        }
        _ if answer(Message::Convert(Conversion::Exception))?.is_none() => None,
        "args" => {
            Some(native("args", |cx, args| ops::to_str(cx, args[0]).map(|it| new_tuple(cx, &[it.into()])), [this]))
        }
        "__cause__" => Some(answer(Message::Cause)?.unwrap_or_else(Expr::nil)),
        "__suppress_context__" => Some(Expr::constant(false)),
        "__context__" | "__traceback__" => Some(Expr::nil()),
        "with_traceback" => {
            let function = helper_function(cx, "with_traceback")?;
            Some(method::bind(cx, &function, this))
        }
        _ => None,
    })
}

/// Whether `name` is where Python links an exception to its history, and `object` a foreign one. Libraries set those
/// as an exception passes through them, but its owner keeps its own record.
pub(crate) fn ignores_store(cx: &mut Context, rule: &mut RuleBuilder, object: &Operand, name: &str) -> bool {
    matches!(name, "__traceback__" | "__context__" | "__cause__" | "__suppress_context__")
        && is_foreign(cx, object.value)
        && protocol::accepts(cx, rule, &Message::Convert(Conversion::Exception), std::slice::from_ref(object))
}

/// What ends the message for a missing attribute of `object`, if that is foreign and has one like it.
pub(crate) fn suggestion(cx: &mut Context, object: Value, name: &str) -> String {
    let meant = is_foreign(cx, object).then(|| cx.similar_member(object, name).ok().flatten()).flatten();
    meant.map(|meant| format!(". Did you mean '{meant}'?")).unwrap_or_default()
}

/// The attributes that positional subpatterns stand for, if `subject` is a foreign record: its keys as a mapping.
pub(crate) fn match_args(cx: &mut Context, subject: Value) -> Result<Option<Value>> {
    let Some(fields) = as_dict(cx, subject)? else { return Ok(None) };
    ops::collect_as(cx, crate::objects::tuple::TUPLE.shape(cx), fields.into()).map(|names| Some(names.into()))
}
