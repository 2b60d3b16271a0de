//! Binding.

use crate::prelude::*;
use crate::support::binding::{self, Binding};
use crate::support::exceptions::name_error;

#[natives]
pub mod methods {
    #[native]
    fn eval(cx: &mut Context, this: Gc<Binding>, code: Str, file: OrNil<String>, line: OrNil<i64>) -> Result<Value> {
        binding::eval(cx, this, code, file.0, line.0)
    }

    #[native]
    fn receiver(cx: &Context, this: Gc<Binding>) -> Value {
        this.get(cx).this
    }

    #[native]
    fn local_variables(cx: &Context, this: Gc<Binding>) -> Array {
        Array::collect(cx, binding::local_names(cx, this).iter().map(|name| symbol(cx, name)))
    }

    #[native(name = "local_variable_defined?")]
    fn has_local(cx: &Context, this: Gc<Binding>, name: Name) -> bool {
        binding::local_names(cx, this).contains(&name)
    }

    #[native]
    fn local_variable_get(cx: &mut Context, this: Gc<Binding>, name: Name) -> Result<Value> {
        if !has_local(cx, this, name.clone()) {
            let message = format!("local variable '{name}' is not defined for {}", inspect(cx, this.into())?);
            return Err(name_error(cx, Builtin::NameError, message, &name, this.into()));
        }
        binding::access(cx, this, &name, Value::MISSING)
    }

    #[native]
    fn local_variable_set(cx: &mut Context, this: Gc<Binding>, name: Name, value: Value) -> Result<Value> {
        binding::access(cx, this, &name, value)
    }

    #[native(alias = "clone")]
    fn dup(cx: &mut Context, this: Gc<Binding>) -> Gc<Binding> {
        binding::copy(cx, this)
    }
}
