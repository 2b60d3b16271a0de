//! The ways in which running code can end abruptly.

use std::sync::Arc;

use crate::{Escape, Gc, SyntaxError, Trace, Tracer, Value};

/// The result of anything that can fail in a script.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call did not return. Errors travel as results; nothing unwinds through the interpreter or compiled code.
#[derive(Debug)]
pub enum Error {
    /// A script exception.
    Raise(Value),
    /// An error from code that knows no language. The first script frame that it reaches makes an exception of it.
    Fault(Box<Fault>),
    /// A jump to the landing of an escape. Only `finally` clauses see it pass.
    Leave(Gc<Escape>),
    /// The end of this entry from the host. Nothing in a script sees it, and every later poll repeats it.
    Stop(Stop),
}

/// Why a script was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[repr(u64)] // Makes every part of a `Result<Value>` a whole word, so that copying one never stalls on a narrower store.
pub enum Stop {
    /// The entry ran out of time.
    #[error("the script timed out")]
    Timeout,
    /// The host asked for it.
    #[error("the script was interrupted")]
    Interrupted,
    /// The scope's heap reached its limit.
    #[error("the script exceeded its memory limit")]
    MemoryLimit,
    /// The runtime panicked, so the scope can no longer be trusted.
    #[error("internal error in the runtime; the scope is closed")]
    Internal,
    /// The scope is closed, or this thread is already inside it and not in a call to the host.
    #[error("the scope is closed or cannot be entered from here")]
    Unavailable,
}

/// An error that each language raises as its own kind of exception.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// Chooses the exception's class.
    pub kind: FaultKind,
    /// The exception's message.
    pub message: String,
    /// The Rust error behind it, such as an [`std::io::Error`], a [`SyntaxError`] or one from the host.
    pub source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

/// The kinds of error that languages have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FaultKind {
    /// A value of the wrong type.
    Type,
    /// A value of the right type that will not do.
    Value,
    /// The wrong number or names of arguments.
    Arguments,
    /// A position outside a sequence.
    Index,
    /// A key that a mapping lacks.
    Key,
    /// A member that an object lacks.
    Member,
    /// Division by zero.
    ZeroDivision,
    /// A number too large for its use.
    Overflow,
    /// A full stack.
    Recursion,
    /// An allocation that cannot succeed.
    Memory,
    /// Source that does not compile.
    Syntax,
    /// A failed operation of the platform.
    Io,
    /// Something that the host has not granted.
    Permission,
    /// Something that dlr does not do yet.
    NotImplemented,
    /// Anything else.
    Runtime,
}

impl Fault {
    /// A fault with no Rust error behind it.
    pub fn new(kind: FaultKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), source: None }
    }

    /// A fault that takes its message from `source`, and keeps it.
    pub fn caused_by(kind: FaultKind, source: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self { kind, message: source.to_string(), source: Some(Arc::new(source)) }
    }
}

impl FaultKind {
    /// An error of this kind.
    #[cold]
    pub fn error(self, message: impl Into<String>) -> Error {
        Fault::new(self, message).into()
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Fault(Box::new(fault))
    }
}

impl From<SyntaxError> for Error {
    fn from(error: SyntaxError) -> Self {
        Fault::caused_by(FaultKind::Syntax, error).into()
    }
}

impl FaultKind {
    /// The kind of fault that `error` becomes.
    pub fn of_io(error: &std::io::Error) -> Self {
        if error.kind() == std::io::ErrorKind::PermissionDenied { Self::Permission } else { Self::Io }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Fault::caused_by(FaultKind::of_io(&error), error).into()
    }
}

impl Trace for Error {
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            Self::Raise(exception) => exception.trace(tracer),
            Self::Leave(escape) => escape.trace(tracer),
            Self::Fault(_) | Self::Stop(_) => {}
        }
    }
}
