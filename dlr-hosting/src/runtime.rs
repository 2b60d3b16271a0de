//! The runtime, and how one is built.

use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dlr_core::platform::{Grants, HOST_LIBRARIES, Platform, Setup, Stream, System};
use dlr_core::{LanguageContext, LanguageId, Options, Runtime, Tier};

use crate::host::HostLanguage;
use crate::limits::Watchdog;
use crate::{ErrorKind, Limits, Result, ScriptEngine, ScriptError, ScriptScope};

/// A language that a runtime can host.
pub trait Language {
    /// Its implementation, for one runtime.
    fn into_context(self) -> Arc<dyn LanguageContext>;
}

impl Language for Arc<dyn LanguageContext> {
    fn into_context(self) -> Self {
        self
    }
}

/// A set of languages, with the settings that its scopes start from. Clones are the same runtime.
#[derive(Clone)]
pub struct ScriptRuntime(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub core: Arc<Runtime>,
    pub setup: Setup,
    pub limits: Limits,
    pub watchdog: Watchdog,
}

/// The settings of a [`ScriptRuntime`] that is yet to be built.
#[derive(Default)]
#[must_use]
pub struct RuntimeBuilder {
    languages: Vec<Arc<dyn LanguageContext>>,
    options: Options,
    setup: Setup,
    limits: Limits,
}

impl RuntimeBuilder {
    /// Adds a language.
    pub fn language(mut self, language: impl Language) -> Self {
        self.languages.push(language.into_context());
        self
    }

    /// Sets which tiers run code. The default is [`Tier::Adaptive`].
    pub fn tier(mut self, tier: Tier) -> Self {
        self.options.tier = tier;
        self
    }

    /// Sets how many runs make a function hot. The default is 32.
    pub fn compile_threshold(mut self, runs: u32) -> Self {
        self.options.compile_threshold = runs;
        self
    }

    /// Sets all the options for running code, the tier and the threshold among them.
    pub fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// Sets the limits that each scope starts with.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Adds a directory that scripts may import or require code from.
    pub fn search_path(mut self, directory: impl Into<PathBuf>) -> Self {
        self.setup.search_paths = self.setup.search_paths.iter().cloned().chain([directory.into()]).collect();
        self
    }

    /// Lets scripts import or require code that is not in files, such as code embedded in the program.
    ///
    /// `resolver` gets a relative path such as `shop/tax.py`, `shop/__init__.py` or `shop/tax.rb`, which never has a
    /// `..`, and returns the text if there is such a library. It may be asked more than once, and it takes its turn
    /// among the search paths in the order they were added. A second resolver replaces the first.
    pub fn library_resolver<T: Into<Vec<u8>>>(
        mut self,
        resolver: impl Fn(&str) -> Option<T> + Send + Sync + 'static,
    ) -> Self {
        self.setup.libraries = Some(Arc::new(move |path| resolver(path).map(Into::into)));
        self.search_path(HOST_LIBRARIES)
    }

    /// Lets scripts reach more of the real system. It replaces any earlier grants or platform.
    pub fn grants(self, grants: Grants) -> Self {
        self.platform(System(grants))
    }

    /// Gives scripts `platform` in place of the real system.
    pub fn platform(mut self, platform: impl Platform) -> Self {
        self.setup.platform = Arc::new(platform);
        self
    }

    /// Sends every scope's standard output to `writer`.
    pub fn output(mut self, writer: impl Write + Send + 'static) -> Self {
        self.setup.redirections.set_writer(Stream::Output, writer);
        self
    }

    /// Sends every scope's standard error to `writer`.
    pub fn error_output(mut self, writer: impl Write + Send + 'static) -> Self {
        self.setup.redirections.set_writer(Stream::Error, writer);
        self
    }

    /// Builds the runtime, unless two languages share a name or there are too many.
    pub fn build(mut self) -> Result<ScriptRuntime> {
        self.languages.push(Arc::new(HostLanguage::default()));
        if self.languages.len() > Runtime::MAX_LANGUAGES {
            return Err(ScriptError::usage(format!(
                "a runtime holds at most {} languages",
                Runtime::MAX_LANGUAGES - 1
            )));
        }
        let names: Vec<&str> = self.languages.iter().flat_map(|language| language.names()).copied().collect();
        if let Some(index) = (0..names.len()).find(|&index| names[..index].contains(&names[index])) {
            return Err(ScriptError::usage(format!("two languages are named {}", names[index])));
        }
        let core = Runtime::new(self.languages, self.options);
        Ok(ScriptRuntime(Arc::new(Shared {
            core,
            setup: self.setup,
            limits: self.limits,
            watchdog: Watchdog::default(),
        })))
    }
}

impl ScriptRuntime {
    /// Starts a runtime with no languages and the default settings.
    pub fn builder() -> RuntimeBuilder {
        RuntimeBuilder::default()
    }

    /// An engine for each language, in the order they were added.
    pub fn engines(&self) -> impl Iterator<Item = ScriptEngine> {
        script_languages(&self.0.core).map(|language| ScriptEngine { runtime: self.clone(), language })
    }

    /// The engine of the language called `name`, in any case.
    pub fn engine(&self, name: &str) -> Result<ScriptEngine> {
        self.find_engine("name", name, |language| language.names())
    }

    /// The engine for files that end in `extension`, in any case and with or without the dot.
    pub fn engine_for_extension(&self, extension: &str) -> Result<ScriptEngine> {
        self.find_engine("extension", extension.trim_start_matches('.'), |language| language.extensions())
    }

    /// The engine for the file at `path`, by its extension.
    pub fn engine_for_file(&self, path: impl AsRef<Path>) -> Result<ScriptEngine> {
        self.engine_for_extension(&path.as_ref().extension().unwrap_or_default().to_string_lossy())
    }

    fn find_engine(
        &self,
        what: &str,
        wanted: &str,
        words: fn(&dyn LanguageContext) -> &[&str],
    ) -> Result<ScriptEngine> {
        let is_wanted =
            |engine: &ScriptEngine| words(engine.context()).iter().any(|word| word.eq_ignore_ascii_case(wanted));
        self.engines().find(is_wanted).ok_or_else(|| {
            let known: Vec<String> = self.engines().map(|engine| words(engine.context()).join(", ")).collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            ScriptError::new(
                ErrorKind::UnknownLanguage,
                format!("no language has the {what} {wanted:?} (known: {known})"),
            )
        })
    }

    /// A new, empty scope.
    pub fn create_scope(&self) -> ScriptScope {
        ScriptScope::new(self)
    }

    /// Runs the file at `path` in a new scope, and returns the scope. The extension picks the language.
    pub fn execute_file(&self, path: impl AsRef<Path>) -> Result<ScriptScope> {
        let scope = self.create_scope();
        self.engine_for_file(&path)?.execute_file::<()>(path, &scope)?;
        Ok(scope)
    }
}

/// The languages of `runtime` but the one that stands for the host.
pub(crate) fn script_languages(runtime: &Runtime) -> impl Iterator<Item = LanguageId> {
    let host = runtime.language_id::<HostLanguage>();
    runtime.languages().map(|(id, _)| id).filter(move |&id| Some(id) != host)
}

impl fmt::Debug for ScriptRuntime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ScriptRuntime").field(&self.engines().collect::<Vec<_>>()).finish()
    }
}
