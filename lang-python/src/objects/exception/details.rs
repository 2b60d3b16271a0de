//! The exceptions that have attributes or messages of their own.

use super::Exception;
use super::methods::{message, reduce, set_args, summary};
use crate::objects::bytes::Bytes;
use crate::objects::descriptor::{member, set_member};
use crate::objects::str::escaped;
use crate::prelude::*;

type Show = fn(&mut Context, Value) -> Result<Str>;

fn detail(cx: &Context, this: Gc<Exception>, name: &str) -> Option<Value> {
    member(cx, this.into(), name).filter(|value| !value.is_nil())
}

fn shown(cx: &mut Context, this: Gc<Exception>, name: &str, show: Show) -> Result<Option<Name>> {
    detail(cx, this, name).map(|value| Ok(show(cx, value)?.name(cx))).transpose()
}

/// Sets the members `names` to `values`, or to `None` where those run out.
fn set_members(cx: &mut Context, this: Gc<Exception>, names: &[&str], values: &[Value]) {
    for (index, name) in names.iter().enumerate() {
        let value = values.get(index).copied().unwrap_or_default();
        if !value.is_nil() || member(cx, this.into(), name).is_some() {
            set_member(cx, this.into(), name, value);
        }
    }
}

#[natives]
pub(super) mod attribute {
    #[native]
    fn __init__(
        cx: &mut Context,
        this: Gc<Exception>,
        args: Rest,
        #[keyword] name: Option<Value>,
        #[keyword] obj: Option<Value>,
    ) {
        set_args(cx, this, args.0);
        set_members(cx, this, &["name", "obj"], &[name, obj].map(Option::unwrap_or_default));
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Exception>) -> Result<Value> {
        reduce(cx, this.into(), this.get(cx).args.into(), &["name"])
    }
}

#[natives]
pub(super) mod name {
    #[native]
    fn __init__(cx: &mut Context, this: Gc<Exception>, args: Rest, #[keyword] name: Option<Value>) {
        set_args(cx, this, args.0);
        set_members(cx, this, &["name"], name.as_slice());
    }
}

#[natives]
pub(super) mod import {
    #[native]
    fn __init__(
        cx: &mut Context,
        this: Gc<Exception>,
        args: Rest,
        #[keyword] name: Option<Value>,
        #[keyword] path: Option<Value>,
        #[keyword] name_from: Option<Value>,
    ) {
        set_args(cx, this, args.0);
        let message = args.0.item(cx, 0).filter(|_| args.0.len(cx) == 1);
        set_members(
            cx,
            this,
            &["msg", "name", "path", "name_from"],
            &[message, name, path, name_from].map(Option::unwrap_or_default),
        );
    }

    #[native]
    fn __str__(cx: &mut Context, this: Gc<Exception>) -> Result<Str> {
        detail(cx, this, "msg").and_then(|text| Str::exact(cx, text)).map_or_else(|| message(cx, this), Ok)
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Exception>) -> Result<Value> {
        reduce(cx, this.into(), this.get(cx).args.into(), &["name", "path", "name_from"])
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
    fn set_value(cx: &mut Context, this: Value, #[default(Value::NIL)] value: Value) {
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
    fn set_code(cx: &mut Context, this: Value, #[default(Value::NIL)] code: Value) {
        set_member(cx, this, "code", code);
    }
}

#[natives]
pub(super) mod os {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, args: Rest, _keywords: Keywords) -> Gc<Exception> {
        let number = args.0.item(cx, 0).and_then(|number| Int::of(cx, number)?.0.as_integer(cx));
        let number = number.filter(|_| args.0.len(cx) > 1 && class.is_exactly(cx, &errors::OS_ERROR));
        let specific = number.map(|number| errors::for_io(&std::io::Error::from_raw_os_error(number)).class(cx));
        cx.alloc(specific.unwrap_or(class).get(cx).shape, Exception::new(cx, args.0.items(cx), Value::NIL))
    }

    #[native]
    fn __init__(cx: &mut Context, this: Gc<Exception>, args: Rest) {
        if (2..=5).contains(&args.0.len(cx)) {
            let mut values = args.0.items(cx).to_vec();
            if errors::BLOCKING_IO_ERROR.has_instance(cx, this.into())
                && let Some(&count) = values.get(2).filter(|count| count.is_int())
            {
                this.value().set_property(cx, "characters_written", count);
                values.truncate(2);
            }
            set_members(cx, this, &["errno", "strerror", "filename", "winerror", "filename2"], &values);
            if detail(cx, this, "filename").is_some() {
                args.0.truncate(cx, 2);
            }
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
        let second = shown(cx, this, "filename2", ops::repr)?.map(|file| format!(" -> {file}")).unwrap_or_default();
        Ok(Str::new(cx, &format!("[Errno {number}] {text}{file}{second}")))
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Exception>) -> Result<Value> {
        let mut args = this.get(cx).args.items(cx).to_vec();
        if args.len() == 2
            && let Some(file) = detail(cx, this, "filename")
        {
            args.push(file);
            args.extend(detail(cx, this, "filename2").into_iter().flat_map(|second| [Value::NIL, second]));
        }
        reduce(cx, this.into(), new_tuple(cx, &args), &[])
    }
}

#[natives]
pub(super) mod syntax {
    #[native]
    fn __init__(cx: &mut Context, this: Gc<Exception>, args: Rest) -> Result<()> {
        set_args(cx, this, args.0);
        let values = List::new(cx, Shape::LIST, args.0.item(cx, 0).as_slice());
        if let &[_, details] = args.0.items(cx) {
            ops::extend(cx, values, details)?;
            match values.len(cx) - 1 {
                4 | 6 | 7 => {}
                5 => return Err(type_error("end_offset must be provided when end_lineno is provided")),
                count => return Err(type_error(format!("function takes from 4 to 7 arguments ({count} given)"))),
            }
        }
        let values = values.items(cx).to_vec();
        set_members(
            cx,
            this,
            &["msg", "filename", "lineno", "offset", "text", "end_lineno", "end_offset", "_metadata"],
            &values,
        );
        Ok(())
    }

    #[native]
    fn __str__(cx: &mut Context, this: Gc<Exception>) -> Result<Str> {
        let text = ops::to_str(cx, detail(cx, this, "msg").unwrap_or_default())?;
        let file = detail(cx, this, "filename")
            .and_then(|file| Str::of(cx, file)?.get(cx).rsplit('/').next().map(String::from));
        let line = detail(cx, this, "lineno").and_then(Value::as_int).map(|line| format!("line {line}"));
        let place = file.into_iter().chain(line).collect::<Vec<_>>().join(", ");
        Ok(if place.is_empty() { text } else { Str::new(cx, &format!("{} ({place})", text.get(cx))) })
    }
}

const UNICODE_MEMBERS: [&str; 5] = ["encoding", "object", "start", "end", "reason"];

fn set_unicode_members(
    cx: &mut Context,
    this: Gc<Exception>,
    encoding: Option<Str>,
    object: Value,
    [start, end]: [i64; 2],
    reason: Str,
) {
    let values = [encoding.map_or(Value::NIL, Value::from), object, Value::int(start), Value::int(end), reason.into()];
    set_args(cx, this, List::new(cx, Shape::LIST, &values[usize::from(encoding.is_none())..]));
    set_members(cx, this, &UNICODE_MEMBERS, &values);
}

fn unicode_message(cx: &mut Context, this: Gc<Exception>, verb: &str) -> Result<Value> {
    if detail(cx, this, "object").is_none() {
        return Ok(new_str(cx, ""));
    }
    let codec = shown(cx, this, "encoding", ops::to_str)?.map(|name| format!("'{name}' codec ")).unwrap_or_default();
    let reason = shown(cx, this, "reason", ops::to_str)?.unwrap_or_default();
    let object = detail(cx, this, "object").ok_or_else(|| type_error("UnicodeError 'object' attribute is not set"))?;
    let object = Gc::<Text>::from_value(cx, object)?;
    let [start, end] = ["start", "end"].map(|name| detail(cx, this, name).and_then(Value::as_int).unwrap_or(0));
    let at = usize::try_from(start).ok().filter(|_| end == start + 1);
    let (unit, only) = match Str::of(cx, object.into()) {
        Some(text) => {
            ("character", at.and_then(|at| text.points(cx).nth(at)).map(|point| format!("'{}'", escaped(point))))
        }
        None => ("byte", at.and_then(|at| object.bytes(cx).get(at)).map(|byte| format!("{byte:#04x}"))),
    };
    let what = only.map_or_else(
        || format!("{unit}s in position {start}-{}", end - 1),
        |only| format!("{unit} {only} in position {start}"),
    );
    Ok(new_str(cx, &format!("{codec}can't {verb} {what}: {reason}")))
}

#[natives]
pub(super) mod encode {
    #[native]
    fn __init__(cx: &mut Context, this: Gc<Exception>, encoding: Str, object: Str, start: i64, end: i64, reason: Str) {
        set_unicode_members(cx, this, Some(encoding), object.into(), [start, end], reason);
    }

    #[native]
    fn __str__(cx: &mut Context, this: Gc<Exception>) -> Result<Value> {
        unicode_message(cx, this, "encode")
    }
}

#[natives]
pub(super) mod decode {
    #[native]
    fn __init__(
        cx: &mut Context,
        this: Gc<Exception>,
        encoding: Str,
        object: Bytes,
        start: i64,
        end: i64,
        reason: Str,
    ) {
        set_unicode_members(cx, this, Some(encoding), object.into(), [start, end], reason);
        set_member(cx, this.into(), "object", new_bytes(cx, object.get(cx)));
    }

    #[native]
    fn __str__(cx: &mut Context, this: Gc<Exception>) -> Result<Value> {
        unicode_message(cx, this, "decode")
    }
}

#[natives]
pub(super) mod translate {
    #[native]
    fn __init__(cx: &mut Context, this: Gc<Exception>, object: Str, start: i64, end: i64, reason: Str) {
        set_unicode_members(cx, this, None, object.into(), [start, end], reason);
    }

    #[native]
    fn __str__(cx: &mut Context, this: Gc<Exception>) -> Result<Value> {
        unicode_message(cx, this, "translate")
    }
}
