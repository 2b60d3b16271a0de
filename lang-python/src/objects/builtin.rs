//! Functions, methods and attributes that are written in Rust.

use dlr_core::natives::{NativeFunction, find};
use dlr_core::signature::ParameterKind;

use super::method::{self, Method};
use super::{descriptor, manual, object};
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

/// A computed attribute of a built-in class's instances. It can be deleted if its setter's value is optional.
#[derive(Trace)]
pub struct Accessor {
    pub getter: Gc<Builtin>,
    setter: Option<Gc<Builtin>>,
}

/// Its instances are [`Builtin`]s, and [`Method`]s that bind them.
pub static BUILTIN_FUNCTION: TypeDef = TypeDef::new(
    "builtin_function_or_method",
    storage::<Builtin>,
    &[function::NATIVES, description::NATIVES, bound::NATIVES, method::comparisons::NATIVES],
)
.sealed();
pub static METHOD_DESCRIPTOR: TypeDef = TypeDef::new("method_descriptor", storage::<Builtin>, UNBOUND).sealed();
pub static SLOT_WRAPPER: TypeDef = TypeDef::new("wrapper_descriptor", storage::<Builtin>, UNBOUND).sealed();
pub static METHOD_WRAPPER: TypeDef = TypeDef::new(
    "method-wrapper",
    storage::<Method>,
    &[function::NATIVES, description::NATIVES, bound::NATIVES, owned::NATIVES, method::comparisons::NATIVES],
)
.sealed();
pub static ACCESSOR: TypeDef =
    TypeDef::new("getset_descriptor", storage::<Accessor>, &[accessor::NATIVES, description::NATIVES, owned::NATIVES])
        .sealed();
const UNBOUND: &[&[NativeFunction]] =
    &[function::NATIVES, description::NATIVES, owned::NATIVES, method::binding::NATIVES];

impl Builtin {
    fn documentation(&self, cx: &Context) -> Option<manual::Entry> {
        let listed = match self.owner {
            Some(owner) => manual::find_method(&owner.get(cx).name, &self.name),
            None => manual::find(&self.name).filter(|_| self.module == "builtins"),
        };
        listed.or_else(|| manual::Entry::of_native(self.overloads[0]))
    }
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
    let builtin = Builtin {
        name: name.into(),
        module,
        overloads: find(tables, name).collect(),
        owner: None,
        receiver: Receiver::None,
    };
    (!builtin.overloads.is_empty()).then(|| BUILTIN_FUNCTION.alloc(cx, builtin))
}

/// Whether CPython has a slot for the method, which gives it a class of its own.
fn is_operator(name: &str) -> bool {
    const ORDINARY: [&str; 16] = [
        "bytes",
        "ceil",
        "copy",
        "dir",
        "enter",
        "exit",
        "floor",
        "format",
        "getnewargs",
        "getstate",
        "reduce",
        "reduce_ex",
        "reversed",
        "round",
        "setstate",
        "trunc",
    ];
    name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).is_some_and(|stem| !ORDINARY.contains(&stem))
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
        descriptor::wrap(
            cx,
            &descriptor::BUILTIN_CLASS_METHOD,
            new(&BUILTIN_FUNCTION, Receiver::Class, overloads).into(),
        )
    } else if tagged("function").is_some() {
        new(&BUILTIN_FUNCTION, Receiver::None, overloads).into()
    } else if name == "__new__" {
        new(&BUILTIN_FUNCTION, Receiver::Class, overloads).into()
    } else {
        new(if is_operator(name) { &SLOT_WRAPPER } else { &METHOD_DESCRIPTOR }, Receiver::Instance, overloads).into()
    }
}

/// The built-in behind a function, a method or an accessor, and what it is bound to.
fn parts(cx: &Context, value: Value) -> Result<(&Builtin, Option<Value>)> {
    let method = value.downcast::<Method>(cx).map(|method| method.get(cx));
    let getter = value.downcast::<Accessor>(cx).map(|accessor| accessor.get(cx).getter.into());
    let builtin = Gc::<Builtin>::from_value(cx, getter.or(method.map(|method| method.function)).unwrap_or(value))?;
    Ok((builtin.get(cx), method.map(|method| method.receiver)))
}

#[natives]
mod description {
    #[native(getter)]
    fn __name__(cx: &Context, this: Value) -> Result<Value> {
        Ok(new_str(cx, &parts(cx, this)?.0.name))
    }

    #[native(getter)]
    fn __qualname__(cx: &Context, this: Value) -> Result<Value> {
        Ok(new_str(cx, &parts(cx, this)?.0.qualname(cx)))
    }

    #[native(getter)]
    fn __doc__(cx: &Context, this: Value) -> Result<Option<Value>> {
        Ok(parts(cx, this)?.0.documentation(cx).map(|entry| new_str(cx, &entry.text())))
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Value) -> Result<Value> {
        let (Builtin { name, owner, .. }, receiver) = parts(cx, this)?;
        match (new_str(cx, name), receiver.or(owner.map(Value::from))) {
            (name, Some(holder)) => ops::reduce_to_builtin(cx, "getattr", &[holder, name]),
            (name, None) => Ok(name),
        }
    }
}

#[natives]
mod function {
    #[native]
    fn __call__(cx: &mut Context, this: Value, args: Rest, keywords: Keywords) -> Result<Value> {
        ops::forward(cx, this, &[], Some(args.0), keywords)
    }

    #[native]
    fn __repr__(cx: &Context, this: Value) -> Result<Value> {
        let (Builtin { name, owner, receiver: kind, .. }, receiver) = parts(cx, this)?;
        let holder = receiver.or(owner.filter(|_| *kind != Receiver::Instance).map(Value::from));
        Ok(new_str(
            cx,
            &match (holder, owner.map(|owner| &owner.get(cx).name)) {
                (Some(holder), _) if METHOD_WRAPPER.has_instance(cx, this) => {
                    object::describe(&format!("method-wrapper '{name}' of {} object", type_name(cx, holder)), holder)
                }
                (Some(holder), _) => {
                    object::describe(&format!("built-in method {name} of {} object", type_name(cx, holder)), holder)
                }
                (None, Some(owner)) if is_operator(name) => format!("<slot wrapper '{name}' of '{owner}' objects>"),
                (None, Some(owner)) => format!("<method '{name}' of '{owner}' objects>"),
                (None, None) => format!("<built-in function {name}>"),
            },
        ))
    }

    /// What `inspect.signature` reads. Defaults are Rust expressions, so only the manual can describe them.
    #[native(getter)]
    fn __text_signature__(cx: &Context, this: Value) -> Result<Option<Value>> {
        let builtin @ Builtin { overloads, receiver, owner, name, .. } = parts(cx, this)?.0;
        let first = match receiver {
            Receiver::Instance => Some("$self"),
            Receiver::Class => Some("$type"),
            Receiver::None => owner.is_none().then_some("$module"),
        };
        if let Some(listed) = builtin.documentation(cx).and_then(|entry| entry.signature(first.unwrap_or(""))) {
            return Ok(Some(new_str(cx, &listed)));
        }
        let parameters = &overloads[0].parameters[usize::from(*receiver != Receiver::None)..];
        if parameters.iter().any(|parameter| parameter.is_optional) || name == "__new__" {
            return Ok(None);
        }
        let of_kind = |kind, prefix: &'static str| {
            parameters
                .iter()
                .filter(move |it| it.kind == kind)
                .map(move |it| format!("{prefix}{}", it.name.replace("class", "cls")))
        };
        let mut words: Vec<String> =
            first.map(String::from).into_iter().chain(of_kind(ParameterKind::Positional, "")).collect();
        words.extend((!words.is_empty()).then(|| "/".into()));
        words.extend(
            of_kind(ParameterKind::Either, "")
                .chain(of_kind(ParameterKind::Rest, "*"))
                .chain(of_kind(ParameterKind::KeywordRest, "**")),
        );
        Ok(Some(new_str(cx, &format!("({})", words.join(", ")))))
    }
}

#[natives]
mod bound {
    #[native]
    fn __hash__(cx: &Context, this: Value) -> i64 {
        method::hash(cx, this)
    }

    #[native(getter)]
    fn __self__(cx: &mut Context, this: Value) -> Result<Option<Value>> {
        match parts(cx, this)? {
            (_, Some(receiver)) => Ok(Some(receiver)),
            (&Builtin { owner: Some(owner), receiver, .. }, _) => {
                Ok((receiver == Receiver::Class).then_some(owner.into()))
            }
            (&Builtin { module, .. }, _) => crate::import::import(cx, module).map(Some),
        }
    }

    #[native(getter)]
    fn __module__(cx: &Context, this: Value) -> Result<Option<Value>> {
        parts(cx, this).map(|(builtin, _)| builtin.owner.is_none().then(|| new_str(cx, builtin.module)))
    }
}

#[natives]
mod owned {
    #[native(getter)]
    fn __objclass__(cx: &Context, this: Value) -> Result<Option<Gc<Type>>> {
        Ok(parts(cx, this)?.0.owner)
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
    fn __delete__(cx: &mut Context, this: Gc<Accessor>, instance: Value) -> Result<Value> {
        let setter = this.get(cx).setter.ok_or_else(|| not_writable(cx, this, instance))?;
        if !setter.get(cx).overloads[0].parameters[1].is_optional {
            return Err(type_error(format!("{} may not be deleted", setter.get(cx).name)));
        }
        ops::call(cx, setter.into(), &[instance])
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Accessor>) -> Value {
        let Builtin { name, owner, .. } = this.get(cx).getter.get(cx);
        new_str(cx, &format!("<attribute '{name}' of '{}' objects>", owner.map_or("", |owner| &owner.get(cx).name)))
    }

    fn not_writable(cx: &Context, accessor: Gc<Accessor>, instance: Value) -> Error {
        let name = &accessor.get(cx).getter.get(cx).name;
        errors::ATTRIBUTE_ERROR
            .error(cx, format!("attribute '{name}' of '{}' objects is not writable", type_name(cx, instance)))
    }
}
