//! What Ruby takes other languages' objects, and the host's, to be.

use dlr_core::library::Storage;
use dlr_core::protocol::{self, CallShape, Conversion, Message};
use dlr_core::{Binder, Native, Node};

use super::{freezing_text, frozen_if_text, is_like};
use crate::model::method::{BoundMethod, Intrinsic};
use crate::model::module::inherits;
use crate::prelude::*;

macro_rules! messages {
    ($($name:literal => $message:expr,)*) => {
        /// The protocol's messages, as methods for `core/interop`.
        pub const INTRINSICS: &[(&str, Intrinsic)] = &[$(($name, |cx, rule, _, args| demand(cx, rule, $name, &$message, args))),*];
    };
}

messages! {
    "__length" => Message::Length,
    "__get" => Message::GetIndex,
    "__set" => Message::SetIndex,
    "__delete" => Message::DeleteIndex,
    "__contains" => Message::Contains,
    "__iterate" => Message::Iterate,
    "__next" => Message::Next,
    "__sequence" => Message::Convert(Conversion::Sequence),
    "__mapping" => Message::Convert(Conversion::Mapping),
    "__members" => Message::ListMembers,
    "__cause" => Message::Cause,
}

pub fn is_foreign(cx: &Context, value: Value) -> bool {
    value.shape() > Shape::FLOAT && value.owner(cx) != state(cx).id && !value.is_integer(cx)
}

pub fn class_of_foreign(cx: &Context, value: Value) -> Builtin {
    if value.is::<Text>(cx) { Builtin::String } else { Builtin::Foreign }
}

pub(super) fn ask(cx: &mut Context, message: Message, args: &[Value]) -> Result<Option<Value>> {
    cx.ask(state(cx).id, message, args)
}

pub(super) fn accepts(cx: &mut Context, rule: &mut RuleBuilder, message: Message, object: &Operand) -> bool {
    protocol::accepts(cx, rule, &message, std::slice::from_ref(object))
}

/// The owner's answer. Text that is a part of the object is frozen, since a change could not reach the original.
pub(super) fn bind(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    message: &Message,
    args: &[Operand],
) -> Result<Option<Expr>> {
    let Some(answer) = protocol::answer_for(cx, rule, state(cx).id, message, args)? else { return Ok(None) };
    let is_part = match message {
        // An owner that reads a member by running code freezes the text itself.
        Message::Access(_) => matches!(answer.node(), Node::Prim(_) | Node::Constant(_)),
        _ => matches!(message, Message::GetIndex | Message::Next),
    };
    Ok(Some(if is_part { Expr::dynamic(FreezeText, [answer]) } else { protocol::adopt::<crate::Ruby>(answer) }))
}

/// Its argument, as a frozen String if that is another language's text.
#[derive(Debug, PartialEq, Eq, Hash)]
struct FreezeText;

impl Binder for FreezeText {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let value = args[0].expr.clone();
        if !protocol::needs_adopting(rule, state(cx).id, &args[0]) {
            return Ok(value);
        }
        Ok(freezing_text(value))
    }
}

fn demand(cx: &mut Context, rule: &mut RuleBuilder, name: &str, message: &Message, args: &[Operand]) -> Result<Expr> {
    let Some(answer) = bind(cx, rule, message, args)? else {
        let what = type_name(cx, args[0].value);
        return match message {
            Message::Cause => Ok(Expr::nil()),
            Message::ListMembers => Ok(Expr::prim(Prim::NewList(Builtin::Array.shape(cx)), [])),
            Message::SetIndex | Message::DeleteIndex => {
                Err(Builtin::FrozenError.error(cx, format!("can't modify frozen {what}")))
            }
            _ => Err(type_error(cx, format!("{what} does not support {}", &name[2..]))),
        };
    };
    let as_array = Native::leaf("as_array", |cx, args| {
        let items = args[0].downcast::<List>(cx).map_or(&[][..], |list| list.items(cx));
        Ok(Array::collect(cx, items.iter().map(|&item| frozen_if_text(cx, item))).into())
    });
    Ok(match message {
        Message::Convert(_) | Message::ListMembers => as_array.call([answer]),
        Message::Next => answer.bind(|item| Expr::if_else(item.clone().is_missing(), args[0].expr.clone(), item)),
        _ => answer,
    })
}

/// Array or Hash, if `object` is another language's own kind of that.
pub(super) fn dialect(cx: &mut Context, rule: &mut RuleBuilder, object: &Operand) -> Option<Builtin> {
    match object.value.storage(cx)? {
        Storage::List => accepts(cx, rule, Message::Length, object).then_some(Builtin::Array),
        Storage::Table => accepts(cx, rule, Message::Convert(Conversion::Mapping), object).then_some(Builtin::Hash),
    }
}

/// Whether `object`, which does not inherit from `module`, counts as one of its instances.
pub fn instance_test(cx: &mut Context, rule: &mut RuleBuilder, object: &Operand, module: Gc<Module>) -> Expr {
    let builtin = module.get(cx).builtin;
    let passes = match builtin {
        _ if !is_foreign(cx, object.value) => false,
        Some(Builtin::Enumerable) => accepts(cx, rule, Message::Iterate, object),
        Some(wanted @ (Builtin::Array | Builtin::Hash)) => dialect(cx, rule, object) == Some(wanted),
        _ if inherits(cx, module, Builtin::Exception.module(cx))
            && accepts(cx, rule, Message::Convert(Conversion::Exception), object) =>
        {
            let is_like = Native::new("is_like", |cx, args| {
                let class = crate::support::definitions::as_module(cx, args[1])?;
                is_like(cx, args[0], class).map(Value::bool)
            });
            return is_like.call([object.expr.clone(), Expr::constant(module)]);
        }
        _ => false,
    };
    Expr::constant(passes)
}

/// The Ruby class to inherit from in place of the foreign `class`, if its owner lets it be subclassed.
pub fn superclass_for(cx: &mut Context, class: Value) -> Result<Option<Gc<Module>>> {
    if ask(cx, Message::Convert(Conversion::Base), &[class])? != Some(class) {
        return Ok(None);
    }
    Ok(send(cx, Builtin::DLR.module(cx).into(), "__superclass_for", &[class])?.downcast(cx))
}

/// Whether a bare name for `value` calls it.
pub fn is_function(cx: &mut Context, rule: &mut RuleBuilder, value: &Operand) -> Result<bool> {
    rule.require_shape(value);
    if !is_foreign(cx, value.value) || value.value.is::<Text>(cx) {
        return Ok(value.value.is::<BoundMethod>(cx));
    }
    let mut takes = |message| accepts(cx, rule, message, value);
    Ok(takes(Message::Invoke(CallShape::default())) && !takes(Message::CreateInstance(CallShape::default())))
}

pub fn type_name(cx: &mut Context, object: Value) -> String {
    cx.ask_for_text(Message::TypeName, object).ok().flatten().unwrap_or_else(|| "DLR::Object".into())
}
