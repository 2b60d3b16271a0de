//! Imports that wait. A module of the library often needs another for only a few of its functions, so it imports that
//! when the name is first used.

use super::statements::{import_from, import_statement};
use super::{Library, loaded};
use crate::prelude::*;

/// The property of a module's globals that holds a dict: from each name that waits, to its module and member.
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
    let names = waiting(cx, globals).unwrap_or_else(|| Dict::new(cx));
    globals.value().set_property(cx, WAITING, names.into());
    names.set(cx, key, new_tuple(cx, &[module, member])).map(|()| Value::NIL)
}

fn define(cx: &mut Context, globals: Gc<Namespace>, name: &str, module: Value, member: Value) -> Result<Value> {
    let members = if member.is_nil() { member } else { new_tuple(cx, &[member]) };
    let module = import_statement(cx, &[module, globals.into(), members, Value::int(0)])?;
    let value = if member.is_nil() { module } else { import_from(cx, &[module, member])? };
    globals.set(cx, name, value);
    forget(cx, globals, name).map(|_| value)
}

/// Does the import that `name`, which is not among `globals`, is waiting for, if it is.
pub(crate) fn resolve(cx: &mut Context, globals: Gc<Namespace>, name: &str) -> Result<Option<Value>> {
    let Some(source) = waiting(cx, globals).and_then(|names| names.get_str(cx, name)) else { return Ok(None) };
    let source = Gc::<List>::from_value(cx, source)?.items(cx);
    define(cx, globals, name, source[0], source[1]).map(Some)
}

/// Does all the imports that are waiting, for something that lists `globals`.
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
