//! `dlr`: running code of the runtime's other languages, in this scope.

use std::path::Path;
use std::sync::Arc;

use dlr_core::{LanguageContext, Source};
use lang_python::Python;
use lang_python::import::ModuleDef;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("dlr", &[functions::NATIVES]);

fn find(cx: &Context, name: &str, names: fn(&dyn LanguageContext) -> &[&str]) -> Result<Arc<dyn LanguageContext>> {
    let mut languages = cx.runtime().languages().map(|(_, language)| language);
    let found = languages.find(|language| names(&***language).iter().any(|known| known.eq_ignore_ascii_case(name)));
    found.cloned().ok_or_else(|| value_error(format!("the runtime has no language for '{name}'")))
}

fn run(cx: &mut Context, language: &dyn LanguageContext, source: Source) -> Result<Value> {
    let source = Arc::new(source);
    let lambda = language.compile(&source, &cx.variables().names(cx))?;
    let environment = language.environment(cx, &source)?;
    let closure = cx.instantiate(&lambda.into(), environment)?;
    cx.call(closure, &[]).and_then(|result| cx.adopt(cx.language_id::<Python>(), result))
}

#[natives]
mod functions {
    /// Runs `code` against the scope's variables, and returns the value of its last expression.
    #[native]
    fn eval(cx: &mut Context, language: Name, code: String) -> Result<Value> {
        run(cx, &*find(cx, &language, |language| language.names())?, Source::new("<string>", code))
    }

    /// Runs a file against the scope's variables, in the language that its extension names.
    #[native]
    fn load(cx: &mut Context, path: String) -> Result<Value> {
        let extension = Path::new(&path).extension().unwrap_or_default().to_string_lossy();
        run(cx, &*find(cx, &extension, |language| language.extensions())?, cx.read_source(Path::new(&path))?)
    }
}
