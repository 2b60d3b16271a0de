//! Imports and definitions that wait. Most programs use little of a library module, so it imports other modules, and
//! makes most of its classes and functions, when their names are first used.

use super::statements::{absolute_name, import_from, import_statement};
use super::{Library, import, loaded, while_loading};
use crate::lower::Definition;
use crate::objects::module::Module;
use crate::prelude::*;

/// The property of a module's globals that holds a dict: from each name that waits, to its module, or the name of that,
/// and its member; or to its [`Definition`].
const WAITING: &str = "\0waiting";
/// The property of a package's globals that says that an import of one of its own modules has waited.
const HAS_WAITING_MODULES: &str = "\0has waiting modules";

fn waiting(cx: &Context, globals: Gc<Namespace>) -> Option<Dict> {
    Dict::of(cx, globals.value().property(cx, WAITING)?)
}

/// `[globals, name, module, member or nil, level]`: does an import at the top level of a module, or puts it off.
pub fn import_when_used(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let &[globals, key, module, member, level] = args else { unreachable!("the lowering passes five") };
    let (written, level) = (Name::from_value(cx, module)?, level.as_int().unwrap_or(0));
    let module_name = absolute_name(cx, &written, globals, level)?;
    let (globals, name) = (Gc::<Namespace>::from_value(cx, globals)?, Name::from_value(cx, key)?);
    let (module, is_package) = (new_str(cx, &module_name), globals.value_of(cx, "__path__").is_some());
    // What a built-in module lacks must be noticed at once, since importers rely on that error.
    let source = Library::of(cx).find(&module_name).and_then(|entry| entry.source);
    let can_wait = source.is_some_and(|source| member.is_nil() || !source.is_builtin) && (level == 0 || is_package);
    if !can_wait || loaded(cx, &module_name).is_some() || globals.value_of(cx, &name).is_some() {
        return define(cx, globals, &name, module, member);
    }
    if level > 0 {
        globals.value().set_property(cx, HAS_WAITING_MODULES, Value::TRUE);
    }
    wait(cx, globals, &name, new_tuple(cx, &[module, member])).map(|()| Value::NIL)
}

/// Puts off a definition, unless the module is being reloaded.
pub(crate) fn define_when_used(cx: &mut Context, globals: Value, definition: Definition) -> Result<()> {
    let (globals, name) = (Gc::<Namespace>::from_value(cx, globals)?, Name::new(definition.name()));
    match globals.value_of(cx, &name) {
        Some(_) => super::run_code(cx, definition.prototype()?, globals),
        None => wait(cx, globals, &name, cx.alloc_internal(definition).into()),
    }
}

/// Puts off `from module import name`, if the name is waiting there too. Returns whether it has.
pub(super) fn pass_on(cx: &mut Context, module: Value, name: &str, globals: Value) -> Result<bool> {
    let Some((module, globals)) = module.downcast::<Module>(cx).zip(globals.downcast::<Namespace>(cx)) else {
        return Ok(false);
    };
    let theirs = module.get(cx).namespace;
    let is_waiting = waiting(cx, theirs).is_some_and(|names| names.get_str(cx, name).is_some());
    if !is_waiting || theirs.value_of(cx, name).or(globals.value_of(cx, name)).is_some() {
        return Ok(false);
    }
    let source = new_tuple(cx, &[module.into(), new_str(cx, name)]);
    wait(cx, globals, name, source).map(|()| true)
}

fn wait(cx: &mut Context, globals: Gc<Namespace>, name: &str, source: Value) -> Result<()> {
    let names = waiting(cx, globals).unwrap_or_else(|| Dict::new(cx));
    globals.value().set_property(cx, WAITING, names.into());
    // Code that has run so far may have found a built-in by that name.
    globals.invalidate_lookups_of(cx, name);
    names.set(cx, new_str(cx, name), source)
}

/// A package's attribute for one of its modules, which an import that is waiting might have brought in.
fn own_module(cx: &mut Context, globals: Gc<Namespace>, name: &str) -> Result<Option<Value>> {
    if globals.value().property(cx, HAS_WAITING_MODULES).is_none() || name.starts_with("__") {
        return Ok(None);
    }
    let name = format!("{}.{name}", Module { namespace: globals }.name(cx));
    Library::of(cx).find(&name).map(|_| import(cx, &name)).transpose()
}

fn define(cx: &mut Context, globals: Gc<Namespace>, name: &str, module: Value, member: Value) -> Result<Value> {
    let members = if member.is_nil() { member } else { new_tuple(cx, &[member]) };
    let module = if module.is::<Module>(cx) {
        module
    } else {
        import_statement(cx, &[module, globals.into(), members, Value::int(0)])?
    };
    let value = if member.is_nil() { module } else { import_from(cx, &[module, member])? };
    globals.set(cx, name, value);
    forget(cx, globals, name).map(|_| value)
}

/// Does whatever `name`, which is not among `globals`, is waiting for, if it is.
pub(crate) fn resolve(cx: &mut Context, globals: Gc<Namespace>, name: &str) -> Result<Option<Value>> {
    let Some(source) = waiting(cx, globals).and_then(|names| names.get_str(cx, name)) else {
        return own_module(cx, globals, name);
    };
    if let Some(definition) = source.downcast::<Definition>(cx) {
        let code = definition.get(cx).prototype()?.clone();
        // While it runs the name is undefined, as it would have been. If it is stopped, it can be tried again.
        forget(cx, globals, name)?;
        return match while_loading(cx, globals, |cx| super::run_code(cx, &code, globals)) {
            Ok(()) => Ok(globals.value_of(cx, name)),
            Err(error) => wait(cx, globals, name, source).and(Err(error)),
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
