//! How Python treats what belongs to another language or to the host.

use dlr_core::Fault;
use dlr_core::library::Storage;
use dlr_core::protocol::{self, CallShape, Conversion, Message};

use crate::binders::{binder, native};
use crate::objects::class::is_foreign;
use crate::objects::{dict, list};
use crate::prelude::*;
use crate::state::state;

binder! {
    /// Sends a message to the owner of the first argument, and yields missing if that declines.
    Ask(Message), |Self(message), cx, rule, args| Ok(protocol::bind(cx, rule, state(cx).id, message, args)?.unwrap_or_else(Expr::missing))
}

binder! {
    /// Whether the owner of the first argument would answer a message.
    Answers(Message), |Self(message), cx, rule, args| {
        let is_declined = matches!(protocol::bind(cx, rule, state(cx).id, message, args), Ok(None));
        Ok(Expr::constant(!is_declined))
    }
}

/// The owner's answer, unless it declines.
pub(crate) fn ask(cx: &mut Context, message: Message, args: &[Value]) -> Result<Option<Value>> {
    cx.dispatch(&Ask(message), args).map(Value::present)
}

pub(crate) fn is_callable(cx: &mut Context, value: Value) -> bool {
    cx.dispatch(&Answers(Message::Invoke(CallShape::default())), &[value]).is_ok_and(|answers| answers == Value::TRUE)
}

/// `list` or `dict`, if `value` is a foreign collection that passes for one.
pub(crate) fn dialect(cx: &Context, value: Value) -> Option<&'static TypeDef> {
    is_foreign(cx, value)
        .then(|| value.storage(cx))?
        .map(|storage| if storage == Storage::List { &list::LIST } else { &dict::DICT })
}

pub(crate) fn passes_for(cx: &Context, value: Value, class: &'static TypeDef) -> bool {
    dialect(cx, value).is_some_and(|dialect| dialect.is(class))
}

/// The class that `isinstance` goes by.
pub(crate) fn apparent_class(cx: &Context, value: Value) -> Gc<Type> {
    dialect(cx, value).map_or_else(|| class_of(cx, value), |dialect| dialect.class(cx))
}

/// The class that `except` goes by: for a foreign exception, the built-in one of a like kind.
pub(crate) fn exception_class(cx: &mut Context, exception: Value) -> Result<Gc<Type>> {
    use FaultKind::{Arguments, Index, Key, Member, NotImplemented, Overflow, Recursion, Type, ZeroDivision};
    if !is_foreign(cx, exception) {
        return Ok(class_of(cx, exception));
    }
    // The owner shows its class for a kind of fault by making an exception of it.
    let owner = cx.runtime().language(exception.owner(cx)).clone();
    let class_for =
        |cx: &mut Context, kind| owner.exception_for(cx, Fault::new(kind, "")).map(|it| it.shape().class(cx));
    let general = class_for(cx, FaultKind::Runtime)?;
    for kind in
        [Key, Index, FaultKind::Value, Type, Arguments, Member, ZeroDivision, Overflow, Recursion, NotImplemented]
    {
        let class = class_for(cx, kind)?;
        if class != general && ask(cx, Message::IsInstance, &[class, exception])? == Some(Value::TRUE) {
            return Ok(errors::for_fault(kind).class(cx));
        }
    }
    let report = owner.report(cx, exception)?;
    let class = report.fault.map_or(&errors::EXCEPTION, |fault| errors::for_fault(fault.kind));
    Ok(if report.exit_status.is_some() { &errors::SYSTEM_EXIT } else { class }.class(cx))
}

/// The elements that the owner gives for `conversion`, with texts made Python's.
fn converted(cx: &mut Context, value: Value, conversion: Conversion) -> Result<Option<Gc<List>>> {
    let Some(items) = ask(cx, Message::Convert(conversion), &[value])?.and_then(|items| items.downcast::<List>(cx))
    else {
        return Ok(None);
    };
    let adopted = items.items(cx).iter().map(|&item| cx.adopt(state(cx).id, item)).collect::<Result<Vec<_>>>()?;
    Ok(Some(List::new(cx, list::LIST.shape(cx), &adopted)))
}

/// A copy of `value`, if it is a foreign mapping.
pub(crate) fn as_dict(cx: &mut Context, value: Value) -> Result<Option<Dict>> {
    let Some(pairs) = is_foreign(cx, value).then(|| converted(cx, value, Conversion::Mapping)).transpose()?.flatten()
    else {
        return Ok(None);
    };
    let dict = Dict::new(cx);
    (0..pairs.len(cx)).step_by(2).try_for_each(|at| dict.set(cx, pairs.items(cx)[at], pairs.items(cx)[at + 1]))?;
    Ok(Some(dict))
}

/// A list or dict with the contents of a foreign collection; anything else as it is.
pub(crate) fn snapshot(cx: &mut Context, value: Value) -> Result<Value> {
    let copy = match dialect(cx, value) {
        Some(class) if class.is(&list::LIST) => converted(cx, value, Conversion::Sequence)?.map(Value::from),
        Some(_) => as_dict(cx, value)?.map(Value::from),
        None => Some(value),
    };
    copy.ok_or_else(|| type_error("the collection does not give its contents"))
}

/// A comparison by contents, if either operand is a foreign collection.
pub(crate) fn compare_collections(cx: &Context, comparison: Comparison, args: &[Operand]) -> Option<Expr> {
    let compare = move |cx: &mut Context, args: &[Value]| {
        let (left, right) = (snapshot(cx, args[0])?, snapshot(cx, args[1])?);
        ops::compare(cx, comparison, left, right).map(Value::bool)
    };
    args.iter()
        .any(|arg| dialect(cx, arg.value).is_some())
        .then(|| native("compare_contents", compare, Operand::exprs(args)))
}
