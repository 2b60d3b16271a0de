//! Source code in one language.

use std::sync::Arc;

use dlr_core::{
    Closure, Context, Diagnosis, Diagnostic, Gc, Name, Prototype, Severity, Source, SourceKind, SyntaxError,
};

use crate::{CompiledCode, FromScript, Result, ScriptEngine, ScriptScope, task};

/// Code in one language, not yet parsed.
#[derive(Clone, Debug)]
#[must_use]
pub struct ScriptSource {
    pub(crate) engine: ScriptEngine,
    pub(crate) source: Arc<Source>,
}

/// Whether a source is ready to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Completeness {
    /// It is.
    Complete,
    /// It stops in the middle of something.
    Incomplete,
    /// It has an error that no more lines could mend.
    Invalid,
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
        let prototype = self.engine.runtime.create_scope().enter(|cx| self.lower(cx, Vec::new()));
        Ok(CompiledCode::new(self.clone(), prototype.map_err(|error| error.quoting(&self.source))?))
    }

    /// Runs it against `scope`, and returns the value of its last expression. `()` discards that.
    pub fn execute<T: FromScript>(&self, scope: &ScriptScope) -> Result<T> {
        scope.check_runtime(&self.engine.runtime)?;
        let result = scope.enter(|cx| {
            let closure = self.closure(cx)?;
            let result = cx.call(closure, &[])?;
            T::from_script(cx, result)
        });
        result.map_err(|error| error.quoting(&self.source))
    }

    /// As [`ScriptSource::execute`], for code that may call async host functions. See
    /// [`ScriptValue::invoke_async`](crate::ScriptValue::invoke_async).
    pub async fn execute_async<T: FromScript>(&self, scope: &ScriptScope) -> Result<T> {
        scope.check_runtime(&self.engine.runtime)?;
        let result = task::run(scope, |cx| self.closure(cx).map(|closure| task::of_closure(cx, closure))).await;
        result.map_err(|error| error.quoting(&self.source))
    }

    /// Every error and warning that can be found without running it, in the order of their places.
    pub fn diagnostics(&self) -> Result<Vec<Diagnostic>> {
        Ok(self.diagnose()?.diagnostics)
    }

    /// Whether a prompt should run it, read another line, or report its errors.
    pub fn completeness(&self) -> Result<Completeness> {
        Ok(match self.diagnose()? {
            Diagnosis { wants_more: true, .. } => Completeness::Incomplete,
            Diagnosis { diagnostics, .. } if has_errors(&diagnostics) => Completeness::Invalid,
            _ => Completeness::Complete,
        })
    }

    fn diagnose(&self) -> Result<Diagnosis> {
        let language = self.engine.context().clone();
        let examine = move |source: &Arc<Source>| -> Result<Diagnosis, SyntaxError> {
            source.check_encoding()?;
            let mut diagnosis = language.diagnose(source, &[]);
            if !has_errors(&diagnosis.diagnostics) {
                diagnosis.diagnostics.extend(language.compile(source, &[]).err().map(Diagnostic::from));
            }
            diagnosis.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
            Ok(diagnosis)
        };
        let examined = self.engine.runtime.create_scope().enter(|cx| cx.run_parser(&self.source, examine))?;
        Ok(examined.unwrap_or_else(|error| Diagnosis { diagnostics: vec![error.into()], wants_more: false }))
    }

    fn closure(&self, cx: &mut Context) -> dlr_core::Result<Gc<Closure>> {
        let variables = cx.variables().names(cx);
        let prototype = self.lower(cx, variables)?;
        let environment = self.engine.context().environment(cx, &self.source)?;
        cx.instantiate(&prototype, environment)
    }

    fn lower(&self, cx: &Context, variables: Vec<Name>) -> dlr_core::Result<Prototype> {
        self.source.check_encoding()?;
        let language = self.engine.context().clone();
        let prototype =
            cx.run_parser(&self.source, move |it| language.compile(it, &variables).map(Prototype::of_source))??;
        prototype.check()?;
        Ok(prototype)
    }
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}
