//! What a language can say about source without running it.

use std::fmt;
use std::ops::Range;

use crate::{LineIndex, SyntaxError};

/// All that is wrong with a source.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnosis {
    /// The errors and warnings, in the order of their places.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether more lines could make it valid, or at a prompt, could still belong to its last statement.
    pub wants_more: bool,
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Whether it keeps the source from running.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where. It is empty for something that is missing.
    pub span: Range<Position>,
}

/// Whether a [`Diagnostic`] keeps its source from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// It does not.
    Warning,
    /// It does.
    Error,
}

/// A place in a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// The line.
    pub line: u32,
    /// The column in bytes, counting from 1.
    pub column: u32,
}

impl Diagnostic {
    /// A diagnostic about the `bytes` of the text that `lines` indexes.
    pub fn new(severity: Severity, message: impl Into<String>, lines: &LineIndex, bytes: Range<usize>) -> Self {
        let position = |offset| Position { line: lines.line(offset), column: lines.column(offset) };
        Self { severity, message: message.into(), span: position(bytes.start)..position(bytes.end) }
    }
}

impl From<SyntaxError> for Diagnostic {
    fn from(error: SyntaxError) -> Self {
        let position = Position { line: error.line, column: error.column.max(1) };
        Self { severity: Severity::Error, message: error.message, span: position..position }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        write!(f, "{}:{}: {severity}: {}", self.span.start.line, self.span.start.column, self.message)
    }
}
