//! The classes in Errno, each made when it is first needed.

use std::io;

use dlr_core::platform::{error_number, error_text};
use dlr_library::constants::errors;

use crate::builtins::catalog::ConstantFamily;
use crate::builtins::exception::Exception;
use crate::model::constants::give_name;
use crate::model::lookup::Search;
use crate::prelude::*;

pub const CONSTANTS: ConstantFamily =
    ConstantFamily { names: || errors().map(|(name, _)| name.to_string()).collect(), make: make_class };

fn make_class(cx: &mut Context, name: &str) -> Result<Value> {
    let number = errors().find(|(known, _)| *known == name).map_or(0, |(_, number)| number);
    if name_of_number(number) != Some(name) {
        return Ok(class_of_number(cx, number).map_or(Value::NIL, Into::into));
    }
    let class = Module::new_class(cx, Builtin::SystemCallError.module(cx));
    give_name(cx, class, Some(&format!("Errno::{name}")), true);
    class.get(cx).constants.set(cx, "Errno", number.into());
    Ok(class.into())
}

fn name_of_number(number: i32) -> Option<&'static str> {
    errors().find(|&(_, known)| known == number).map(|(name, _)| name)
}

fn class_of_number(cx: &mut Context, number: i32) -> Option<Gc<Module>> {
    let name = Name::new_static(name_of_number(number)?);
    Search::once().own_constant(cx, Builtin::Errno.module(cx), &name).ok()??.value.downcast(cx)
}

/// The exception for `error`, with `detail` after its words.
pub fn exception(cx: &mut Context, error: &io::Error, detail: &str) -> Option<Gc<Exception>> {
    let class = class_of_number(cx, error_number(error))?;
    Some(Exception::of_class(cx, class, &format!("{}{detail}", error_text(error))))
}

/// Words a failure on `subject` as CRuby's `function` would.
pub fn worded<T>(cx: &mut Context, function: &str, subject: impl std::fmt::Display, outcome: Result<T>) -> Result<T> {
    outcome.map_err(|error| {
        let detail = if function.is_empty() { format!(" - {subject}") } else { format!(" @ {function} - {subject}") };
        let worded = error
            .as_io()
            .filter(|error| error.raw_os_error().is_some())
            .and_then(|error| exception(cx, error, &detail));
        worded.map_or(error, |exception| Error::Raise(exception.into()))
    })
}

#[natives]
pub mod methods {
    #[native(singleton)]
    fn __class_for(cx: &mut Context, _this: Value, number: i32) -> Option<Gc<Module>> {
        class_of_number(cx, number)
    }

    #[native(singleton)]
    fn __words(cx: &Context, _this: Value, number: i32) -> Str {
        string(cx, error_text(&io::Error::from_raw_os_error(number)))
    }
}
