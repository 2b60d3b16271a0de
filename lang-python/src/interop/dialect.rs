//! Foreign lists and mappings get the methods of `list` and `dict`. Those are written in Python, in the library's
//! `_dialect`, over the natives here, which send the owner's messages as they are.

use dlr_core::library::Storage;
use dlr_core::protocol::{self, CallShape, Message};

use super::foreign::{Answers, ask, dialect, snapshot as copy_of};
use crate::import;
use crate::prelude::*;
use crate::state::state;

/// The function that serves as the method `name` of `receiver`, whose shape has been required, if there is one.
pub(crate) fn dialect_method(cx: &mut Context, receiver: &Operand, name: &str) -> Result<Option<Operand>> {
    let Some(class) = dialect(cx, receiver.value) else { return Ok(None) };
    let module = import::import(cx, "_dialect")?;
    let methods: Gc<Type> =
        ops::get_attr(cx, module, &format!("{}_methods", class.name)).and_then(|it| FromValue::from_value(cx, it))?;
    Ok(methods
        .get(cx)
        .dict
        .value_of(cx, name)
        .filter(|method| method.is::<dlr_core::Closure>(cx))
        .map(Operand::constant))
}

fn send(cx: &mut Context, message: Message, args: &[Value]) -> Result<Value> {
    ask(cx, message, args)?.ok_or_else(|| read_only(cx, args[0]))
}

fn read_only(cx: &mut Context, collection: Value) -> Error {
    type_error(format!("'{}' object cannot be changed", ops::describe_type(cx, collection)))
}

#[natives]
pub mod functions {
    fn inline_get(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        protocol::bind(cx, rule, state(cx).id, &Message::GetIndex, args)
    }

    #[native(inline = inline_get)]
    fn get_index(cx: &mut Context, collection: Value, index: Value) -> Result<Value> {
        send(cx, Message::GetIndex, &[collection, index])
    }

    #[native]
    fn set_index(cx: &mut Context, collection: Value, index: Value, value: Value) -> Result<()> {
        send(cx, Message::SetIndex, &[collection, index, value]).map(drop)
    }

    #[native]
    fn delete_index(cx: &mut Context, collection: Value, index: Value) -> Result<()> {
        send(cx, Message::DeleteIndex, &[collection, index]).map(drop)
    }

    /// A list or a dict with the same contents.
    #[native]
    fn snapshot(cx: &mut Context, collection: Value) -> Result<Value> {
        copy_of(cx, collection)
    }

    /// Replaces the elements from `start` on.
    #[native]
    fn replace_tail(cx: &mut Context, list: Value, start: usize, items: Gc<List>) -> Result<()> {
        let Some(own) = list.downcast::<List>(cx) else {
            let message = Message::InvokeMember(Storage::REPLACE_TAIL.into(), CallShape::positional(2));
            return send(cx, message, &[list, Value::int(start as i64), items.into()]).map(drop);
        };
        if list.shape().is_frozen(cx)
            || cx.dispatch(&Answers(Message::SetIndex), &[list, Value::int(0), Value::NIL])? == Value::FALSE
        {
            return Err(read_only(cx, list));
        }
        let items = items.items(cx).iter().map(|&item| cx.adopt(list.owner(cx), item)).collect::<Result<Vec<_>>>()?;
        own.splice(cx, start.min(own.len(cx))..own.len(cx), &items);
        Ok(())
    }
}
