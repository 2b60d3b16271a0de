//! `classmethod` and `staticmethod`.

use super::is_abstract;
use crate::objects::{method, object, sequence};
use crate::prelude::*;

#[derive(Trace)]
pub struct Wrapper {
    pub function: Value,
}

pub static CLASS_METHOD: TypeDef = TypeDef::new(
    "classmethod",
    storage::<Wrapper>,
    &[common::NATIVES, class_method::NATIVES, object::attributes::NATIVES, sequence::generic::NATIVES],
)
.with_dict();
pub static STATIC_METHOD: TypeDef = TypeDef::new(
    "staticmethod",
    storage::<Wrapper>,
    &[
        common::NATIVES,
        static_method::NATIVES,
        callable::NATIVES,
        object::attributes::NATIVES,
        sequence::generic::NATIVES,
    ],
)
.with_dict();
pub static BUILTIN_CLASS_METHOD: TypeDef = TypeDef::new(
    "classmethod_descriptor",
    storage::<Wrapper>,
    &[class_method::NATIVES, callable::NATIVES, builtin::NATIVES],
)
.sealed();

pub(crate) fn wrap(cx: &Context, kind: &'static TypeDef, function: Value) -> Value {
    kind.alloc(cx, Wrapper { function })
}

/// An attribute that is the function's until one is assigned.
fn forwarded(cx: &mut Context, this: Gc<Wrapper>, name: &str) -> Result<Value> {
    if let Some(own) = this.value().property(cx, name) {
        return Ok(own);
    }
    ops::get_attr(cx, this.get(cx).function, name).inspect(|&value| this.value().set_property(cx, name, value))
}

fn assign(cx: &mut Context, this: Value, name: &str, value: Option<Value>) -> Result<()> {
    match value {
        Some(value) => this.set_property(cx, name, value),
        None => {
            _ = this
                .remove_property(cx, name)
                .ok_or_else(|| crate::runtime::variables::attribute_error(cx, this, name))?
        }
    }
    Ok(())
}

#[natives]
mod common {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<Wrapper> {
        cx.alloc(class.get(cx).shape, Wrapper { function: Value::NIL })
    }

    #[native]
    fn __init__(cx: &mut Context, this: Gc<Wrapper>, function: Value) -> Result<()> {
        this.get_mut(cx).function = function;
        for name in ["__module__", "__name__", "__qualname__", "__doc__"] {
            ops::try_get_attr(cx, function, name)?
                .into_iter()
                .for_each(|value| this.value().set_property(cx, name, value));
        }
        Ok(())
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Wrapper>) -> Result<Value> {
        let function = ops::repr(cx, this.get(cx).function)?.get(cx);
        Ok(new_str(cx, &format!("<{}({function})>", class_of(cx, this.into()).get(cx).layout.name)))
    }

    #[native(getter, alias = "__wrapped__")]
    fn __func__(cx: &Context, this: Gc<Wrapper>) -> Value {
        this.get(cx).function
    }

    #[native(getter)]
    fn __isabstractmethod__(cx: &mut Context, this: Gc<Wrapper>) -> Result<bool> {
        is_abstract(cx, this.get(cx).function)
    }

    #[native(getter)]
    fn __annotations__(cx: &mut Context, this: Gc<Wrapper>) -> Result<Value> {
        forwarded(cx, this, "__annotations__")
    }

    #[native(setter, name = "__annotations__")]
    fn set_annotations(cx: &mut Context, this: Value, value: Option<Value>) -> Result<()> {
        assign(cx, this, "__annotations__", value)
    }

    #[native(getter)]
    fn __annotate__(cx: &mut Context, this: Gc<Wrapper>) -> Result<Value> {
        forwarded(cx, this, "__annotate__")
    }

    #[native(setter, name = "__annotate__")]
    fn set_annotate(cx: &mut Context, this: Value, value: Option<Value>) -> Result<()> {
        assign(cx, this, "__annotate__", value)
    }
}

#[natives]
mod class_method {
    #[native]
    fn __get__(cx: &Context, this: Gc<Wrapper>, instance: Value, class: OrNil<Value>) -> Value {
        method::new(cx, this.get(cx).function, class.0.unwrap_or_else(|| class_of(cx, instance).into()))
    }
}

#[natives]
mod static_method {
    #[native]
    fn __get__(cx: &Context, this: Gc<Wrapper>, _instance: Value, _class: Option<Value>) -> Value {
        this.get(cx).function
    }
}

#[natives]
mod callable {
    #[native]
    fn __call__(cx: &mut Context, this: Gc<Wrapper>, args: Rest, keywords: Keywords) -> Result<Value> {
        ops::forward(cx, this.get(cx).function, &[], Some(args.0), keywords)
    }
}

#[natives]
mod builtin {
    #[native]
    fn __getattr__(cx: &mut Context, this: Gc<Wrapper>, name: Name) -> Result<Value> {
        ops::get_attr(cx, this.get(cx).function, &name)
    }
}
