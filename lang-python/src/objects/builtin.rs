//! Functions, methods and attributes that are written in Rust.

use dlr_core::natives::{NativeFunction, find};

use super::{descriptor, method};
use crate::prelude::*;

/// What a built-in requires of its first argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Receiver {
    None,
    Instance,
    Class,
}

#[derive(Clone, Trace)]
pub struct Builtin {
    pub name: Name,
    module: &'static str,
    pub overloads: Vec<&'static NativeFunction>,
    /// The class that it is an attribute of.
    pub owner: Option<Gc<Type>>,
    #[trace(skip)]
    pub receiver: Receiver,
}

/// A computed attribute of a built-in class's instances.
#[derive(Trace)]
pub struct Accessor {
    pub getter: Gc<Builtin>,
    setter: Option<Gc<Builtin>>,
}

pub static BUILTIN_FUNCTION: TypeDef =
    TypeDef::new("builtin_function_or_method", storage::<Builtin>, &[function::NATIVES]).sealed();
pub static METHOD_DESCRIPTOR: TypeDef =
    TypeDef::new("method_descriptor", storage::<Builtin>, &[function::NATIVES, method::binding::NATIVES]).sealed();
pub static ACCESSOR: TypeDef = TypeDef::new("getset_descriptor", storage::<Accessor>, &[accessor::NATIVES]).sealed();

impl Builtin {
    pub fn qualname(&self, cx: &Context) -> String {
        self.owner.map_or_else(|| self.name.to_string(), |owner| format!("{}.{}", owner.get(cx).name, self.name))
    }
}

/// The function `name` of `module`, if it is in `tables`.
pub fn new_function(
    cx: &Context,
    module: &'static str,
    tables: &[&'static [NativeFunction]],
    name: &str,
) -> Option<Value> {
    let overloads: Vec<_> = find(tables, name).collect();
    let builtin = Builtin { name: name.into(), module, overloads, owner: None, receiver: Receiver::None };
    (!builtin.overloads.is_empty()).then(|| BUILTIN_FUNCTION.alloc(cx, builtin))
}

/// The attribute of `class` that `overloads` make up, according to their tags.
pub(crate) fn new_attribute(
    cx: &Context,
    class: Gc<Type>,
    name: &str,
    overloads: Vec<&'static NativeFunction>,
) -> Value {
    let new = |kind: &'static TypeDef, receiver, overloads| {
        cx.alloc(
            kind.shape(cx),
            Builtin { name: name.into(), module: "builtins", overloads, owner: Some(class), receiver },
        )
    };
    let tagged = |tag| overloads.iter().copied().find(|function| function.has_tag(tag));
    if let Some(getter) = tagged("getter") {
        let method = |function| new(&METHOD_DESCRIPTOR, Receiver::Instance, vec![function]);
        ACCESSOR.alloc(cx, Accessor { getter: method(getter), setter: tagged("setter").map(method) })
    } else if tagged("class").is_some() {
        descriptor::wrap(cx, &descriptor::CLASS_METHOD, new(&BUILTIN_FUNCTION, Receiver::Class, overloads).into())
    } else if tagged("function").is_some() {
        new(&BUILTIN_FUNCTION, Receiver::None, overloads).into()
    } else if name == "__new__" {
        new(&BUILTIN_FUNCTION, Receiver::Class, overloads).into()
    } else {
        new(&METHOD_DESCRIPTOR, Receiver::Instance, overloads).into()
    }
}

#[natives]
mod function {
    #[native]
    fn __call__(cx: &mut Context, this: Value, args: Rest, keywords: Keywords) -> Result<Value> {
        ops::forward(cx, this, &[], Some(args.0), keywords)
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Builtin>) -> Value {
        let Builtin { name, owner, .. } = this.get(cx);
        let method = |owner: Gc<Type>| format!("<method '{name}' of '{}' objects>", owner.get(cx).name);
        new_str(cx, &owner.map_or_else(|| format!("<built-in function {name}>"), method))
    }

    #[native(getter)]
    fn __name__(cx: &Context, this: Gc<Builtin>) -> Value {
        new_str(cx, &this.get(cx).name)
    }

    #[native(getter)]
    fn __qualname__(cx: &Context, this: Gc<Builtin>) -> Value {
        new_str(cx, &this.get(cx).qualname(cx))
    }

    #[native(getter)]
    fn __module__(cx: &Context, this: Gc<Builtin>) -> Value {
        new_str(cx, this.get(cx).module)
    }

    #[native(getter)]
    fn __doc__(cx: &Context, this: Gc<Builtin>) -> Option<Value> {
        Some(this.get(cx).overloads[0].doc).filter(|doc| !doc.is_empty()).map(|doc| new_str(cx, doc))
    }
}

#[natives]
mod accessor {
    #[native]
    fn __get__(cx: &mut Context, this: Gc<Accessor>, instance: Value, _class: Option<Value>) -> Result<Value> {
        if instance.is_nil() { Ok(this.into()) } else { ops::call(cx, this.get(cx).getter.into(), &[instance]) }
    }

    #[native]
    fn __set__(cx: &mut Context, this: Gc<Accessor>, instance: Value, value: Value) -> Result<Value> {
        let setter = this.get(cx).setter.ok_or_else(|| not_writable(cx, this, instance))?;
        ops::call(cx, setter.into(), &[instance, value])
    }

    #[native]
    fn __delete__(cx: &Context, this: Gc<Accessor>, instance: Value) -> Result<()> {
        Err(not_writable(cx, this, instance))
    }

    fn not_writable(cx: &Context, accessor: Gc<Accessor>, instance: Value) -> Error {
        let name = &accessor.get(cx).getter.get(cx).name;
        errors::ATTRIBUTE_ERROR
            .error(cx, format!("attribute '{name}' of '{}' objects is not writable", type_name(cx, instance)))
    }
}
