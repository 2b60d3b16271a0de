//! `dlr`: running code of the runtime's other languages, in this scope.

use std::path::Path;

use lang_python::Python;
use lang_python::import::ModuleDef;
use lang_python::objects::str::SYMBOL;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef { classes: &[&SYMBOL], ..ModuleDef::native("dlr", &[functions::NATIVES]) };

#[natives]
mod functions {
    /// Runs `code` against the scope's variables, and returns the value of its last expression.
    #[native]
    fn eval(cx: &mut Context, language: Name, code: String) -> Result<Value> {
        cx.evaluate(&language, code.as_bytes()).and_then(|result| cx.adopt(cx.language_id::<Python>(), result))
    }

    /// Runs a file against the scope's variables, in the language that its extension names.
    #[native]
    fn load(cx: &mut Context, path: Value) -> Result<Value> {
        let path = ops::call_special(cx, "__fspath__", &[path])?.unwrap_or(path);
        let path = String::from_value(cx, path)?;
        cx.load_file(Path::new(&path)).and_then(|result| cx.adopt(cx.language_id::<Python>(), result))
    }

    /// Loads a library of any language, and returns its module.
    #[native]
    fn import_module(cx: &mut Context, language: Name, name: Name) -> Result<Value> {
        cx.import_module(&language, &name)
    }
}
