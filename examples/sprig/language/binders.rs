//! What Sprig's call sites mean. A binder runs once for each new combination of shapes, and answers with a rule.

use dlr_core::protocol::{self, BinaryOp, Message};
use dlr_core::{Binder, Context, Expr, FaultKind, LanguageId, Name, Operand, Prim, Result, RuleBuilder};

use super::values::World;
use super::{Sprig, operators};

/// Nearly every operation: a message to a value of any language.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Send(Message);

pub fn send(message: Message, args: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::dynamic(Send(message), args)
}

impl Binder for Send {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let (World { id, undefined, .. }, Self(message)) = (World::of(cx), self);
        if matches!(message, Message::GetMember(name) if name == "length")
            && let Some(length) = protocol::bind(cx, rule, id, &Message::Length, args)?
        {
            return Ok(length);
        }
        // Numbers belong to no language, so the running code's gives them their meaning.
        let answer = match rule.require_shape(&args[0]).owner(cx) {
            LanguageId::CORE => protocol::bind_in(cx, rule, id, message, args)?,
            _ => protocol::bind(cx, rule, id, message, args)?,
        };
        // What a refusal means is up to the sender.
        match (answer, message) {
            (Some(target), _) => Ok(target),
            (None, Message::GetMember(_)) => Ok(Expr::constant(undefined)),
            (None, Message::InvokeMember(name, _)) => Err(FaultKind::Member.error(format!("no method '{name}'"))),
            (None, Message::Binary(op @ (BinaryOp::Equal | BinaryOp::NotEqual))) => Ok(operators::identity(*op, args)),
            (None, _) => {
                let name = cx.ask_for_text(Message::TypeName, args[0].value)?.unwrap_or_else(|| "this value".into());
                Err(FaultKind::Type.error(format!("{name} does not support {message:?}")))
            }
        }
    }
}

/// Whether a value is neither false, nil nor undefined.
#[derive(Debug, PartialEq, Eq, Hash)]
struct IsTrue;

pub fn is_true(value: Expr) -> Expr {
    Expr::dynamic(IsTrue, [value])
}

impl Binder for IsTrue {
    fn bind(&self, cx: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let value = &args[0].expr;
        Ok(value.clone().is_truthy().and(!value.clone().same(Expr::constant(World::of(cx).undefined))))
    }
}

/// A list of the arguments. It is a site because only a rule can name a shape.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct NewList;

impl Binder for NewList {
    fn bind(&self, cx: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        Ok(Expr::prim(Prim::NewList(World::of(cx).list), Operand::exprs(args)))
    }
}

/// Reads one of the scope's variables, which the host and every language share.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct GetGlobal(pub Name);

impl Binder for GetGlobal {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, _: &[Operand]) -> Result<Expr> {
        cx.resolve_variable(&self.0)?;
        let variable = cx.variables().lookup(cx, rule, &self.0);
        let variable = variable.ok_or_else(|| FaultKind::Runtime.error(format!("'{}' is not defined", self.0)))?;
        Ok(protocol::adopt::<Sprig>(variable.expr))
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct SetGlobal(pub Name);

impl Binder for SetGlobal {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        Ok(cx.variables().assignment(cx, rule, &self.0, args[0].expr.clone()))
    }
}
