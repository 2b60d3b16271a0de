//! What Python's objects do with the protocol's messages. Each declines where Python would raise for want of a method.

use dlr_core::protocol::{CallShape, Conversion, Message};
use dlr_core::{Binder, Closure};

use super::exceptions;
use super::foreign::helper;
use crate::Operator;
use crate::binders::{self, Found, bind_call, block_as_positional, call_found, find_attribute, native, site, special};
use crate::objects::builtin::Builtin;
use crate::objects::dict::{self, DICT};
use crate::objects::exception::Exception;
use crate::objects::list::LIST;
use crate::objects::method::Method;
use crate::objects::module::Module;
use crate::objects::str::SYMBOL;
use crate::objects::tuple::TUPLE;
use crate::prelude::*;

/// Where an instance of a subclass of a host class keeps the host's object.
const BASE: &str = "_dlr_base";

pub(crate) fn answer(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    message: &Message,
    args: &[Operand],
) -> Result<Option<Expr>> {
    let receiver = &args[0];
    if crate::objects::class::is_foreign(cx, receiver.value) {
        return Ok(None);
    }
    let class = class_of(cx, receiver.value);
    let mut has = |name| class.lookup(cx, rule, name).is_some_and(|method| !method.value.is_nil());
    let applies = match message {
        Message::GetIndex => has("__getitem__"),
        Message::SetIndex => has("__setitem__"),
        Message::DeleteIndex => has("__delitem__"),
        Message::Invoke(_) => has("__call__"),
        Message::CreateInstance(_) | Message::IsInstance => has("__instancecheck__"),
        Message::Iterate => has("__iter__") || has("__getitem__"),
        Message::Contains => has("__contains__") || has("__iter__") || has("__getitem__"),
        Message::Next => has("__next__"),
        Message::Hash => has("__hash__"),
        Message::Convert(Conversion::Integer) => has("__index__"),
        Message::Convert(Conversion::Float) => has("__float__") || has("__index__"),
        Message::Convert(Conversion::Sequence) => has("__iter__") && !has("keys") && !receiver.value.is::<Text>(cx),
        Message::Convert(Conversion::Mapping) => has("keys") && has("__getitem__"),
        Message::Convert(Conversion::Text) => receiver.value.is::<Text>(cx),
        Message::SetMember(name) | Message::DeleteMember(name) => has(name) || class.get(cx).has_dict,
        Message::Convert(Conversion::Time) => has("timestamp") && has("microsecond"),
        Message::HasDefault => has("__missing__"),
        Message::Signatures | Message::Name => has("__call__"),
        Message::Cause | Message::Advice => receiver.value.is::<Exception>(cx),
        _ => true,
    };
    if !applies {
        return Ok(None);
    }
    let through =
        |name, function: fn(&mut Context, &[Value]) -> Result<Value>| native(name, function, Operand::exprs(args));
    Ok(Some(match message {
        Message::GetMember(name) => {
            return Ok(find_attribute(cx, rule, receiver, name)?.map(|found| found.into_expr(cx)));
        }
        Message::SetMember(name) => binders::SetAttr(name.clone()).bind(cx, rule, args)?,
        Message::DeleteMember(name) => binders::DelAttr(name.clone()).bind(cx, rule, args)?,
        Message::Access(name) => return access(cx, rule, receiver, name),
        Message::GetIndex => binders::GetItem.bind(cx, rule, args)?,
        Message::SetIndex => binders::SetItem.bind(cx, rule, args)?,
        Message::DeleteIndex => binders::DelItem.bind(cx, rule, args)?,
        Message::Contains => binders::Contains.bind(cx, rule, args)?,
        Message::Invoke(call) | Message::CreateInstance(call) => {
            let (call, args) = block_as_positional(call, &args[1..]);
            bind_call(cx, rule, receiver, &call, &args)?
        }
        Message::InvokeMember(name, call) => {
            let Some(found) = find_attribute(cx, rule, receiver, name)? else { return Ok(None) };
            let (call, args) = block_as_positional(call, &args[1..]);
            call_found(cx, rule, found, &call, &args)?
        }
        Message::Convert(Conversion::Bool) => binders::Truth.bind(cx, rule, args)?,
        Message::Convert(Conversion::Integer) => through("index", |cx, args| ops::index(cx, args[0])),
        Message::Convert(Conversion::Float) => {
            through("float", |cx, args| ops::to_float(cx, args[0]).map(|it| cx.float(it)))
        }
        Message::Convert(Conversion::Sequence) => {
            through("list", |cx, args| ops::collect_as(cx, Shape::LIST, args[0]).map(Value::from))
        }
        Message::Convert(Conversion::Mapping) => through("pairs", pairs),
        Message::Convert(Conversion::Text) => receiver.expr.clone(),
        Message::Unary(op) => {
            let method = ["__neg__", "__pos__", "__invert__", "__abs__"][*op as usize];
            return special(cx, rule, method, args);
        }
        Message::Binary(op) => match (op.comparison(), Operator::ALL.iter().find(|it| it.shared() == Some(*op))) {
            (Some(comparison), _) => binders::Compare { comparison, is_condition: false }.answer(cx, rule, args)?,
            (_, Some(&op)) if class.lookup(cx, rule, op.methods()[0]).is_some() => {
                binders::Binary(op).bind(cx, rule, args)?
            }
            _ => return Ok(None),
        },
        Message::Reflected(op) => {
            let Some(op) = Operator::ALL.iter().find(|it| it.shared() == Some(*op)) else { return Ok(None) };
            return Ok(
                special(cx, rule, op.methods()[1], args)?.map(|result| native("implemented", implemented, [result]))
            );
        }
        Message::Iterate => binders::Iter.bind(cx, rule, args)?,
        Message::Next => binders::Next.bind(cx, rule, args)?,
        Message::Length => return crate::builtins::bind_length(cx, rule, args),
        Message::Hash => through("hash", |cx, args| ops::hash(cx, args[0]).map(|hash| Value::int(hash << 1 >> 1))),
        Message::Display => through("str", |cx, args| ops::to_str(cx, args[0]).map(Value::from)),
        Message::Inspect => through("repr", |cx, args| ops::repr(cx, args[0]).map(Value::from)),
        Message::TypeName => through("type_name", |cx, args| Ok(new_str(cx, &type_name(cx, args[0])))),
        Message::ListMembers => through("dir", |cx, args| {
            let names = ops::call_special(cx, "__dir__", args)?.unwrap_or_default();
            ops::collect_as(cx, Shape::LIST, names).map(Value::from)
        }),
        Message::IsInstance => {
            through("isinstance", |cx, args| ops::is_instance(cx, args[1], args[0]).map(Value::bool))
        }
        Message::Convert(Conversion::Base) => return Ok(rule.property(cx, receiver, BASE).map(|base| base.expr)),
        Message::Convert(Conversion::Time) => through("nanoseconds", |cx, args| helper(cx, "nanoseconds", args)),
        Message::Convert(Conversion::Exception) => return Ok(exceptions::kind(cx, rule, class)),
        Message::Name => through("name", |cx, args| text_attribute(cx, args[0], "__name__")),
        Message::Documentation => through("documentation", |cx, args| text_attribute(cx, args[0], "__doc__")),
        Message::Signatures => through("signatures", |cx, args| helper(cx, "signatures", args)),
        Message::Overrides(name) => return Ok(overrides(cx, rule, receiver, name).then(|| Expr::constant(true))),
        Message::HasDefault => Expr::constant(true),
        Message::Cause => through("cause", exceptions::cause),
        Message::Advice => through("advice", exceptions::advice),
    }))
}

fn text_attribute(cx: &mut Context, object: Value, name: &str) -> Result<Value> {
    Ok(ops::try_get_attr(cx, object, name)?.filter(|text| text.is::<Text>(cx)).unwrap_or_default())
}

fn implemented(cx: &mut Context, args: &[Value]) -> Result<Value> {
    if args[0] == not_implemented(cx) { Err(type_error("unsupported operand types")) } else { Ok(args[0]) }
}

/// Whether a collection has a member `name` that it does not get from `list`, `tuple` or `dict`.
fn overrides(cx: &mut Context, rule: &mut RuleBuilder, collection: &Operand, name: &str) -> bool {
    let own = class_of(cx, collection.value).lookup(cx, rule, name).map(|member| rule.require_same(&member));
    let is_inherited = [&LIST, &TUPLE, &DICT].iter().any(|base| base.class(cx).find(cx, name) == own);
    collection.value.shape().has_property(cx, name) || own.is_some() && !is_inherited
}

/// Calls a method or a function of a module or a class, and reads anything else.
fn access(cx: &mut Context, rule: &mut RuleBuilder, receiver: &Operand, name: &Name) -> Result<Option<Expr>> {
    let Some(found) = find_attribute(cx, rule, receiver, name)? else { return Ok(None) };
    let holds_functions = receiver.value.is::<Module>(cx) || receiver.value.is::<Type>(cx);
    match found {
        // That is a member of the class's instances, and would hide the caller's own meaning for the class.
        Found::Value(ref value) if receiver.value.is::<Type>(cx) && is_data_descriptor(cx, rule, value) => Ok(None),
        Found::Value(ref value)
            if holds_functions
                && [Shape::holds::<Closure>, Shape::holds::<Builtin>]
                    .iter()
                    .any(|holds| holds(rule.require_shape(value), cx)) =>
        {
            call_found(cx, rule, found, &CallShape::default(), &[]).map(Some)
        }
        Found::Method { .. } => call_found(cx, rule, found, &CallShape::default(), &[]).map(Some),
        Found::Value(value) => Ok(Some(value.expr)),
        Found::Computed(value) => Ok(Some(value.bind(|value| {
            let is_method = native("is_method", |cx, args| Ok(args[0].is::<Method>(cx).into()), [value.clone()]);
            Expr::if_else(
                is_method,
                site(binders::Call(CallShape::default()), [value.clone()]),
                native("as_part", as_part, [value]),
            )
        }))),
    }
}

fn is_data_descriptor(cx: &mut Context, rule: &mut RuleBuilder, value: &Operand) -> bool {
    binders::require_class(cx, rule, value).lookup(cx, rule, "__set__").is_some()
}

/// Marks text as read from a member, so that a language whose texts can change does not let this one.
fn as_part(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let is_plain = |text: &Gc<Text>| !class_of(cx, text.value()).is_exactly(cx, &SYMBOL);
    let frozen = |text: Gc<Text>| Text::new(cx, Shape::TEXT.frozen(cx), text.encoding(cx), text.bytes(cx)).into();
    Ok(args[0].downcast(cx).filter(is_plain).map_or(args[0], frozen))
}

fn pairs(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let pairs = List::new(cx, Shape::LIST, &[]);
    dict::for_each_item(cx, args[0], |cx, key, value| {
        pairs.splice(cx, pairs.len(cx)..pairs.len(cx), &[key, value]);
        Ok(())
    })?;
    Ok(pairs.into())
}
