//! The runtime.

mod builder;
mod used_files;

use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

pub use builder::{Language, RuntimeBuilder};
use dlr_core::platform::Setup;
use dlr_core::{LanguageContext, LanguageId, Runtime};
use used_files::UsedFiles;

use crate::host::HostLanguage;
use crate::limits::Watchdog;
use crate::proxy::Links;
use crate::{ErrorKind, Limits, Namespace, Result, ScriptEngine, ScriptError, ScriptScope};

/// A set of languages, with the settings that its scopes start from. Clones are the same runtime.
#[derive(Clone)]
pub struct ScriptRuntime(pub(crate) Arc<Handle>);

/// The scopes of used files hold the runtime too. They have handles of their own, so that there is no cycle.
pub(crate) struct Handle {
    pub shared: Arc<Shared>,
    used_files: UsedFiles,
}

pub(crate) struct Shared {
    pub core: Arc<Runtime>,
    pub setup: Setup,
    pub limits: Limits,
    pub globals: Namespace,
    pub watchdog: Watchdog,
    pub links: Links,
}

impl Deref for Handle {
    type Target = Shared;

    #[inline]
    fn deref(&self) -> &Shared {
        &self.shared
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
            |engine: &ScriptEngine| words(&**engine.context()).iter().any(|word| word.eq_ignore_ascii_case(wanted));
        self.engines().find(is_wanted).ok_or_else(|| {
            let known: Vec<String> = self.engines().map(|engine| words(&**engine.context()).join(", ")).collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            ScriptError::new(
                ErrorKind::UnknownLanguage,
                format!("no language has the {what} {wanted:?} (known: {known})"),
            )
        })
    }

    /// The values and namespaces that every scope can import or name.
    pub fn globals(&self) -> &Namespace {
        &self.0.globals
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

impl PartialEq for ScriptRuntime {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.shared, &other.0.shared)
    }
}

impl Eq for ScriptRuntime {}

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
