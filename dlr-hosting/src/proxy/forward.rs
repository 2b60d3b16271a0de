//! Sending a message on to the scope that owns a proxy's object.

use dlr_core::library::Storage;
use dlr_core::protocol::{Conversion, Message};
use dlr_core::{Assumption, Context, Expr, FaultKind, List, Native, Operand, Result, RuleBuilder, Value};

use super::{Parcel, Proxy};
use crate::FromScript;
use crate::convert::snapshot;
use crate::error::raise;
use crate::messages::send;

/// Answers `message` to the proxy `args[0]`, if its object would.
pub(crate) fn bind_forwarding(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    message: &Message,
    args: &[Operand],
) -> Result<Option<Expr>> {
    let is_list = args[0].value.storage(cx) == Some(Storage::List);
    match message {
        // Conversions to Rust try this, and a host object cannot be borrowed from another scope.
        Message::Convert(Conversion::Base) => return Ok(None),
        Message::InvokeMember(name, _) if is_list && name == Storage::REPLACE_TAIL => {
            let forward = Native::new("forward", |cx, args| in_owner(cx, args, replace_tail));
            return Ok(Some(forward.call(Operand::exprs(args))));
        }
        _ => {}
    }
    let values: Vec<Value> = args.iter().map(|arg| arg.value).collect();
    if in_owner(cx, &values, |owner, args| owner.accepts(message.clone(), args).map(Value::from))?.is_truthy() {
        if matches!(message, Message::Binary(_) | Message::Reflected(_)) {
            rule.require_shape(&args[1]);
        }
        let message = message.clone();
        let forward = Native::new("forward", move |cx, args| {
            in_owner(cx, args, |owner, args| send(owner, message.clone(), args))
        });
        return Ok(Some(forward.call(Operand::exprs(args))));
    }
    // Nothing here would notice if the object gained a member, so the caller's fallback must not be cached.
    let already_broken = Assumption::default();
    already_broken.invalidate();
    rule.assume(&already_broken);
    Ok(None)
}

/// Runs `work` in the scope that owns the object of the proxy `args[0]`, with `args` as that scope sees them.
fn in_owner(
    cx: &mut Context,
    args: &[Value],
    work: impl FnOnce(&mut Context, &[Value]) -> Result<Value>,
) -> Result<Value> {
    let owner = args[0].downcast::<Proxy>(cx).expect("the rule checked the shape").get(cx).link.owner.clone();
    let args = Parcel::pack_all(cx, args)?;
    cx.flush_output()?;
    let reply = cx.call_host(|| {
        owner.enter(|owner| {
            let args = args.unpack(owner)?;
            // The root keeps the values alive while `work` reads them from a copy.
            let _root = owner.root(args);
            let args = args.downcast::<List>(owner).expect("they were packed as a list").items(owner).to_vec();
            let result = work(owner, &args)?;
            Parcel::pack(owner, result)
        })
    });
    // If this scope was stopped, so was the owner, and that must not become an exception.
    cx.poll()?;
    reply.map_err(|error| raise(cx, error.into()))?.unpack(cx)
}

/// What makes a proxy a view of a list: see [`Storage::REPLACE_TAIL`].
fn replace_tail(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let &[target, start, values] = args else { return Err(FaultKind::Arguments.error("expected two arguments")) };
    let (start, values) = (usize::from_script(cx, start)?, snapshot(cx, values, Conversion::Sequence)?);
    if !cx.can_change_list(target)? {
        return Err(FaultKind::Type.error("this list from another scope is read-only"));
    }
    cx.replace_tail(target, start, values).map(|()| Value::NIL)
}
