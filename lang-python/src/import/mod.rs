//! Finding, loading and remembering modules.

pub(crate) mod statements;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dlr_core::natives::NativeFunction;

use crate::lower::{self, TopLevel};
use crate::objects::builtin;
use crate::objects::descriptor::set_member;
use crate::objects::module::{self, Module};
use crate::prelude::*;
use crate::state::state;
use crate::{Python, builtins};

/// Adds whatever a module has besides functions and classes.
pub type Initialize = fn(&mut Context, Gc<Namespace>) -> Result<()>;

/// A module of the standard library: natives, then a function that adds to them, then Python source that adds to that.
pub struct ModuleDef {
    pub name: &'static str,
    pub natives: &'static [&'static [NativeFunction]],
    pub classes: &'static [&'static TypeDef],
    pub initialize: Option<Initialize>,
    pub source: Option<&'static str>,
}

impl ModuleDef {
    /// A module of `natives` alone.
    pub const fn native(name: &'static str, natives: &'static [&'static [NativeFunction]]) -> Self {
        Self { name, natives, classes: &[], initialize: None, source: None }
    }

    /// A module written in Python.
    pub const fn source(name: &'static str, source: &'static str) -> Self {
        Self { source: Some(source), ..Self::native(name, &[]) }
    }
}

/// `sys.modules`.
pub fn modules(cx: &Context) -> Dict {
    *state(cx).modules.get_or_init(|| Dict::new(cx))
}

/// The module `name`, if it has been imported.
pub fn loaded(cx: &Context, name: &str) -> Option<Value> {
    state(cx).modules.get()?.get_str(cx, name)
}

/// Imports the module with this absolute name, and the packages above it.
pub fn import(cx: &mut Context, name: &str) -> Result<Value> {
    try_import(cx, name)?.ok_or_else(|| not_found(cx, name, ""))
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

fn not_found(cx: &mut Context, name: &str, detail: &str) -> Error {
    let exception =
        errors::MODULE_NOT_FOUND_ERROR.exception(cx, &[new_str(cx, &format!("No module named '{name}'{detail}"))]);
    set_member(cx, exception, "name", new_str(cx, name));
    Error::Raise(exception)
}

fn try_import(cx: &mut Context, name: &str) -> Result<Option<Value>> {
    if let Some(module) = loaded(cx, name) {
        return Ok(Some(module).filter(|module| !module.is_nil()));
    }
    cx.poll()?;
    let Some((parent_name, last)) = name.rsplit_once('.') else { return load_top_level(cx, name) };
    let parent = import(cx, parent_name)?;
    if let Some(module) = loaded(cx, name) {
        return Ok(Some(module));
    }
    let module = match (load_from_library(cx, name)?, ops::try_get_attr(cx, parent, "__path__")?) {
        (Some(module), _) => Some(module),
        (None, Some(path)) => {
            let directories = paths(cx, path)?;
            load_from_directories(cx, name, last, &directories)?
        }
        (None, None) => None,
    };
    module.map(|module| ops::set_attr(cx, parent, last, module).map(|()| module)).transpose()
}

fn load_top_level(cx: &mut Context, name: &str) -> Result<Option<Value>> {
    let namespace = match name {
        "__main__" => Some(cx.variables()),
        "builtins" => Some(builtins::whole_namespace(cx)?),
        _ => None,
    };
    if let Some(namespace) = namespace {
        return run_module(cx, name, namespace, |_| Ok(())).map(Some);
    }
    // As in CPython, a script's own file hides a library module written in Python, but not a native one.
    let is_native = Python::of(cx)
        .library_module(name)
        .is_some_and(|(module, _)| !module.natives.is_empty() || name.starts_with('_'));
    let directories = match loaded(cx, "sys") {
        _ if is_native => Vec::new(),
        Some(sys) => ops::get_attr(cx, sys, "path").and_then(|path| paths(cx, path))?,
        None => initial_path(cx),
    };
    if let Some(source) = directories.iter().find_map(|directory| find_source(cx, directory, name)) {
        return load_file(cx, name, &source).map(Some);
    }
    match load_from_library(cx, name)? {
        None => load_from_directories(cx, name, name, &directories),
        found => Ok(found),
    }
}

fn paths(cx: &mut Context, list: Value) -> Result<Vec<PathBuf>> {
    let entries = ops::collect(cx, list)?.items(cx).iter().filter_map(|&entry| Str::of(cx, entry));
    Ok(entries.map(|entry| Some(entry.get(cx)).filter(|it| !it.is_empty()).unwrap_or(".").into()).collect())
}

fn find_source(cx: &Context, directory: &Path, stem: &str) -> Option<PathBuf> {
    let is_plain = !stem.is_empty() && !stem.contains(std::path::is_separator);
    let candidates = [directory.join(stem).join("__init__.py"), directory.join(format!("{stem}.py"))];
    candidates.into_iter().find(|path| is_plain && cx.resolve_source(path).is_ok())
}

fn load_from_directories(cx: &mut Context, name: &str, stem: &str, directories: &[PathBuf]) -> Result<Option<Value>> {
    if let Some(source) = directories.iter().find_map(|directory| find_source(cx, directory, stem)) {
        return load_file(cx, name, &source).map(Some);
    }
    let is_directory =
        |path: &PathBuf| !stem.contains(std::path::is_separator) && cx.resolve_source(&path.join(".")).is_ok();
    let portions: Vec<PathBuf> =
        directories.iter().map(|directory| directory.join(stem)).filter(is_directory).collect();
    if portions.is_empty() {
        return Ok(None);
    }
    let namespace = Namespace::new(cx);
    make_package(cx, namespace, name, &portions);
    run_module(cx, name, namespace, |_| Ok(())).map(Some)
}

fn make_package(cx: &mut Context, namespace: Gc<Namespace>, name: &str, directories: &[PathBuf]) {
    let entries: Vec<Value> = directories.iter().map(|directory| new_str(cx, &directory.to_string_lossy())).collect();
    namespace.set(cx, "__path__", new_list(cx, &entries));
    namespace.set(cx, "__package__", new_str(cx, name));
}

fn load_file(cx: &mut Context, name: &str, path: &Path) -> Result<Value> {
    let source = Arc::new(cx.read_source(path)?);
    let lambda = lower::compile(&source, TopLevel::Globals)?;
    let namespace = Namespace::new(cx);
    namespace.set(cx, "__file__", new_str(cx, &path.to_string_lossy()));
    if path.ends_with("__init__.py") {
        make_package(cx, namespace, name, &path.parent().map(Path::to_path_buf).into_iter().collect::<Vec<_>>());
    }
    run_module(cx, name, namespace, |cx| run_code(cx, &lambda.into(), namespace))
}

fn load_from_library(cx: &mut Context, name: &str) -> Result<Option<Value>> {
    let Some((definition, code)) = Python::of(cx).library_module(name) else { return Ok(None) };
    let namespace = Namespace::new(cx);
    if Python::of(cx).is_library_package(name) {
        make_package(cx, namespace, name, &[]);
    }
    let fill = |cx: &mut Context| {
        for name in definition.natives.iter().copied().flatten().flat_map(|function| function.names) {
            namespace.set(
                cx,
                name,
                builtin::new_function(cx, definition.name, definition.natives, name).expect("it is in the table"),
            );
        }
        definition.classes.iter().for_each(|class| namespace.set(cx, class.name, class.class(cx).into()));
        definition.initialize.map_or(Ok(()), |initialize| initialize(cx, namespace))?;
        code.transpose()?.map_or(Ok(()), |code| run_code(cx, &code, namespace))
    };
    run_module(cx, name, namespace, fill).map(Some)
}

fn run_code(cx: &mut Context, code: &dlr_core::Prototype, globals: Gc<Namespace>) -> Result<()> {
    let closure = cx.instantiate(code, globals.into())?;
    cx.call(closure, &[]).map(drop)
}

/// Registers a module, and forgets it again if `fill` fails. The module may put something else in its place.
fn run_module(
    cx: &mut Context,
    name: &str,
    namespace: Gc<Namespace>,
    fill: impl FnOnce(&mut Context) -> Result<()>,
) -> Result<Value> {
    let (key, module) = (new_str(cx, name), module::MODULE.alloc(cx, Module { namespace }));
    let package = new_str(cx, name.rsplit_once('.').map_or("", |(package, _)| package));
    for (name, value) in
        [("__name__", key), ("__doc__", Value::NIL), ("__package__", package), ("__spec__", Value::NIL)]
    {
        if namespace.value_of(cx, name).is_none() {
            namespace.set(cx, name, value);
        }
    }
    modules(cx).set(cx, key, module)?;
    if let Err(error) = fill(cx) {
        modules(cx).remove(cx, key)?;
        return Err(error);
    }
    Ok(loaded(cx, name).unwrap_or(module))
}
