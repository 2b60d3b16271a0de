//! The methods that all exceptions have.

use super::Exception;
use crate::objects::traceback::Traceback;
use crate::objects::{sequence, tuple};
use crate::prelude::*;

pub(super) fn set_args(cx: &mut Context, this: Gc<Exception>, args: Gc<List>) {
    this.get_mut(cx).args = List::new(cx, tuple::TUPLE.shape(cx), args.items(cx));
}

/// Nothing, the one argument, or the tuple of several.
pub(super) fn summary(cx: &Context, this: Gc<Exception>) -> Option<Value> {
    let args = this.get(cx).args;
    if args.len(cx) > 1 { Some(args.into()) } else { args.item(cx, 0) }
}

pub(super) fn message(cx: &mut Context, this: Gc<Exception>) -> Result<Str> {
    summary(cx, this).map_or(Ok(Str::new(cx, "")), |summary| ops::to_str(cx, summary))
}

/// What `__reduce__` returns, given the arguments, and the members that go with the attributes.
pub(super) fn reduce(cx: &mut Context, this: Value, args: Value, members: &[&str]) -> Result<Value> {
    let state = Dict::of_names(cx, this).copy(cx)?;
    for name in members {
        crate::objects::descriptor::member(cx, this, name)
            .map_or(Ok(()), |value| state.set(cx, new_str(cx, name), value))?;
    }
    let parts = [class_of(cx, this).into(), args, state.into()];
    Ok(new_tuple(cx, &parts[..if state.is_empty(cx) { 2 } else { 3 }]))
}

fn check_link(cx: &Context, link: Value, role: &str) -> Result<Value> {
    let is_valid = link.is_nil() || link.is::<Exception>(cx) || crate::objects::class::is_foreign(cx, link);
    is_valid
        .then_some(link)
        .ok_or_else(|| type_error(format!("exception {role} must be None or derive from BaseException")))
}

#[natives]
pub(super) mod base {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, args: Rest, _keywords: Keywords) -> Gc<Exception> {
        cx.alloc(class.get(cx).shape, Exception::new(cx, args.0.items(cx), Value::NIL))
    }

    #[native]
    fn __init__(cx: &mut Context, this: Gc<Exception>, args: Rest, keywords: Keywords) -> Result<()> {
        set_args(cx, this, args.0);
        let refuse = || type_error(format!("{}() takes no keyword arguments", type_name(cx, this.into())));
        if keywords.0.is_empty(cx) { Ok(()) } else { Err(refuse()) }
    }

    #[native]
    fn __str__(cx: &mut Context, this: Gc<Exception>) -> Result<Str> {
        message(cx, this)
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Exception>) -> Result<Value> {
        let args = sequence::show_items(cx, this.get(cx).args)?;
        Ok(new_str(cx, &format!("{}({args})", class_of(cx, this.into()).get(cx).name)))
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Exception>) -> Result<Value> {
        reduce(cx, this.into(), this.get(cx).args.into(), &[])
    }

    #[native]
    fn __setstate__(cx: &mut Context, this: Value, state: OrNil<Value>) -> Result<()> {
        let Some(state) = state.0 else { return Ok(()) };
        let state = Dict::of(cx, state).ok_or_else(|| type_error("state is not a dictionary"))?;
        state.for_each(cx, |cx, name, value| ops::set_attr(cx, this, &Name::from_value(cx, name)?, value))
    }

    #[native]
    fn with_traceback(cx: &mut Context, this: Gc<Exception>, traceback: Value) -> Result<Gc<Exception>> {
        set_traceback(cx, this, traceback).map(|()| this)
    }

    #[native]
    fn add_note(cx: &mut Context, this: Value, note: Str) -> Result<()> {
        let Some(notes) = ops::try_get_attr(cx, this, "__notes__")? else {
            return ops::set_attr(cx, this, "__notes__", new_list(cx, &[note.into()]));
        };
        if !crate::objects::list::LIST.has_instance(cx, notes) {
            return Err(type_error("Cannot add note: __notes__ is not a list"));
        }
        Gc::<List>::from_value(cx, notes).map(|notes| notes.push(cx, note.into()))
    }

    #[native(getter)]
    fn args(cx: &Context, this: Gc<Exception>) -> Gc<List> {
        this.get(cx).args
    }

    #[native(setter, name = "args")]
    fn replace_args(cx: &mut Context, this: Gc<Exception>, args: Value) -> Result<()> {
        ops::collect(cx, args).map(|args| set_args(cx, this, args))
    }

    #[native(getter)]
    fn __traceback__(cx: &Context, this: Gc<Exception>) -> Value {
        this.get(cx).traceback
    }

    #[native(setter, name = "__traceback__")]
    fn set_traceback(cx: &mut Context, this: Gc<Exception>, traceback: Value) -> Result<()> {
        if !traceback.is_nil() && !traceback.is::<Traceback>(cx) {
            return Err(type_error("__traceback__ must be a traceback or None"));
        }
        this.get_mut(cx).traceback = traceback;
        Ok(())
    }

    #[native(getter)]
    fn __cause__(cx: &Context, this: Gc<Exception>) -> Value {
        this.get(cx).cause
    }

    #[native(setter, name = "__cause__")]
    fn set_cause(cx: &mut Context, this: Gc<Exception>, cause: Value) -> Result<()> {
        this.get_mut(cx).cause = check_link(cx, cause, "cause")?;
        this.get_mut(cx).suppresses_context = true;
        Ok(())
    }

    #[native(getter)]
    fn __context__(cx: &Context, this: Gc<Exception>) -> Value {
        this.get(cx).context
    }

    #[native(setter, name = "__context__")]
    fn set_context(cx: &mut Context, this: Gc<Exception>, context: Value) -> Result<()> {
        check_link(cx, context, "context").map(|context| this.get_mut(cx).context = context)
    }

    #[native(getter)]
    fn __suppress_context__(cx: &Context, this: Gc<Exception>) -> bool {
        this.get(cx).suppresses_context
    }

    #[native(setter, name = "__suppress_context__")]
    fn set_suppress_context(cx: &mut Context, this: Gc<Exception>, suppresses: bool) {
        this.get_mut(cx).suppresses_context = suppresses;
    }
}
