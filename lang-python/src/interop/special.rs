//! Special methods of foreign objects, as the messages that mean the same.

use dlr_core::library::Storage;
use dlr_core::protocol::{self, BinaryOp, CallShape, Conversion, Message, UnaryOp};
use dlr_core::rules;

use super::dialect_method;
use super::foreign::helper_function;
use crate::Operator;
use crate::binders::bind_call;
use crate::objects::class::is_foreign;
use crate::prelude::*;
use crate::state::state;

pub(super) fn message_for(name: &str) -> Option<Message> {
    Some(match name {
        "__getitem__" => Message::GetIndex,
        "__setitem__" => Message::SetIndex,
        "__delitem__" => Message::DeleteIndex,
        "__contains__" => Message::Contains,
        "__len__" => Message::Length,
        "__iter__" => Message::Iterate,
        "__next__" => Message::Next,
        "__call__" => Message::Invoke(CallShape::default()),
        "__hash__" => Message::Hash,
        "__str__" => Message::Display,
        "__repr__" => Message::Inspect,
        "__index__" | "__int__" => Message::Convert(Conversion::Integer),
        "__float__" => Message::Convert(Conversion::Float),
        "__neg__" => Message::Unary(UnaryOp::Negate),
        "__pos__" => Message::Unary(UnaryOp::Plus),
        "__invert__" => Message::Unary(UnaryOp::Invert),
        "__abs__" => Message::Unary(UnaryOp::Absolute),
        "__instancecheck__" => Message::IsInstance,
        "__dir__" => Message::ListMembers,
        "__eq__" => Message::Binary(BinaryOp::Equal),
        "__ne__" => Message::Binary(BinaryOp::NotEqual),
        "__lt__" => Message::Binary(BinaryOp::Less),
        "__le__" => Message::Binary(BinaryOp::LessOrEqual),
        "__gt__" => Message::Binary(BinaryOp::Greater),
        "__ge__" => Message::Binary(BinaryOp::GreaterOrEqual),
        _ => Message::Binary(Operator::ALL.iter().find(|op| op.methods()[0] == name)?.shared()?),
    })
}

/// A call of the special method `name` of `args[0]`, if that is foreign and has one. Its shape has been required.
pub(crate) fn bind_special(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    name: &str,
    args: &[Operand],
) -> Result<Option<Expr>> {
    if !is_foreign(cx, args[0].value) {
        return Ok(None);
    }
    if name == "__getitem__"
        && let Some(element) = element(cx, rule, args)?
    {
        return Ok(Some(element));
    }
    let method = match name {
        "__subclasscheck__" => Some(helper_function(cx, "is_subclass")?),
        "__format__" => Some(helper_function(cx, "format_as_text")?),
        _ => dialect_method(cx, rule, &args[0], name)?,
    };
    match (method, message_for(name)) {
        (Some(method), _) => bind_call(cx, rule, &method, &CallShape::positional(args.len()), args).map(Some),
        // These two have binders of their own, which know their arguments and their ends.
        (None, None | Some(Message::Invoke(_) | Message::Next)) => Ok(None),
        (None, Some(message)) if message.operand_count() != args.len() => Ok(None),
        (None, Some(message)) => protocol::bind(cx, rule, state(cx).id, &message, args),
    }
}

/// The element of a foreign list at an index that is in range, which means the same in every language.
fn element(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    let (id, [list, index]) = (state(cx).id, args) else { return Ok(None) };
    if list.value.storage(cx) != Some(Storage::List) || rule.require_shape(index) != Shape::INT {
        return Ok(None);
    }
    if let Some(own) = list.value.downcast::<List>(cx) {
        let length = Operand { expr: list.expr.clone().load(List::LENGTH), value: cx.integer(own.len(cx)) };
        let is_in_range = rules::index(rule, index, &length).is_some();
        return if is_in_range { protocol::bind(cx, rule, id, &Message::GetIndex, args) } else { Ok(None) };
    }
    // A view checks its own bounds, with an error of the right kind.
    protocol::bind(cx, rule, id, &Message::GetIndex, args)
}

/// What a foreign right operand makes of `op`, once the left one has declined it.
pub(crate) fn bind_reflected(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    op: BinaryOp,
    args: &[Operand],
) -> Result<Option<Expr>> {
    let message = match op {
        _ if !is_foreign(cx, args[1].value) => return Ok(None),
        BinaryOp::Equal | BinaryOp::NotEqual => Message::Binary(op),
        BinaryOp::Less => Message::Binary(BinaryOp::Greater),
        BinaryOp::LessOrEqual => Message::Binary(BinaryOp::GreaterOrEqual),
        BinaryOp::Greater => Message::Binary(BinaryOp::Less),
        BinaryOp::GreaterOrEqual => Message::Binary(BinaryOp::LessOrEqual),
        _ => Message::Reflected(op),
    };
    protocol::bind(cx, rule, state(cx).id, &message, &[args[1].clone(), args[0].clone()])
}
