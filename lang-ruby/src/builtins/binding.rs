//! Binding.

use crate::builtins::object::reflection::is_identifier;
use crate::prelude::*;
use crate::support::binding::{self, Binding, is_implicit};
use crate::support::exceptions::name_error;

fn complain(cx: &mut Context, binding: Gc<Binding>, name: &str, message: String) -> Error {
    name_error(cx, Builtin::NameError, message, name, binding.into())
}

fn is_local_name(name: &str) -> bool {
    is_identifier(name) && !name.starts_with(char::is_uppercase) && !is_implicit(name)
}

fn check_local_name(cx: &mut Context, binding: Gc<Binding>, name: &str) -> Result<()> {
    let message = match name {
        _ if is_local_name(name) => return Ok(()),
        _ if is_implicit(name) => format!("numbered parameter '{name}' is not a local variable"),
        _ => format!("'{name}' is not allowed as a local variable name"),
    };
    Err(complain(cx, binding, name, message))
}

/// The name that the implicit parameter `name` is kept under.
fn implicit_key(cx: &mut Context, binding: Gc<Binding>, name: &str) -> Result<Name> {
    match name {
        "it" => Ok(".it".into()),
        _ if is_implicit(name) => Ok(name.into()),
        _ => Err(complain(cx, binding, name, format!("'{name}' is not an implicit parameter"))),
    }
}

fn read(cx: &mut Context, binding: Gc<Binding>, kind: &str, name: &str, key: &Name) -> Result<Value> {
    if binding::local_names(cx, binding).contains(key) {
        return binding::access(cx, binding, key, Value::MISSING);
    }
    let message = format!("{kind} '{name}' is not defined for {}", inspect(cx, binding.into())?);
    Err(complain(cx, binding, name, message))
}

#[natives]
pub mod methods {
    #[native]
    fn eval(cx: &mut Context, this: Gc<Binding>, code: Str, file: OrNil<Str>, line: OrNil<i64>) -> Result<Value> {
        binding::eval(cx, this, code, file.0, line.0)
    }

    #[native]
    fn receiver(cx: &Context, this: Gc<Binding>) -> Value {
        this.get(cx).this
    }

    #[native]
    fn source_location(cx: &Context, this: Gc<Binding>) -> Option<Array> {
        let place = this.get(cx).place.as_ref()?;
        Some(Array::new(cx, &[string(cx, place.source_name()).into(), Value::int(place.line.into())]))
    }

    #[native]
    fn local_variables(cx: &Context, this: Gc<Binding>) -> Array {
        let names = binding::local_names(cx, this);
        Array::collect(cx, names.iter().filter(|name| is_local_name(name)).map(|name| symbol(cx, name)))
    }

    #[native(name = "local_variable_defined?")]
    fn has_local(cx: &mut Context, this: Gc<Binding>, name: Name) -> Result<bool> {
        check_local_name(cx, this, &name).map(|()| binding::local_names(cx, this).contains(&name))
    }

    #[native]
    fn local_variable_get(cx: &mut Context, this: Gc<Binding>, name: Name) -> Result<Value> {
        check_local_name(cx, this, &name)?;
        read(cx, this, "local variable", &name, &name)
    }

    #[native]
    fn local_variable_set(cx: &mut Context, this: Gc<Binding>, name: Name, value: Value) -> Result<Value> {
        check_local_name(cx, this, &name).and(check_frozen(cx, this.into()))?;
        binding::access(cx, this, &name, value)
    }

    #[native]
    fn implicit_parameters(cx: &Context, this: Gc<Binding>) -> Array {
        let names = binding::local_names(cx, this);
        Array::collect(
            cx,
            names.iter().filter(|name| is_implicit(name)).map(|name| symbol(cx, name.trim_start_matches('.'))),
        )
    }

    #[native(name = "implicit_parameter_defined?")]
    fn has_implicit_parameter(cx: &mut Context, this: Gc<Binding>, name: Name) -> Result<bool> {
        implicit_key(cx, this, &name).map(|key| binding::local_names(cx, this).contains(&key))
    }

    #[native]
    fn implicit_parameter_get(cx: &mut Context, this: Gc<Binding>, name: Name) -> Result<Value> {
        let key = implicit_key(cx, this, &name)?;
        read(cx, this, "implicit parameter", &name, &key)
    }
}
