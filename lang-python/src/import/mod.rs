//! Loading and remembering modules. `importlib` takes no part unless a script has added to `sys.meta_path`.

pub(crate) mod deferred;
mod library;
mod search;
pub(crate) mod statements;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use library::Compiled;
pub use library::{Library, ModuleDef, Postponed, SourceDef};
pub use search::{Location, locate};

use crate::builtins;
use crate::lower::Options;
use crate::objects::descriptor::set_member;
use crate::objects::module::{self, Module};
use crate::prelude::*;
use crate::state::state;

/// `sys.modules`.
pub fn modules(cx: &Context) -> Dict {
    *state(cx).modules.get_or_init(|| Dict::new(cx))
}

/// The module `name`, if it has been imported.
pub fn loaded(cx: &Context, name: &str) -> Option<Value> {
    state(cx).modules.get()?.get_str(cx, name)
}

/// A global of the module `name`, if that has been imported and has it. No script code runs.
pub fn loaded_member(cx: &Context, module: &str, name: &str) -> Option<Value> {
    loaded(cx, module)?.downcast::<Module>(cx)?.get(cx).namespace.value_of(cx, name)
}

/// Imports the module with this absolute name, and the packages above it.
pub fn import(cx: &mut Context, name: &str) -> Result<Value> {
    try_import(cx, name)?.ok_or_else(|| {
        let reason = (Library::of(cx).explain_absence)(name).map(|reason| format!(": {reason}")).unwrap_or_default();
        not_found(cx, name, &format!("No module named '{name}'{reason}"))
    })
}

/// Calls a function of the standard library.
pub fn call_library(cx: &mut Context, module: &str, function: &str, args: &[Value]) -> Result<Value> {
    let module = import(cx, module)?;
    ops::call_method(cx, module, function, args)
}

/// Gives the scope's variables what a program run from `path` expects.
pub(crate) fn begin_program(cx: &mut Context, globals: Gc<Namespace>, path: &Path) {
    state(cx).program_directory.get_or_init(|| path.parent().map(Path::to_path_buf).unwrap_or_default());
    globals.set(cx, "__name__", new_str(cx, "__main__"));
    globals.set(cx, "__file__", new_str(cx, &path.to_string_lossy()));
}

/// What `sys.path` starts as.
pub fn initial_path(cx: &Context) -> Vec<PathBuf> {
    state(cx).program_directory.get().into_iter().chain(cx.search_paths()).cloned().collect()
}

/// Whether the module whose globals these are is still being imported.
pub(crate) fn is_loading(cx: &Context, namespace: Gc<Namespace>) -> bool {
    state(cx).loading.borrow().contains(&namespace)
}

/// Whether any module is being imported.
pub fn is_importing(cx: &Context) -> bool {
    !state(cx).loading.borrow().is_empty()
}
/// Whether `importlib` can be asked for a module's spec, which it cannot while it is being imported itself.
pub(crate) fn can_describe(cx: &Context) -> bool {
    let name = |&namespace| Module { namespace }.name(cx);
    !state(cx).loading.borrow().iter().map(name).any(|name| name == "importlib" || name == "_importers")
}

fn not_found(cx: &mut Context, name: &str, message: &str) -> Error {
    let exception = errors::MODULE_NOT_FOUND_ERROR.exception(cx, &[new_str(cx, message)]);
    set_member(cx, exception, "msg", new_str(cx, message));
    set_member(cx, exception, "name", new_str(cx, name));
    Error::Raise(exception)
}

fn known(cx: &mut Context, name: &str) -> Result<Option<Value>> {
    match loaded(cx, name) {
        Some(Value::NIL) => Err(not_found(cx, name, &format!("import of {name} halted; None in sys.modules"))),
        module => Ok(module),
    }
}

fn try_import(cx: &mut Context, name: &str) -> Result<Option<Value>> {
    if let Some(module) = known(cx, name)? {
        return Ok(Some(module));
    }
    cx.poll()?;
    let Some((parent_name, last)) = name.rsplit_once('.') else {
        return load(cx, name, None)?.map_or_else(|| load_from_host(cx, name), |module| Ok(Some(module)));
    };
    let parent = import(cx, parent_name)?;
    if let Some(module) = known(cx, name)? {
        return Ok(Some(module));
    }
    if crate::objects::class::is_foreign(cx, parent) {
        return load_from_host(cx, name);
    }
    let Some(path) = ops::try_get_attr(cx, parent, "__path__")? else {
        return Err(not_found(cx, name, &format!("No module named '{name}'; '{parent_name}' is not a package")));
    };
    load(cx, name, Some(path))?.map(|module| ops::set_attr(cx, parent, last, module).map(|()| module)).transpose()
}

fn load(cx: &mut Context, name: &str, package_path: Option<Value>) -> Result<Option<Value>> {
    match name {
        "__main__" => {
            let variables = cx.variables();
            return register(cx, name, variables).map(Some);
        }
        "builtins" => return run_module(cx, name, builtins::namespace(cx), |_| Ok(())).map(Some),
        _ => {}
    }
    let finders = loaded_member(cx, "sys", "meta_path").and_then(|finders| finders.downcast::<List>(cx));
    if finders.is_some_and(|finders| finders.len(cx) > 1)
        && !Library::of(cx).find(name).is_some_and(|entry| entry.is_builtin())
    {
        let module =
            call_library(cx, "_importers", "load_with_hooks", &[new_str(cx, name), package_path.unwrap_or_default()])?;
        return Ok(Some(module).filter(|module| !module.is_nil()));
    }
    let Some(location) = locate(cx, name, package_path)? else { return Ok(None) };
    let namespace = Namespace::new(cx);
    location.file(cx).into_iter().for_each(|file| namespace.set(cx, "__file__", file));
    if let Some(path) = location.package_path(cx) {
        namespace.set(cx, "__path__", path);
        namespace.set(cx, "__package__", new_str(cx, name));
    }
    let fill = |cx: &mut Context| match location {
        Location::Library(entry) => entry.run(cx, namespace),
        Location::File(path) => {
            let code = builtins::compile_source(cx, &Arc::new(cx.read_source(&path)?), Options::default())?;
            run_code(cx, &code, namespace)
        }
        Location::Portions(_) => Ok(()),
    };
    run_module(cx, name, namespace, fill).map(Some)
}

fn load_from_host(cx: &mut Context, name: &str) -> Result<Option<Value>> {
    cx.host_global(name)?.map(|module| modules(cx).set(cx, new_str(cx, name), module).map(|()| module)).transpose()
}
fn run_code(cx: &mut Context, code: &dlr_core::Prototype, globals: Gc<Namespace>) -> Result<()> {
    let closure = cx.instantiate(code, globals.into())?;
    cx.call(closure, &[]).map(drop)
}

fn register(cx: &mut Context, name: &str, namespace: Gc<Namespace>) -> Result<Value> {
    let module = module::MODULE.alloc(cx, Module { namespace });
    modules(cx).set(cx, new_str(cx, name), module).map(|()| module)
}

/// Does `work`, which defines some of a module's globals. No other green thread takes a turn meanwhile.
fn while_loading<R>(cx: &mut Context, namespace: Gc<Namespace>, work: impl FnOnce(&mut Context) -> R) -> R {
    state(cx).loading.borrow_mut().push(namespace);
    let outcome = work(cx);
    let mut loading = state(cx).loading.borrow_mut();
    loading.iter().rposition(|&other| other == namespace).map(|index| loading.remove(index));
    outcome
}

/// Registers a module, and forgets it again if `fill` fails. The module may put something else in its place.
fn run_module(
    cx: &mut Context,
    name: &str,
    namespace: Gc<Namespace>,
    fill: impl FnOnce(&mut Context) -> Result<()>,
) -> Result<Value> {
    let (key, package) = (new_str(cx, name), new_str(cx, name.rsplit_once('.').map_or("", |(package, _)| package)));
    for (name, value) in [("__name__", key), ("__doc__", Value::NIL), ("__package__", package)] {
        if namespace.value_of(cx, name).is_none() {
            namespace.set(cx, name, value);
        }
    }
    let module = register(cx, name, namespace)?;
    if let Err(error) = while_loading(cx, namespace, fill) {
        modules(cx).remove(cx, key)?;
        return Err(error);
    }
    Ok(loaded(cx, name).unwrap_or(module))
}
