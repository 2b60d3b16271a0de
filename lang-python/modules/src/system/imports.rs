//! `_imp`: the importer, for `importlib`.

use std::path::Path;

use lang_python::import::{Library, Location, ModuleDef, locate};
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("_imp", &[functions::NATIVES]);

#[natives]
mod functions {
    /// Whether the module is the library's, its file, and its `__path__`; or `None` if there is no such module.
    #[native]
    fn _locate(cx: &mut Context, name: Name, package_path: OrNil<Value>) -> Result<Option<Value>> {
        Ok(locate(cx, &name, package_path.0)?.map(|location| {
            let is_library = matches!(location, Location::Library(_));
            new_tuple(
                cx,
                &[
                    is_library.into(),
                    location.file(cx).unwrap_or_default(),
                    location.package_path(cx).unwrap_or_default(),
                ],
            )
        }))
    }

    #[native]
    fn _run_library(cx: &mut Context, name: Name, globals: Dict) -> Result<()> {
        let entry = Library::of(cx)
            .find(&name)
            .ok_or_else(|| errors::IMPORT_ERROR.error(cx, format!("no library module named {name}")))?;
        globals.as_namespace(cx).and_then(|namespace| entry.run(cx, namespace))
    }

    #[native]
    fn _library_source(cx: &Context, name: Name) -> Option<Value> {
        Some(new_bytes(cx, &Library::of(cx).find(&name)?.text(cx)?))
    }

    /// The names of the library's modules, or only of those that are built in.
    #[native]
    fn _library_names(cx: &Context, are_built_in: bool) -> Value {
        let Library { natives, sources, .. } = Library::of(cx);
        let written = sources.iter().filter(|source| source.is_builtin || !are_built_in).map(|source| source.name);
        let names: std::collections::BTreeSet<_> =
            natives.iter().map(|module| module.name).chain(written).filter(|name| !name.contains('.')).collect();
        new_tuple(cx, &names.into_iter().map(|name| new_str(cx, name)).collect::<Vec<_>>())
    }

    /// A file of code, which a script may load even if it may not open files.
    #[native]
    fn _read_source(cx: &Context, path: String) -> Result<Value> {
        Ok(new_bytes(cx, &cx.read_source(Path::new(&path))?.text))
    }
}
