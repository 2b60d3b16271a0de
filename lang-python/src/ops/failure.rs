//! Raising, catching and warning.

use crate::objects::exception;
use crate::prelude::*;

/// The error that raises `exception` from here.
pub fn raise(cx: &mut Context, exception: Value) -> Error {
    exception::chain(cx, exception);
    Error::Raise(exception)
}

/// The error that raises an instance of the class `name` of a module of the library.
pub fn library_error(cx: &mut Context, module: &str, name: &str, message: impl AsRef<str>) -> Error {
    crate::import::call_library(cx, module, name, &[new_str(cx, message.as_ref())])
        .map_or_else(|error| error, |exception| raise(cx, exception))
}

/// The exception that `error` is, or the error itself if it cannot be caught.
pub fn caught(cx: &mut Context, error: Error) -> Result<Value> {
    cx.catch(crate::state::state(cx).id, error)
}

/// `None` if `result` is an exception of `class`.
pub fn unless<T>(cx: &mut Context, result: Result<T>, class: &'static TypeDef) -> Result<Option<T>> {
    result.map(Some).or_else(|error| {
        let exception = caught(cx, error)?;
        if crate::interop::exception_class(cx, exception)?.extends(cx, class) {
            Ok(None)
        } else {
            Err(Error::Raise(exception))
        }
    })
}

/// `error`, with `note` added to its exception.
pub fn with_note(cx: &mut Context, error: Error, note: &str) -> Error {
    let noted = caught(cx, error)
        .and_then(|exception| ops::call_special(cx, "add_note", &[exception, new_str(cx, note)]).map(|_| exception));
    noted.map_or_else(|error| error, Error::Raise)
}

/// `warnings.warn`, on behalf of the innermost Python code.
pub fn warn(cx: &mut Context, category: &'static TypeDef, message: impl AsRef<str>) -> Result<()> {
    crate::import::call_library(cx, "_warnings", "warn", &[new_str(cx, message.as_ref()), category.class(cx).into()])
        .map(drop)
}

/// For the `__new__` of `base`, which takes no keywords unless `class` has an `__init__` that might.
pub fn refuse_keywords(cx: &mut Context, class: Gc<Type>, base: &'static TypeDef, keywords: Keywords) -> Result<()> {
    let is_refused = !keywords.0.is_empty(cx) && class.find(cx, "__init__") == base.class(cx).find(cx, "__init__");
    if is_refused { Err(type_error(format!("{}() takes no keyword arguments", base.name))) } else { Ok(()) }
}
