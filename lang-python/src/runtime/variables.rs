//! Names that are not in variables, and the errors for names and attributes that are absent.

use super::known;
use crate::objects::descriptor::set_member;
use crate::objects::module::Module;
use crate::prelude::*;

/// `[mapping, name]`: the value, or missing.
pub fn load_from_mapping(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let found = match Dict::exact(cx, args[0]) {
        Some(dict) => dict.get(cx, args[1])?,
        None => {
            let result = ops::get_item(cx, args[0], args[1]);
            ops::unless(cx, result, &errors::KEY_ERROR)?
        }
    };
    Ok(found.unwrap_or(Value::MISSING))
}

/// `[mapping, name, value]`.
pub fn store_in_mapping(cx: &mut Context, args: &[Value]) -> Result<Value> {
    match Dict::exact(cx, args[0]) {
        Some(dict) => dict.set(cx, args[1], args[2]),
        None => ops::set_item(cx, args[0], args[1], args[2]),
    }
    .map(|()| args[2])
}

/// `[mapping, name]`.
pub fn delete_from_mapping(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let result = ops::delete_item(cx, args[0], args[1]);
    ops::unless(cx, result, &errors::KEY_ERROR)?
        .map(|()| Value::NIL)
        .ok_or_else(|| name_error(cx, &known::<Name>(cx, args[1])))
}

/// `[globals, name]`.
pub fn delete_global(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let name: Name = known(cx, args[1]);
    let globals: Gc<Namespace> = known(cx, args[0]);
    let was_defined = crate::import::deferred::forget(cx, globals, &name)? | globals.remove(cx, &name).is_some();
    if was_defined { Ok(Value::NIL) } else { Err(name_error(cx, &name)) }
}

fn naming(cx: &mut Context, class: &'static TypeDef, message: &str, name: &str) -> Value {
    let exception = class.exception(cx, &[new_str(cx, message)]);
    set_member(cx, exception, "name", new_str(cx, name));
    exception
}

pub fn name_error(cx: &mut Context, name: &str) -> Error {
    Error::Raise(naming(cx, &errors::NAME_ERROR, &format!("name '{name}' is not defined"), name))
}

pub fn unbound(cx: &mut Context, name: &str, is_free: bool) -> Error {
    let (class, kind, place) = if is_free {
        (&errors::NAME_ERROR, "free", " in enclosing scope")
    } else {
        (&errors::UNBOUND_LOCAL_ERROR, "local", "")
    };
    let message = format!("cannot access {kind} variable '{name}' where it is not associated with a value{place}");
    Error::Raise(naming(cx, class, &message, name))
}

pub fn attribute_error(cx: &mut Context, object: Value, name: &str) -> Error {
    let (before, subject, after) = match (object.downcast::<Type>(cx), object.downcast::<Module>(cx)) {
        (Some(class), _) => ("type object '", class.get(cx).name.clone(), "'"),
        (_, Some(module)) => ("module '", module.get(cx).name(cx).into(), "'"),
        _ => ("'", ops::describe_type(cx, object), "' object"),
    };
    let suggestion = crate::interop::suggestion(cx, object, name);
    let message = [before, &subject, after, " has no attribute '", name, "'", &suggestion].concat();
    let exception = naming(cx, &errors::ATTRIBUTE_ERROR, &message, name);
    set_member(cx, exception, "obj", object);
    Error::Raise(exception)
}
