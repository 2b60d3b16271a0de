//! Finding a module.

use std::path::{Path, PathBuf};

use super::library::{Entry, Library};
use super::{initial_path, loaded};
use crate::prelude::*;

pub enum Location {
    Library(Entry),
    File(PathBuf),
    /// The directories of a namespace package.
    Portions(Vec<PathBuf>),
}

/// Where the module `name` is. `package_path` is the `__path__` of its package, if it is in one.
pub fn locate(cx: &mut Context, name: &str, package_path: Option<Value>) -> Result<Option<Location>> {
    let entry = Library::of(cx).find(name);
    let directories = match (package_path, loaded(cx, "sys")) {
        _ if entry.is_some_and(|entry| entry.is_builtin()) => Vec::new(),
        (Some(path), _) => paths(cx, path)?,
        (None, Some(sys)) => ops::get_attr(cx, sys, "path").and_then(|path| paths(cx, path))?,
        (None, None) => initial_path(cx),
    };
    let stem = name.rsplit('.').next().unwrap_or(name);
    if stem.is_empty() || stem.contains(std::path::is_separator) {
        return Ok(None);
    }
    // As in CPython, a script's own file hides a library module that is written in Python.
    if let Some(file) = directories.iter().find_map(|directory| find_source(cx, directory, stem)) {
        return Ok(Some(Location::File(file)));
    }
    if let Some(entry) = entry.filter(|_| package_path.is_none() || directories.is_empty()) {
        return Ok(Some(Location::Library(entry)));
    }
    let is_directory = |path: &PathBuf| cx.resolve_source(&path.join(".")).is_ok();
    let portions: Vec<PathBuf> =
        directories.iter().map(|directory| directory.join(stem)).filter(is_directory).collect();
    Ok((!portions.is_empty()).then_some(Location::Portions(portions)))
}

fn paths(cx: &mut Context, list: Value) -> Result<Vec<PathBuf>> {
    let entries = ops::collect(cx, list)?.items(cx).iter().filter_map(|&entry| Str::of(cx, entry));
    Ok(entries.map(|entry| Some(entry.get(cx)).filter(|it| !it.is_empty()).unwrap_or(".").into()).collect())
}

fn find_source(cx: &Context, directory: &Path, stem: &str) -> Option<PathBuf> {
    let candidates = [directory.join(stem).join("__init__.py"), directory.join(format!("{stem}.py"))];
    candidates.into_iter().find(|path| cx.resolve_source(path).is_ok())
}

impl Location {
    /// `__file__`.
    pub fn file(&self, cx: &Context) -> Option<Value> {
        match self {
            Self::Library(entry) => entry.file_name().filter(|_| !entry.is_builtin()).map(|name| new_str(cx, &name)),
            Self::File(path) => Some(crate::codecs::from_os(cx, path.as_os_str())),
            Self::Portions(_) => None,
        }
    }

    /// `__path__`, if it is a package.
    pub fn package_path(&self, cx: &Context) -> Option<Value> {
        let directories: Vec<&Path> = match self {
            Self::Library(entry) => entry.is_package().then(Vec::new)?,
            Self::File(path) => vec![path.parent().filter(|_| path.ends_with("__init__.py"))?],
            Self::Portions(portions) => portions.iter().map(PathBuf::as_path).collect(),
        };
        Some(new_list(
            cx,
            &directories.iter().map(|path| crate::codecs::from_os(cx, path.as_os_str())).collect::<Vec<_>>(),
        ))
    }
}
