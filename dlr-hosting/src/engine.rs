//! One language of a runtime.

use std::fmt;
use std::io::Read;
use std::path::Path;

use dlr_core::interface::Stub;
use dlr_core::{LanguageContext, LanguageId, Source};

use crate::host::describe_scope;
use crate::{FromScript, ObjectOperations, Result, ScriptError, ScriptRuntime, ScriptScope, ScriptSource};

/// One language of a [`ScriptRuntime`].
#[derive(Clone)]
pub struct ScriptEngine {
    pub(crate) runtime: ScriptRuntime,
    pub(crate) language: LanguageId,
}

impl ScriptEngine {
    pub(crate) fn context(&self) -> &std::sync::Arc<dyn LanguageContext> {
        self.runtime.0.core.language(self.language)
    }

    /// The language's name, in lower case.
    pub fn name(&self) -> &str {
        self.context().names()[0]
    }

    /// The runtime that it belongs to.
    pub fn runtime(&self) -> &ScriptRuntime {
        &self.runtime
    }

    /// Runs `code` against `scope`, and returns the value of its last expression. `()` discards that.
    pub fn execute<T: FromScript>(&self, code: &str, scope: &ScriptScope) -> Result<T> {
        self.create_source(code).execute(scope)
    }

    /// As [`ScriptEngine::execute`], for code that may call async host functions. See
    /// [`ScriptValue::invoke_async`](crate::ScriptValue::invoke_async).
    pub async fn execute_async<T: FromScript>(&self, code: &str, scope: &ScriptScope) -> Result<T> {
        self.create_source(code).execute_async(scope).await
    }

    /// Runs the file at `path` against `scope`.
    pub fn execute_file<T: FromScript>(&self, path: impl AsRef<Path>, scope: &ScriptScope) -> Result<T> {
        self.create_source_from_file(path)?.execute(scope)
    }

    /// A source of statements, named `<string>`. The language decides how the bytes are decoded.
    pub fn create_source(&self, code: impl AsRef<[u8]>) -> ScriptSource {
        ScriptSource::new(self, Source::new("<string>", code))
    }

    /// A source of all that `reader` holds, named `name`.
    pub fn create_source_from_reader(&self, name: &str, mut reader: impl Read) -> Result<ScriptSource> {
        let mut text = Vec::new();
        reader.read_to_end(&mut text).map_err(|error| ScriptError::unreadable(name.as_ref(), error))?;
        Ok(ScriptSource::new(self, Source::new(name, text)))
    }

    /// Reads the file at `path`. This is the host's own access, so it needs no grant.
    pub fn create_source_from_file(&self, path: impl AsRef<Path>) -> Result<ScriptSource> {
        let path = path.as_ref();
        let text = std::fs::read(path).map_err(|error| ScriptError::unreadable(path, error))?;
        Ok(ScriptSource::new(self, Source::of_file(path, text)))
    }

    /// Loads a library into `scope`, as the language's `import` or `require` would.
    pub fn load_library(&self, name: &str, scope: &ScriptScope) -> Result<()> {
        scope.check_runtime(&self.runtime)?;
        scope.enter(|cx| self.context().load_library(cx, name))
    }

    /// Runs what scripts in `scope` have registered to run when the program ends.
    pub fn finish_program(&self, scope: &ScriptScope) -> Result<()> {
        scope.check_runtime(&self.runtime)?;
        scope.enter(|cx| self.context().finish_program(cx))
    }

    /// Files that declare the runtime's globals, and what the host has put in `scope`, to this language's editors and
    /// type checkers. Call it before running scripts there.
    pub fn type_stubs(&self, scope: &ScriptScope) -> Result<Vec<Stub>> {
        scope.check_runtime(&self.runtime)?;
        Ok(self.context().type_stubs(&scope.enter(describe_scope)?))
    }

    /// Operations on objects, in which numbers, booleans, nil and text behave as they do in this language.
    pub fn operations(&self) -> ObjectOperations {
        ObjectOperations(Some(self.clone()))
    }
}

impl fmt::Debug for ScriptEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ScriptEngine").field(&self.name()).finish()
    }
}
