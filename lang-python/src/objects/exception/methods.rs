//! The methods of exceptions.

use super::Exception;
use crate::objects::descriptor::{member, set_member};
use crate::objects::{sequence, tuple};
use crate::prelude::*;

fn set_args(cx: &mut Context, this: Gc<Exception>, args: Gc<List>) {
    this.get_mut(cx).args = List::new(cx, tuple::TUPLE.shape(cx), args.items(cx));
}

/// Nothing, the one argument, or the tuple of several.
fn summary(cx: &Context, this: Gc<Exception>) -> Option<Value> {
    let args = this.get(cx).args;
    if args.len(cx) > 1 { Some(args.into()) } else { args.item(cx, 0) }
}

fn message(cx: &mut Context, this: Gc<Exception>) -> Result<Str> {
    summary(cx, this).map_or(Ok(Str::new(cx, "")), |summary| ops::to_str(cx, summary))
}

fn shown(
    cx: &mut Context,
    this: Gc<Exception>,
    name: &str,
    show: fn(&mut Context, Value) -> Result<Str>,
) -> Result<Option<Name>> {
    member(cx, this.into(), name).filter(|value| !value.is_nil()).map(|value| Ok(show(cx, value)?.name(cx))).transpose()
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
        Ok(new_str(cx, &format!("{}({args})", type_name(cx, this.into()))))
    }

    #[native]
    fn with_traceback(cx: &mut Context, this: Gc<Exception>, traceback: Value) -> Result<Gc<Exception>> {
        set_traceback(cx, this, traceback).map(|()| this)
    }

    #[native]
    fn add_note(cx: &mut Context, this: Value, note: Str) -> Result<()> {
        let notes = this.property(cx, "__notes__").unwrap_or_else(|| new_list(cx, &[]));
        this.set_property(cx, "__notes__", notes);
        ops::call_method(cx, notes, "append", &[note.into()]).map(drop)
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
        if !traceback.is_nil() && !traceback.is::<crate::objects::frame::Traceback>(cx) {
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

#[natives]
pub(super) mod with_details {
    #[native]
    fn __init__(
        cx: &mut Context,
        this: Gc<Exception>,
        args: Rest,
        #[keyword] name: Option<Value>,
        #[keyword] obj: Option<Value>,
        #[keyword] path: Option<Value>,
    ) {
        set_args(cx, this, args.0);
        for (key, value) in [("name", name), ("obj", obj), ("path", path)] {
            value.into_iter().for_each(|value| set_member(cx, this.into(), key, value));
        }
    }
}

#[natives]
pub(super) mod key {
    #[native]
    fn __str__(cx: &mut Context, this: Gc<Exception>) -> Result<Str> {
        summary(cx, this).map_or(Ok(Str::new(cx, "")), |summary| ops::repr(cx, summary))
    }
}

#[natives]
pub(super) mod stop_iteration {
    #[native(getter)]
    fn value(cx: &Context, this: Gc<Exception>) -> Option<Value> {
        member(cx, this.into(), "value").or(this.get(cx).args.item(cx, 0))
    }

    #[native(setter, name = "value")]
    fn set_value(cx: &mut Context, this: Value, value: Value) {
        set_member(cx, this, "value", value);
    }
}

#[natives]
pub(super) mod system_exit {
    #[native(getter)]
    fn code(cx: &Context, this: Gc<Exception>) -> Option<Value> {
        member(cx, this.into(), "code").or(summary(cx, this))
    }

    #[native(setter, name = "code")]
    fn set_code(cx: &mut Context, this: Value, code: Value) {
        set_member(cx, this, "code", code);
    }
}

#[natives]
pub(super) mod os {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, args: Rest, _keywords: Keywords) -> Gc<Exception> {
        let number = args
            .0
            .item(cx, 0)
            .and_then(Value::as_int)
            .filter(|_| args.0.len(cx) > 1 && class.is_exactly(cx, &errors::OS_ERROR));
        let specific =
            number.map(|number| errors::for_io(std::io::Error::from_raw_os_error(number as i32).kind()).class(cx));
        cx.alloc(specific.unwrap_or(class).get(cx).shape, Exception::new(cx, args.0.items(cx), Value::NIL))
    }

    #[native]
    fn __init__(cx: &mut Context, this: Gc<Exception>, args: Rest) {
        if (2..=3).contains(&args.0.len(cx)) {
            for (name, value) in ["errno", "strerror", "filename"].into_iter().zip(args.0.items(cx).to_vec()) {
                set_member(cx, this.into(), name, value);
            }
            args.0.truncate(cx, 2);
        }
        set_args(cx, this, args.0);
    }

    #[native]
    fn __str__(cx: &mut Context, this: Gc<Exception>) -> Result<Str> {
        let Some((number, text)) =
            shown(cx, this, "errno", ops::to_str)?.zip(shown(cx, this, "strerror", ops::to_str)?)
        else {
            return message(cx, this);
        };
        let file = shown(cx, this, "filename", ops::repr)?.map(|file| format!(": {file}")).unwrap_or_default();
        Ok(Str::new(cx, &format!("[Errno {number}] {text}{file}")))
    }
}

#[natives]
pub(super) mod syntax {
    #[native]
    fn __init__(cx: &mut Context, this: Gc<Exception>, args: Rest) -> Result<()> {
        set_args(cx, this, args.0);
        let values = List::new(cx, Shape::LIST, args.0.item(cx, 0).as_slice());
        args.0.item(cx, 1).map_or(Ok(()), |details| ops::extend(cx, values, details))?;
        for (name, value) in ["msg", "filename", "lineno", "offset", "text"].into_iter().zip(values.items(cx).to_vec())
        {
            set_member(cx, this.into(), name, value);
        }
        Ok(())
    }

    #[native]
    fn __str__(cx: &mut Context, this: Gc<Exception>) -> Result<Str> {
        let Some((file, line)) = shown(cx, this, "filename", ops::to_str)?.zip(shown(cx, this, "lineno", ops::to_str)?)
        else {
            return message(cx, this);
        };
        let text = shown(cx, this, "msg", ops::to_str)?.unwrap_or_default();
        Ok(Str::new(cx, &format!("{text} ({}, line {line})", file.rsplit('/').next().unwrap_or(&file))))
    }
}
