//! The binders by which the host sends the protocol's messages.

use std::fmt::Display;

use dlr_core::protocol::{self, CallShape, Conversion, Message};
use dlr_core::{
    Binder, Context, Error, Expr, FaultKind, Gc, LanguageId, List, Name, Operand, Result, RuleBuilder, Text, Value,
};

use crate::runtime::script_languages;

/// A message. Calls without keywords have a form of their own, which is cheaper to make and to hash.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Request {
    Call(Callee, usize),
    Message(Message),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Callee {
    Receiver,
    Member(Name),
    Constructor,
}

impl Callee {
    /// A call of `count` arguments, which are all positional unless they have a `shape`.
    pub fn request(self, count: usize, shape: Option<CallShape>) -> Request {
        match shape {
            Some(shape) => Request::Message(self.message(shape)),
            None => Request::Call(self, count),
        }
    }

    fn message(self, call: CallShape) -> Message {
        match self {
            Self::Receiver => Message::Invoke(call),
            Self::Member(name) => Message::InvokeMember(name, call),
            Self::Constructor => Message::CreateInstance(call),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HostBinder {
    pub request: Request,
    /// Answers for values that belong to no language. Without it, the first language that will do so does.
    pub language: Option<LanguageId>,
    /// Whether a message that is declined yields [`Value::MISSING`], rather than an error.
    pub is_optional: bool,
}

impl HostBinder {
    pub fn new(request: Request) -> Self {
        Self { request, language: None, is_optional: false }
    }
}

impl Binder for HostBinder {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let message = match &self.request {
            Request::Call(callee, count) => callee.clone().message(CallShape::positional(*count)),
            Request::Message(message) => message.clone(),
        };
        let owner = rule.require_shape(&args[0]).owner(cx);
        let mut candidates = vec![owner];
        if owner == LanguageId::CORE {
            candidates.extend(script_languages(cx.runtime()).filter(|&id| self.language.is_none_or(|only| only == id)));
        }
        for language in candidates {
            if let Some(target) = protocol::bind_in(cx, rule, language, &message, args)? {
                return Ok(target);
            }
        }
        if self.is_optional { Ok(Expr::missing()) } else { Err(refusal(cx, args[0].value, &message)) }
    }
}

fn refusal(cx: &mut Context, receiver: Value, message: &Message) -> Error {
    use Message::*;
    let type_name = type_name(cx, receiver);
    let complaint = match message {
        GetMember(name) | Access(name) | InvokeMember(name, _) | DeleteMember(name) => {
            let advice = suggestion(cx.similar_member(receiver, name).ok().flatten());
            return FaultKind::Member.error(format!("{type_name} has no member '{name}'{advice}"));
        }
        SetMember(name) => return FaultKind::Member.error(format!("cannot set the member '{name}' of {type_name}")),
        Invoke(_) => "cannot be called".into(),
        CreateInstance(_) | IsInstance => "is not a class".into(),
        GetIndex | SetIndex | DeleteIndex => "does not support that use of an index".into(),
        Iterate | Next | Contains => "is not iterable".into(),
        Length => "has no length".into(),
        Unary(operator) => format!("does not support the operator {operator:?}"),
        Binary(operator) => format!("does not support the operator {operator:?} with that operand"),
        other => format!("does not answer {other:?}"),
    };
    FaultKind::Type.error(format!("{type_name} {complaint}"))
}

/// The end of a message about an unknown name.
pub(crate) fn suggestion(closest: Option<impl Display>) -> String {
    closest.map_or_else(String::new, |closest| format!(". Did you mean '{closest}'?"))
}

/// Sends `message` to `args[0]`. It is an error if that declines.
#[inline]
pub(crate) fn send(cx: &mut Context, message: Message, args: &[Value]) -> Result<Value> {
    cx.dispatch(&HostBinder::new(Request::Message(message)), args)
}

/// As [`Context::ask`], except that a language answers for a number or for text of the host's, which have no owner.
#[inline]
pub(crate) fn ask_any(cx: &mut Context, message: Message, args: &[Value]) -> Result<Option<Value>> {
    let binder = HostBinder { request: Request::Message(message), language: None, is_optional: true };
    Ok(cx.dispatch(&binder, args)?.present())
}

/// The elements of `value`, or its keys and values in turn, if it is that kind of collection.
pub(crate) fn contents(cx: &mut Context, value: Value, kind: Conversion) -> Result<Option<Gc<List>>> {
    if !value.is_object() || value.is::<Text>(cx) {
        return Ok(None);
    }
    Ok(ask_any(cx, Message::Convert(kind), &[value])?.and_then(|list| list.downcast(cx)))
}

/// As [`Context::ask_for_text`], with the same difference.
pub(crate) fn ask_any_for_text(cx: &mut Context, message: Message, value: Value) -> Result<Option<String>> {
    let text = ask_any(cx, message, &[value])?.and_then(|text| text.downcast::<Text>(cx));
    Ok(text.map(|text| text.to_string_lossy(cx).into_owned()))
}

/// The name of the type of `value`, for an error message.
pub(crate) fn type_name(cx: &mut Context, value: Value) -> String {
    let plain = match value {
        Value::NIL => "nil",
        Value::TRUE | Value::FALSE => "a boolean",
        _ if value.is_integer(cx) => "an integer",
        _ if value.as_float().is_some() => "a float",
        _ => {
            return ask_any_for_text(cx, Message::TypeName, value).ok().flatten().unwrap_or_else(|| "an object".into());
        }
    };
    plain.into()
}
