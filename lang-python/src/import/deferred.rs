//! Imports and definitions that wait. Most programs use little of a library module, so it imports other modules, and
//! makes most of its classes, when their names are first used.

use dlr_core::Closure;

use super::statements::{import_from, import_statement};
use super::{Library, loaded, while_loading};
use crate::prelude::*;

/// The property of a module's globals that holds a dict: from each name that waits, to its module and member,
/// or to the closure that defines it.
const WAITING: &str = "\0waiting";

fn waiting(cx: &Context, globals: Gc<Namespace>) -> Option<Dict> {
    Dict::of(cx, globals.value().property(cx, WAITING)?)
}

/// `[globals, name, module, member or nil]`: does an import at the top level of a module, or puts it off.
pub fn import_when_used(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let &[globals, key, module, member] = args else { unreachable!("the lowering passes four") };
    let (globals, name) = (FromValue::from_value(cx, globals)?, Name::from_value(cx, key)?);
    let module_name = Name::from_value(cx, module)?;
    // What a built-in module lacks must be noticed at once, since importers rely on that error.
    let source = Library::of(cx).find(&module_name).and_then(|entry| entry.source);
    let can_wait = source.is_some_and(|source| member.is_nil() || !source.is_builtin);
    if !can_wait || loaded(cx, &module_name).is_some() || Gc::<Namespace>::value_of(globals, cx, &name).is_some() {
        return define(cx, globals, &name, module, member);
    }
    wait(cx, globals, key, new_tuple(cx, &[module, member]))
}

/// `[globals, name, closure]`: puts off a definition, unless the module is being reloaded.
pub fn define_when_used(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let &[globals, key, closure] = args else { unreachable!("the lowering passes three") };
    let globals = Gc::<Namespace>::from_value(cx, globals)?;
    match globals.value_of(cx, &Name::from_value(cx, key)?) {
        Some(_) => cx.call(FromValue::from_value(cx, closure)?, &[]),
        None => wait(cx, globals, key, closure),
    }
}

fn wait(cx: &mut Context, globals: Gc<Namespace>, key: Value, source: Value) -> Result<Value> {
    let names = waiting(cx, globals).unwrap_or_else(|| Dict::new(cx));
    globals.value().set_property(cx, WAITING, names.into());
    names.set(cx, key, source).map(|()| Value::NIL)
}

fn define(cx: &mut Context, globals: Gc<Namespace>, name: &str, module: Value, member: Value) -> Result<Value> {
    let members = if member.is_nil() { member } else { new_tuple(cx, &[member]) };
    let module = import_statement(cx, &[module, globals.into(), members, Value::int(0)])?;
    let value = if member.is_nil() { module } else { import_from(cx, &[module, member])? };
    globals.set(cx, name, value);
    forget(cx, globals, name).map(|_| value)
}

/// Does whatever `name`, which is not among `globals`, is waiting for, if it is.
pub(crate) fn resolve(cx: &mut Context, globals: Gc<Namespace>, name: &str) -> Result<Option<Value>> {
    let Some(source) = waiting(cx, globals).and_then(|names| names.get_str(cx, name)) else { return Ok(None) };
    if let Some(closure) = source.downcast::<Closure>(cx) {
        // While it runs the name is undefined, as it would have been. If it is stopped, it can be tried again.
        forget(cx, globals, name)?;
        return match while_loading(cx, globals, |cx| cx.call(closure, &[])) {
            Ok(_) => Ok(globals.value_of(cx, name)),
            Err(error) => wait(cx, globals, new_str(cx, name), source).and(Err(error)),
        };
    }
    let source = Gc::<List>::from_value(cx, source)?.items(cx);
    define(cx, globals, name, source[0], source[1]).map(Some)
}

/// Does all that is waiting, for something that lists `globals`.
pub(crate) fn resolve_all(cx: &mut Context, globals: Gc<Namespace>) -> Result<()> {
    while let Some((key, _)) = waiting(cx, globals).and_then(|names| names.next_pair(cx, &mut 0)) {
        let name = Name::from_value(cx, key)?;
        if globals.value_of(cx, &name).is_some() {
            forget(cx, globals, &name)?;
        } else {
            resolve(cx, globals, &name)?;
        }
    }
    Ok(())
}

/// Returns whether `name` was waiting.
pub(crate) fn forget(cx: &mut Context, globals: Gc<Namespace>, name: &str) -> Result<bool> {
    Ok(waiting(cx, globals).map_or(Ok(None), |names| names.remove(cx, new_str(cx, name)))?.is_some())
}
