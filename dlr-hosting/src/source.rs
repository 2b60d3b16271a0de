//! Source code in one language.

use std::sync::Arc;

use dlr_core::{Name, Prototype, Source, SourceKind};

use crate::{CompiledCode, FromScript, Result, ScriptEngine, ScriptScope};

/// Code in one language, not yet parsed.
#[derive(Clone, Debug)]
#[must_use]
pub struct ScriptSource {
    pub(crate) engine: ScriptEngine,
    pub(crate) source: Arc<Source>,
}

impl ScriptSource {
    pub(crate) fn new(engine: &ScriptEngine, source: Source) -> Self {
        Self { engine: engine.clone(), source: Arc::new(source) }
    }

    /// Sets what errors and tracebacks call it.
    pub fn with_name(mut self, name: impl Into<Arc<str>>) -> Self {
        Arc::make_mut(&mut self.source).name = name.into();
        self
    }

    /// Sets the number of its first line, for code that is part of a larger document.
    pub fn with_first_line(mut self, line: u32) -> Self {
        Arc::make_mut(&mut self.source).first_line = line;
        self
    }

    /// Sets how it is parsed.
    pub fn with_kind(mut self, kind: SourceKind) -> Self {
        Arc::make_mut(&mut self.source).kind = kind;
        self
    }

    /// What errors and tracebacks call it.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// The engine of its language.
    pub fn engine(&self) -> &ScriptEngine {
        &self.engine
    }

    /// Parses it once, for running against any scope of the runtime, on any thread.
    pub fn compile(&self) -> Result<CompiledCode> {
        // Parsers recurse, so they need a script stack, which only a scope has.
        let prototype = self.engine.runtime.create_scope().enter(|_| self.lower(&[]));
        Ok(CompiledCode::new(self.clone(), prototype.map_err(|error| error.quoting(&self.source))?))
    }

    /// Runs it against `scope`, and returns the value of its last expression. `()` discards that.
    pub fn execute<T: FromScript>(&self, scope: &ScriptScope) -> Result<T> {
        scope.check_runtime(&self.engine.runtime)?;
        let result = scope.enter(|cx| {
            let prototype = self.lower(&cx.variables().names(cx))?;
            let environment = self.engine.context().environment(cx, &self.source)?;
            let closure = cx.instantiate(&prototype, environment)?;
            let result = cx.call(closure, &[])?;
            T::from_script(cx, result)
        });
        result.map_err(|error| error.quoting(&self.source))
    }

    fn lower(&self, variables: &[Name]) -> dlr_core::Result<Prototype> {
        let prototype = Prototype::from(self.engine.context().compile(&self.source, variables)?);
        prototype.check()?;
        Ok(prototype)
    }
}
