//! One language running another's code in the same scope. Text in each result is still its owner's.

use std::path::Path;
use std::sync::Arc;

use crate::{Context, FaultKind, LanguageContext, Prototype, Result, Source, Value};

type Spellings = fn(&dyn LanguageContext) -> &[&str];

impl Context {
    fn find_language(&self, wanted: &str, spellings: Spellings) -> Option<Arc<dyn LanguageContext>> {
        let mut languages = self.runtime().languages().map(|(_, language)| language);
        languages.find(|language| spellings(&***language).iter().any(|it| it.eq_ignore_ascii_case(wanted))).cloned()
    }

    fn language_named(&self, name: &str) -> Result<Arc<dyn LanguageContext>> {
        let found = self.find_language(name, |language| language.names());
        found.ok_or_else(|| FaultKind::Value.error(format!("the runtime has no language named '{name}'")))
    }

    fn run_source(&mut self, language: Arc<dyn LanguageContext>, source: Source) -> Result<Value> {
        source.check_encoding()?;
        let source = Arc::new(source);
        let (parser, names) = (language.clone(), self.variables().names(self));
        let code = self.parse_for_script(&source, move |it| parser.compile(it, &names).map(Prototype::of_source))??;
        let environment = language.environment(self, &source)?;
        let closure = self.instantiate(&code, environment)?;
        self.call(closure, &[])
    }

    /// Runs `code` of the language named `language` against the scope's variables, and returns its last value.
    pub fn evaluate(&mut self, language: &str, code: &[u8]) -> Result<Value> {
        self.run_source(self.language_named(language)?, Source::new("<string>", code))
    }

    /// Runs a file against the scope's variables, in the language that its extension names. A relative path that
    /// leads to nothing is tried in the host's search paths.
    pub fn load_file(&mut self, path: &Path) -> Result<Value> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let language = self.find_language(&extension, |language| language.extensions()).ok_or_else(|| {
            FaultKind::Value.error(format!("the runtime has no language for the extension of '{}'", path.display()))
        })?;
        let source = self.read_source(path).or_else(|error| self.read_source(&self.find_source(path).ok_or(error)?))?;
        self.run_source(language, source)
    }

    /// Loads a library of the language named `language`: see [`LanguageContext::import_module`].
    pub fn import_module(&mut self, language: &str, name: &str) -> Result<Value> {
        self.language_named(language)?.import_module(self, name)
    }
}
