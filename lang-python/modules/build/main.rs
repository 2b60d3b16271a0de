//! Packs the modules that are written in Python, each by itself, and lists them for `src/sources.rs`.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};

#[cfg(feature = "library")]
#[path = "../src/absent.rs"]
mod absent;
mod outline;
mod postponable;

/// The file of each module, and whether it is a built-in.
type Modules = BTreeMap<String, (PathBuf, bool)>;

fn gather(root: &Path, are_built_in: bool, modules: &mut Modules) -> Result<(), Box<dyn Error>> {
    for entry in walkdir::WalkDir::new(root) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "py") {
            let name =
                path.strip_prefix(root)?.with_extension("").to_string_lossy().replace(std::path::is_separator, ".");
            modules.insert(name.trim_end_matches(".__init__").into(), (path, are_built_in));
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=python");
    let mut modules = Modules::new();
    #[cfg(feature = "library")]
    {
        gather(Path::new(rustpython_pylib::LIB_PATH), false, &mut modules)?;
        modules.retain(|name, _| absent::reason(name).is_none());
    }
    gather(Path::new("python"), true, &mut modules)?;

    let (mut archive, mut table) = (Vec::new(), String::new());
    for (name, (path, is_builtin)) in modules {
        let text = std::fs::read_to_string(&path)?;
        let module = ruff_python_parser::parse_module(&text)?.into_suite();
        // Rust code reads the globals of built-in modules without waking anything.
        let whole = || vec![postponable::Part { statements: &module, waiting: None }];
        let parts = if is_builtin { whole() } else { postponable::divide(&module, &text) };
        let (outline, postponed) = outline::outline(&parts, &text);
        let postponed: Vec<_> = postponed.iter().map(|fields| format!("Postponed::new({fields:?})")).collect();
        let postponed = postponed.join(", ");
        let [outline, whole] = [&outline, &text].map(|text| {
            let start = archive.len();
            archive.extend(lz4_flex::block::compress_prepend_size(text.as_bytes()));
            start..archive.len()
        });
        writeln!(
            table,
            "SourceDef {{ name: {name:?}, is_package: {}, is_builtin: {is_builtin}, whole: part({whole:?}), \
             outline: part({outline:?}), postponed: &[{postponed}] }},",
            path.ends_with("__init__.py")
        )?;
    }
    let out = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    std::fs::write(out.join("sources.lz4"), archive)?;
    Ok(std::fs::write(out.join("sources.rs"), format!("[\n{table}]"))?)
}
