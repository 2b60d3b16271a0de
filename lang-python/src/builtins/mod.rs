//! The `builtins` module. Its names are defined as they are first looked up.

mod classes;
mod code;
mod console;
mod iterators;
pub(crate) mod loops;
mod numbers;
mod objects;
mod reductions;

pub use classes::{is_instance, is_subclass};
use dlr_core::natives::NativeFunction;
pub(crate) use iterators::inline_next;
pub(crate) use objects::bind_length;
pub use objects::{is_callable, length};

use crate::objects::*;
use crate::prelude::*;
use crate::state::state;

static FUNCTIONS: &[&[NativeFunction]] = &[
    classes::functions::NATIVES,
    code::functions::NATIVES,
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
    &bytes::MEMORYVIEW,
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
const FROM_LIBRARY: [(&str, &str, &str); 5] = [
    ("BaseExceptionGroup", "_exceptiongroup", "BaseExceptionGroup"),
    ("ExceptionGroup", "_exceptiongroup", "ExceptionGroup"),
    ("open", "io", "open"),
    ("exit", "sys", "exit"),
    ("quit", "sys", "exit"),
];

fn namespace(cx: &Context) -> Gc<Namespace> {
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
        "__debug__" => Some(Value::TRUE),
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
    Ok(make(cx, name)?.inspect(|&value| namespace(cx).set(cx, name, value)))
}

/// The same, for a rule.
pub(crate) fn lookup(cx: &mut Context, rule: &mut RuleBuilder, name: &Name) -> Result<Option<Operand>> {
    find(cx, name)?;
    Ok(namespace(cx).lookup(cx, rule, name))
}

/// The namespace, with all that is written in Rust defined.
pub(crate) fn whole_namespace(cx: &mut Context) -> Result<Gc<Namespace>> {
    let functions = FUNCTIONS.iter().copied().flatten().flat_map(|function| function.names.iter().copied());
    let mut names = functions
        .chain(CLASSES.iter().chain(errors::ALL).map(|class| class.name))
        .chain(["NotImplemented", "Ellipsis"]);
    names.try_for_each(|name| find(cx, name).map(drop)).map(|()| namespace(cx))
}
