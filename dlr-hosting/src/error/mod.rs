//! Errors as the host sees them.

mod capture;
mod frame;
mod passage;
mod report;

use std::error::Error;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub(crate) use capture::raise;
use dlr_core::{FaultKind, Name, Root, Source, SyntaxError};
pub use frame::ScriptFrame;
pub(crate) use passage::passing_through;

use crate::{ScriptValue, WeakScope};

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The source is invalid, or uses a construct that is not supported.
    Syntax,
    /// A script raised an exception, or an object refused an operation.
    Exception,
    /// A value is not of the Rust type that was asked for, or cannot become one without loss.
    Conversion,
    /// The entry ran out of time.
    Timeout,
    /// [`InterruptHandle::interrupt`](crate::InterruptHandle::interrupt) was called.
    Interrupted,
    /// The scope reached its memory limit.
    MemoryLimit,
    /// The script asked to exit: see [`ScriptError::exit_status`].
    Exit,
    /// The scope has no such variable.
    MissingVariable,
    /// The runtime has no language of that name or extension.
    UnknownLanguage,
    /// A source file could not be read, or output could not be written.
    Io,
    /// The scope is closed.
    Closed,
    /// Threads were waiting for each other's scopes, and this one was refused.
    Deadlock,
    /// The API was misused, such as by mixing the handles of two runtimes.
    Usage,
    /// A script's non-local jump is passing through a host function, which should return this error.
    Jump,
    /// The runtime panicked. The scope is closed, and others are unharmed.
    Internal,
}

/// Why something that the host asked for failed.
///
/// `Display` is one line that names the source and line; [`ScriptError::report`] has the traceback. A host function that
/// returns one of these raises the original exception again.
#[derive(Clone, thiserror::Error)]
#[error(transparent)]
pub struct ScriptError(Arc<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    type_name: String,
    message: String,
    frames: Vec<ScriptFrame>,
    /// The host functions that it passed through, each with the position of the frame that called it.
    host_calls: Vec<(usize, Name)>,
    exit_status: Option<i32>,
    /// What a report ends with, such as a likely correction.
    advice: Option<String>,
    /// The exceptions that led to it, the latest first.
    earlier: Vec<Details>,
    cause: Option<Arc<dyn Error + Send + Sync>>,
    /// What a scope that does not have the exception raises in its place.
    fault_kind: Option<FaultKind>,
    /// The exception or the escape, and the scope that it lives in.
    thrown: Option<(WeakScope, Root)>,
}

impl Details {
    fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let (type_name, message) = (format!("{kind:?}"), message.into());
        Self {
            kind,
            type_name,
            message,
            frames: Vec::new(),
            host_calls: Vec::new(),
            exit_status: None,
            advice: None,
            earlier: Vec::new(),
            cause: None,
            fault_kind: None,
            thrown: None,
        }
    }

    fn headline(&self) -> String {
        match self.kind {
            ErrorKind::Syntax | ErrorKind::Exception | ErrorKind::Exit if self.message.is_empty() => {
                self.type_name.clone()
            }
            ErrorKind::Syntax | ErrorKind::Exception | ErrorKind::Exit => {
                format!("{}: {}", self.type_name, self.message)
            }
            _ => self.message.clone(),
        }
    }
}

impl ScriptError {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Arc::new(Details::new(kind, message)))
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn unreadable(path: &Path, error: std::io::Error) -> Self {
        let details = Details::new(ErrorKind::Io, format!("cannot read {}: {error}", path.display()));
        Self(Arc::new(Details { cause: Some(Arc::new(error)), ..details }))
    }

    /// Lets a syntax error in `source` show its line.
    #[cold]
    pub(crate) fn quoting(mut self, source: &Arc<Source>) -> Self {
        if self.kind() == ErrorKind::Syntax {
            Arc::make_mut(&mut self.0).frames.iter_mut().for_each(|frame| frame.attach(source));
        }
        self
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The name of the exception's class, or else of the kind.
    pub fn type_name(&self) -> &str {
        &self.0.type_name
    }

    /// The message, without the type or the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it happened, innermost frame first, in all languages. A syntax error has one frame.
    pub fn frames(&self) -> &[ScriptFrame] {
        &self.0.frames
    }

    /// The status that the script asked to exit with.
    pub fn exit_status(&self) -> Option<i32> {
        self.0.exit_status
    }

    /// The script's exception object, while its scope lives.
    pub fn exception(&self) -> Option<ScriptValue> {
        let (scope, root) = self.0.thrown.as_ref().filter(|_| self.kind() != ErrorKind::Jump)?;
        Some(ScriptValue { scope: scope.upgrade().ok()?, root: root.clone() })
    }

    /// The Rust error behind this one, such as the one that a host function returned, if it is an `E`.
    pub fn downcast_ref<E: Error + 'static>(&self) -> Option<&E> {
        self.0.cause.as_ref()?.downcast_ref()
    }
}

impl From<&SyntaxError> for Details {
    fn from(error: &SyntaxError) -> Self {
        let details = Self::new(ErrorKind::Syntax, &error.message);
        Self { type_name: "SyntaxError".into(), frames: vec![error.into()], ..details }
    }
}

impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(frame) = self.frames.first() {
            write!(f, "{}:{}: ", frame.source_name(), frame.line())?;
        }
        f.write_str(&self.headline())
    }
}

impl Error for Details {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.cause.as_deref().map(|cause| cause as _)
    }
}

/// `main` prints an error that it returns with this, so it is the whole report.
impl fmt::Debug for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ScriptError({:?})\n{}", self.kind(), self.report())
    }
}
