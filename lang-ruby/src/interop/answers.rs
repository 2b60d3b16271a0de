//! How Ruby's objects answer the protocol's messages.

use dlr_core::Native;
use dlr_core::protocol::{self, CallShape, Conversion, Message};

use super::receiver::{Receiver, helper_call};
use super::{BINARY_OPERATORS, UNARY_OPERATORS, exceptions, is_foreign};
use crate::builtins::exception::Exception;
use crate::model::method::BoundMethod;
use crate::model::module::class_name;
use crate::prelude::*;

/// Where an instance of a subclass of a host class keeps the host's object.
const BASE: &str = "@__base";

pub fn answer(cx: &mut Context, rule: &mut RuleBuilder, message: &Message, args: &[Operand]) -> Result<Option<Expr>> {
    if is_foreign(cx, args[0].value) {
        return Ok(None);
    }
    if let Some(own) = (Receiver { cx, rule, args }).answer(message)? {
        return Ok(Some(own));
    }
    let Some(base) = rule.property(cx, &args[0], BASE) else { return Ok(None) };
    if *message == Message::Convert(Conversion::Base) {
        return Ok(Some(base.expr));
    }
    protocol::bind(cx, rule, state(cx).id, message, &[&[base], &args[1..]].concat())
}

/// Requires a library for another language.
pub fn import_module(cx: &mut Context, name: &str) -> Result<Value> {
    State::install(cx);
    send(cx, Builtin::DLR.module(cx).into(), "__library", &[string(cx, name).into()])
}

impl Receiver<'_> {
    fn answer(&mut self, message: &Message) -> Result<Option<Expr>> {
        let (value, this) = (self.args[0].value, self.args[0].expr.clone());
        let is_class = value.downcast::<Module>(self.cx).is_some_and(|module| module.get(self.cx).is_class);
        let is_exception = value.is::<Exception>(self.cx);
        match message {
            Message::GetMember(name) => self.member(name),
            Message::SetMember(name) => self.invoke(&format!("{name}="), &CallShape::positional(1)),
            Message::Access(name) => self.invoke(name, &CallShape::default()),
            Message::InvokeMember(name, shape) => self.invoke(name, shape),
            Message::Invoke(shape) | Message::CreateInstance(shape) if is_class => self.call("new", shape),
            Message::Invoke(shape) => self.call("call", shape),
            Message::Convert(conversion) => self.convert(*conversion),
            Message::Unary(op) => self.first_of(&names_of(UNARY_OPERATORS, op)),
            Message::Binary(op) => self.first_of(&names_of(BINARY_OPERATORS, op)),
            Message::Reflected(op) if self.has("coerce")? && self.has_number_argument() => {
                let operator = Expr::constant(symbol(self.cx, names_of(BINARY_OPERATORS, op)[0]));
                Ok(Some(helper_call(self.cx, "__coerced", Operand::exprs(self.args).chain([operator]))))
            }
            Message::Hash => Ok(Some(Native::new("hash", hash).call([this]))),
            Message::Display => Ok(Some(Native::new("display", display).call([this]))),
            Message::Inspect => self.first_of(&["inspect"]),
            Message::TypeName => Ok(Some(Native::leaf("type_name", type_name).call([this]))),
            Message::Name if value.is::<Module>(self.cx) || value.is::<BoundMethod>(self.cx) => {
                self.first_of(&["name"])
            }
            Message::ListMembers => self.list_from("__member_names"),
            Message::IsInstance if value.is::<Module>(self.cx) => Ok(self.first_of(&["==="])?.map(Expr::is_truthy)),
            Message::Signatures if self.has("parameters")? => self.list_from("__signatures"),
            Message::Overrides(name) => Ok(self.overrides(name)?.then(|| Expr::constant(true))),
            Message::Cause if is_exception => self.first_of(&["cause"]),
            Message::Advice if is_exception => Ok(Some(Native::new("advice", exceptions::advice).call([this]))),
            _ if Hash::of(self.cx, value).is_some() => self.as_hash(message),
            // An Integer's `[]` and `size` are about its bits.
            _ if value.is_object() && !value.is_integer(self.cx) => self.as_collection(message),
            _ => Ok(None),
        }
    }

    fn as_hash(&mut self, message: &Message) -> Result<Option<Expr>> {
        match message {
            Message::GetIndex => self.helper("__get_key"),
            Message::SetIndex => self.helper("__set_key"),
            Message::DeleteIndex => self.helper("__delete_key"),
            Message::Contains => self.helper("__has_key"),
            Message::HasDefault => self.helper("__has_default"),
            Message::Iterate => self.helper("__key_cursor"),
            Message::Length => self.first_of(&["size"]),
            _ => Ok(None),
        }
    }

    fn as_collection(&mut self, message: &Message) -> Result<Option<Expr>> {
        let this = self.args[0].expr.clone();
        let ending_at_self =
            |step: Expr| step.bind(|item| Expr::if_else(item.clone().same(this), Expr::missing(), item));
        let is_enumerator = self.is_a(Builtin::Enumerator);
        match message {
            Message::GetIndex => self.first_of(&["[]"]),
            Message::SetIndex => self.first_of(&["[]="]),
            Message::DeleteIndex => self.first_of(&["delete_at", "delete"]),
            Message::Contains => Ok(self.first_of(&["include?"])?.map(Expr::is_truthy)),
            // An enumerator's size may be unknown or infinite.
            Message::Length if !is_enumerator => self.first_of(&["length", "size"]),
            Message::Iterate if is_enumerator || self.is_a(Builtin::Cursor) => Ok(Some(self.args[0].expr.clone())),
            Message::Iterate if self.is_plain_array()? => self.helper("__index_cursor"),
            Message::Iterate if self.has("each")? => self.helper("__enumerator"),
            Message::Next if is_enumerator => Ok(self.helper("__advance")?.map(ending_at_self)),
            Message::Next => Ok(self.first_of(&["__step"])?.map(ending_at_self)),
            _ => Ok(None),
        }
    }

    fn convert(&mut self, conversion: Conversion) -> Result<Option<Expr>> {
        let (value, this) = (self.args[0].value, self.args[0].expr.clone());
        let is_hash = Hash::of(self.cx, value).is_some();
        match conversion {
            Conversion::Bool => Ok(Some(this.is_truthy())),
            Conversion::Integer if !self.is_a(Builtin::Numeric) || value.is_integer(self.cx) => {
                self.first_of(&["to_int"])
            }
            Conversion::Float if self.is_a(Builtin::Numeric) => self.first_of(&["to_f"]),
            Conversion::Text if value.is::<Text>(self.cx) => Ok(Some(this)),
            Conversion::Text => self.first_of(&["to_str"]),
            Conversion::Sequence if is_hash => Ok(self.first_of(&["keys"])?.map(as_plain_list)),
            Conversion::Sequence if self.is_plain_array()? => Ok(Some(as_plain_list(this))),
            Conversion::Sequence if self.has("each")? => self.list_from("__elements"),
            Conversion::Mapping
                if is_hash || self.has("to_hash")? || self.is_a(Builtin::Struct) || self.is_a(Builtin::Data) =>
            {
                self.list_from("__keys_and_values")
            }
            Conversion::Time if self.is_a(Builtin::Time) => self.helper("__nanoseconds"),
            Conversion::Exception => Ok(exceptions::kind(self)),
            _ => Ok(None),
        }
    }

    fn is_plain_array(&mut self) -> Result<bool> {
        Ok(Array::of(self.cx, self.args[0].value).is_some() && !self.overrides("each")?)
    }

    fn has_number_argument(&mut self) -> bool {
        matches!(self.rule.require_shape(&self.args[1]), Shape::INT | Shape::FLOAT)
            || self.args[1].value.is_integer(self.cx)
    }

    fn list_from(&mut self, helper: &str) -> Result<Option<Expr>> {
        Ok(self.helper(helper)?.map(as_plain_list))
    }
}

fn names_of<T: PartialEq>(operators: &[(&'static str, T)], op: &T) -> Vec<&'static str> {
    operators.iter().filter(|(_, known)| known == op).map(|(name, _)| *name).collect()
}

fn hash(cx: &mut Context, args: &[Value]) -> Result<Value> {
    dlr_core::library::Keys::hash(&crate::builtins::hash::RubyKeys, cx, args[0]).map(|hash| Value::int(hash << 1 >> 1))
}

fn display(cx: &mut Context, args: &[Value]) -> Result<Value> {
    to_s(cx, args[0]).map(Into::into)
}

fn type_name(cx: &Context, args: &[Value]) -> Result<Value> {
    Ok(string(cx, class_name(cx, args[0])).into())
}

fn as_plain_list(array: Expr) -> Expr {
    let copy = Native::leaf("plain_list", |cx, args| {
        let array = Array::of(cx, args[0]).ok_or_else(|| type_error(cx, "the elements are not an Array"))?;
        Ok(List::new(cx, Shape::LIST, array.items(cx)).into())
    });
    copy.call([array])
}
