//! The `builtins` module. Its names are defined as they are first looked up.

mod classes;
mod code;
mod console;
mod evaluation;
mod iterators;
pub(crate) mod loops;
mod numbers;
mod objects;
mod reductions;

pub(crate) use classes::settle_instance;
pub use classes::{is_instance, is_plain_instance, is_plain_subclass, is_subclass};
pub(crate) use code::{compile_source, syntax_error};
use dlr_core::natives::NativeFunction;
pub(crate) use iterators::{inline_next, reversed_list};
pub(crate) use objects::bind_length;
pub use objects::{is_callable, length};

use crate::objects::*;
use crate::prelude::*;
use crate::state::state;

static FUNCTIONS: &[&[NativeFunction]] = &[
    classes::functions::NATIVES,
    code::functions::NATIVES,
    evaluation::functions::NATIVES,
    console::functions::NATIVES,
    iterators::functions::NATIVES,
    numbers::functions::NATIVES,
    objects::functions::NATIVES,
    reductions::functions::NATIVES,
];

static CLASSES: &[&TypeDef] = &[
    &OBJECT,
    &class::TYPE,
    &int::INT,
    &int::BOOL,
    &float::FLOAT,
    &complex::COMPLEX,
    &str::STR,
    &bytes::BYTES,
    &bytes::BYTEARRAY,
    &buffer::MEMORYVIEW,
    &list::LIST,
    &tuple::TUPLE,
    &dict::DICT,
    &set::SET,
    &set::FROZENSET,
    &range::RANGE,
    &slice::SLICE,
    &superobject::SUPER,
    &descriptor::PROPERTY,
    &descriptor::CLASS_METHOD,
    &descriptor::STATIC_METHOD,
    &iterators::ENUMERATE,
    &iterators::ZIP,
    &iterators::MAP,
    &iterators::FILTER,
    &iterators::REVERSED,
];

/// Names, with the module and member that they stand for.
const FROM_LIBRARY: [(&str, &str, &str); 7] = [
    ("BaseExceptionGroup", "_exceptiongroup", "BaseExceptionGroup"),
    ("ExceptionGroup", "_exceptiongroup", "ExceptionGroup"),
    ("open", "_io", "open"),
    ("exit", "sys", "exit"),
    ("quit", "sys", "exit"),
    ("help", "_interactive", "help"),
    ("breakpoint", "_interactive", "breakpoint"),
];

pub(crate) fn namespace(cx: &Context) -> Gc<Namespace> {
    *state(cx).builtins.get_or_init(|| Namespace::new(cx))
}

fn make(cx: &mut Context, name: &str) -> Result<Option<Value>> {
    if let Some(&(_, module, member)) = FROM_LIBRARY.iter().find(|(known, ..)| *known == name) {
        let module = crate::import::import(cx, module)?;
        return ops::get_attr(cx, module, member).map(Some);
    }
    Ok(match name {
        "NotImplemented" => Some(not_implemented(cx)),
        "Ellipsis" => Some(ellipsis(cx)),
        "__debug__" | "True" => Some(Value::TRUE),
        "False" => Some(Value::FALSE),
        "None" => Some(Value::NIL),
        "IOError" | "EnvironmentError" => Some(errors::OS_ERROR.class(cx).into()),
        _ => (CLASSES.iter().chain(errors::ALL).find(|class| class.name == name).map(|class| class.class(cx).into()))
            .or_else(|| builtin::new_function(cx, "builtins", FUNCTIONS, name)),
    })
}

/// The built-in `name`.
pub(crate) fn find(cx: &mut Context, name: &str) -> Result<Option<Value>> {
    if let Some(known) = namespace(cx).value_of(cx, name) {
        return Ok(Some(known));
    }
    // Otherwise a script has deleted it.
    if !state(cx).made_builtins.borrow().contains(name)
        && let Some(value) = make(cx, name)?
    {
        state(cx).made_builtins.borrow_mut().insert(name.into());
        namespace(cx).set(cx, name, value);
    }
    Ok(namespace(cx).value_of(cx, name))
}

/// The same, for a rule.
pub(crate) fn lookup(cx: &mut Context, rule: &mut RuleBuilder, name: &Name) -> Result<Option<Operand>> {
    find(cx, name)?;
    Ok(namespace(cx).lookup(cx, rule, name))
}

/// The mapping of built-ins for code whose globals are `globals`.
pub(crate) fn seen_from(cx: &mut Context, globals: Value) -> Result<Value> {
    let chosen = globals.downcast::<Namespace>(cx).and_then(|globals| globals.value_of(cx, "__builtins__"));
    match chosen.map(|chosen| chosen.downcast::<module::Module>(cx).ok_or(chosen)) {
        Some(Err(mapping)) => Ok(mapping),
        Some(Ok(module)) => ops::get_attr(cx, module.into(), "__dict__"),
        None => whole_namespace(cx).map(|builtins| Dict::of_names(cx, builtins.into()).into()),
    }
}

/// The classes that are written in Rust and have built-in names.
pub(crate) fn classes(cx: &Context) -> impl Iterator<Item = Gc<Type>> {
    CLASSES.iter().chain(errors::ALL).map(|class| class.class(cx))
}
/// The namespace, with everything defined.
pub(crate) fn whole_namespace(cx: &mut Context) -> Result<Gc<Namespace>> {
    if state(cx).has_all_builtins.replace(true) {
        return Ok(namespace(cx));
    }
    let functions = FUNCTIONS.iter().copied().flatten().flat_map(|function| function.names.iter().copied());
    let mut names = functions
        .chain(CLASSES.iter().chain(errors::ALL).map(|class| class.name))
        .chain(["NotImplemented", "Ellipsis", "__debug__", "IOError", "EnvironmentError", "None", "True", "False"])
        .chain(FROM_LIBRARY.map(|(name, ..)| name));
    names.try_for_each(|name| find(cx, name).map(drop)).map(|()| namespace(cx))
}
