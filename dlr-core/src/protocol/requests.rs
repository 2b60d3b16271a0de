//! Sending messages from a builtin, rather than from a rule.

use super::{Conversion, ExceptionKind, Message, bind};
use crate::{Binder, Context, Expr, LanguageId, List, Name, Operand, Result, RuleBuilder, Text, Value, closest_name};

/// A message from a language. It yields [`Value::MISSING`] if the owner declines.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Ask(LanguageId, Message);

impl Binder for Ask {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        Ok(bind(cx, rule, self.0, &self.1, args)?.unwrap_or_else(Expr::missing))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Accepts(Message);

impl Binder for Accepts {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        Ok(Expr::constant(accepts(cx, rule, &self.0, args)))
    }
}

/// Whether the owner of `args[0]` has an answer to `message`, if only a complaint about the other arguments.
pub fn accepts(cx: &mut Context, rule: &mut RuleBuilder, message: &Message, args: &[Operand]) -> bool {
    !matches!(bind(cx, rule, LanguageId::CORE, message, args), Ok(None))
}

impl Context {
    /// Sends `message` to `args[0]`, and returns the answer with any text made the `caller`'s. `None` is a refusal.
    pub fn ask(&mut self, caller: LanguageId, message: Message, args: &[Value]) -> Result<Option<Value>> {
        self.dispatch(&Ask(caller, message), args).map(Value::present)
    }

    /// As [`accepts`]. It runs no script code.
    pub fn accepts(&mut self, message: Message, args: &[Value]) -> Result<bool> {
        self.dispatch(&Accepts(message), args).map(Value::is_truthy)
    }

    /// The text that `object` answers `message` with, if it does.
    pub fn ask_for_text(&mut self, message: Message, object: Value) -> Result<Option<String>> {
        let text = self.ask(LanguageId::CORE, message, &[object])?.and_then(|text| text.downcast::<Text>(self));
        Ok(text.map(|text| text.to_string_lossy(self).into_owned()))
    }

    /// What kind of exception `value` is, if its owner calls it one. It runs no script code.
    pub fn exception_kind(&mut self, value: Value) -> Result<Option<ExceptionKind>> {
        let kind = self.ask(LanguageId::CORE, Message::Convert(Conversion::Exception), &[value])?;
        Ok(kind.and_then(|kind| kind.downcast::<ExceptionKind>(self)).map(|kind| *kind.get(self)))
    }

    /// The member of `object` that `name` is most likely a misspelling of.
    pub fn similar_member(&mut self, object: Value, name: &str) -> Result<Option<Name>> {
        let members = self.ask(LanguageId::CORE, Message::ListMembers, &[object])?;
        let members = members.and_then(|list| list.downcast::<List>(self)).map_or(&[][..], |list| list.items(self));
        let names = members.iter().filter_map(|member| member.downcast::<Text>(self)?.as_str(self));
        Ok(closest_name(name, names).map(Name::from))
    }
}
