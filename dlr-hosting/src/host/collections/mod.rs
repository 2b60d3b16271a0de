//! The host's lists and mappings.
//!
//! One that is moved in is a core [`List`](dlr_core::List) or [`Table`](dlr_core::library::Table). A live view reads and
//! changes the host's own `Vec` or map, converting elements as it goes. Both answer the same messages.

mod mapping;
mod sequence;

use dlr_core::protocol::{BinaryOp, Message};
use dlr_core::{Context, Result, Text, Value};
pub(crate) use mapping::{insert_pair, new_table, table_shape};
pub(crate) use sequence::list_shape;

use super::signature::Signature;
use super::types::HostType;
use crate::messages::{ask_any, ask_any_for_text};

/// A native whose first argument is the collection.
type Operation = fn(&mut Context, &[Value]) -> Result<Value>;

/// A type from its messages, each with its number of arguments, and its methods, each with their least and most.
fn collection_type(
    name: &'static str,
    operations: impl IntoIterator<Item = (Message, usize, Operation)>,
    methods: impl IntoIterator<Item = (&'static str, (usize, usize), Operation)>,
) -> HostType {
    let mut host_type = HostType::named(name);
    for (message, count, operation) in operations {
        host_type.add_operation(message, Signature::raw(name, (count, count), operation));
    }
    methods.into_iter().for_each(|(name, counts, method)| host_type.add_method(Signature::raw(name, counts, method)));
    host_type
}

fn are_equal(cx: &mut Context, a: Value, b: Value) -> Result<bool> {
    cx.poll()?;
    if let (Some(a), Some(b)) = (a.downcast::<Text>(cx), b.downcast::<Text>(cx)) {
        return Ok(a.bytes(cx) == b.bytes(cx));
    }
    Ok(a == b || ask_any(cx, Message::Binary(BinaryOp::Equal), &[a, b])?.is_some_and(Value::is_truthy))
}

/// Appends what programmers see of `value` to `shown`.
fn show(cx: &mut Context, shown: &mut String, value: Value) -> Result<()> {
    cx.poll()?;
    *shown += &ask_any_for_text(cx, Message::Inspect, value)?.unwrap_or_else(|| "?".into());
    cx.reserve(shown.capacity())
}
