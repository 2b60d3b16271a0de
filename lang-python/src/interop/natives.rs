//! `_messages`: the protocol's messages as they are, for the library's `_dialect` and `_interop`.

use dlr_core::protocol::{self, Message};
use smallvec::SmallVec;

use super::special::message_for;
use super::{ask, snapshot as copy_of};
use crate::prelude::*;
use crate::state::state;

fn change(cx: &mut Context, message: Message, args: &[Value]) -> Result<()> {
    ask(cx, message, args)?.map(drop).ok_or_else(|| read_only(cx, args[0]))
}

fn read_only(cx: &mut Context, collection: Value) -> Error {
    type_error(format!("'{}' object cannot be changed", ops::describe_type(cx, collection)))
}

#[natives]
pub mod functions {
    fn inline_get(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        protocol::bind(cx, rule, state(cx).id, &Message::GetIndex, args)
    }

    fn inline_set(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        protocol::bind(cx, rule, state(cx).id, &Message::SetIndex, args)
    }

    #[native(inline = inline_get)]
    fn get_index(cx: &mut Context, collection: Value, index: Value) -> Result<Value> {
        ask(cx, Message::GetIndex, &[collection, index])?.ok_or_else(|| type_error("the collection has no index"))
    }

    #[native(inline = inline_set)]
    fn set_index(cx: &mut Context, collection: Value, index: Value, value: Value) -> Result<()> {
        change(cx, Message::SetIndex, &[collection, index, value])
    }

    #[native]
    fn delete_index(cx: &mut Context, collection: Value, index: Value) -> Result<()> {
        change(cx, Message::DeleteIndex, &[collection, index])
    }

    #[native]
    fn has_default(cx: &mut Context, mapping: Value) -> Result<bool> {
        Ok(ask(cx, Message::HasDefault, &[mapping])?.is_some_and(Value::is_truthy))
    }

    /// A list or a dict with the same contents.
    #[native]
    fn snapshot(cx: &mut Context, collection: Value) -> Result<Value> {
        copy_of(cx, collection)
    }

    #[native]
    fn can_change(cx: &mut Context, list: Value) -> Result<bool> {
        cx.can_change_list(list)
    }

    /// Replaces the elements from `start` on.
    #[native]
    fn replace_tail(cx: &mut Context, list: Value, start: usize, items: Gc<List>) -> Result<()> {
        if cx.can_change_list(list)? { cx.replace_tail(list, start, items) } else { Err(read_only(cx, list)) }
    }

    /// Whether a foreign object has the special method `name`.
    #[native]
    fn answers(cx: &mut Context, object: Value, name: Name) -> Result<bool> {
        let Some(message) = message_for(&name) else { return Ok(false) };
        cx.accepts(message.clone(), &[object, Value::int(0), Value::NIL][..message.operand_count()])
    }

    /// Calls the special method `name` of a foreign object. It returns `NotImplemented` if the owner declines.
    #[native]
    fn send(cx: &mut Context, name: Name, args: Rest) -> Result<Value> {
        let args: SmallVec<[Value; 3]> = args.0.items(cx).into();
        let message = message_for(&name).filter(|message| message.operand_count() == args.len());
        let message = message.ok_or_else(|| type_error(format!("wrong number of arguments for {name}")))?;
        match ask(cx, message.clone(), &args)? {
            None if message == Message::Next => Err(Error::Raise(errors::STOP_ITERATION.exception(cx, &[]))),
            answer => Ok(answer.unwrap_or_else(|| not_implemented(cx))),
        }
    }

    /// Whether the member `name` of a foreign object is data, rather than a method.
    #[native]
    fn has_field(cx: &mut Context, object: Value, name: Name) -> Result<bool> {
        cx.accepts(Message::SetMember(name), &[object, Value::NIL])
    }

    #[native]
    fn closest_name(cx: &Context, name: Name, candidates: Gc<List>) -> Option<Value> {
        let names = candidates.items(cx).iter().filter_map(|name| name.downcast::<Text>(cx)?.as_str(cx));
        dlr_core::closest_name(&name, names).map(|meant| new_str(cx, meant))
    }
}
