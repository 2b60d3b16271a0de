//! Source text, and errors in it.

use std::path::PathBuf;
use std::sync::Arc;

/// A piece of source code.
#[derive(Clone, Debug)]
pub struct Source {
    /// What tracebacks call it.
    pub name: Arc<str>,
    /// The bytes as they were saved: each language has its own rules for encodings.
    pub text: Arc<[u8]>,
    /// The number of the first line.
    pub first_line: u32,
    /// How it is to be parsed.
    pub kind: SourceKind,
    /// The file that it came from, if any.
    pub path: Option<PathBuf>,
}

/// How a source is parsed, and what running it yields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SourceKind {
    /// One expression, and its value.
    Expression,
    /// Statements, and the value of the last if that is an expression.
    #[default]
    Statements,
    /// A whole file.
    File,
    /// Input at a prompt.
    Interactive,
}

impl Source {
    /// Statements that start at line 1 and come from no file.
    pub fn new(name: impl Into<Arc<str>>, text: impl AsRef<[u8]>) -> Self {
        Self { name: name.into(), text: text.as_ref().into(), first_line: 1, kind: SourceKind::Statements, path: None }
    }

    /// Refuses a text in UTF-16, of which a parser would make nonsense. Every program starts with ASCII or a mark.
    pub fn check_encoding(&self) -> Result<(), SyntaxError> {
        match *self.text {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => {
                Err(SyntaxError::new(self, self.first_line, 0, "the source is in UTF-16: save it as UTF-8"))
            }
            _ => Ok(()),
        }
    }
}

/// Turns byte offsets in a text into lines and columns.
#[derive(Clone, Debug)]
pub struct LineIndex {
    /// Where each line after the first starts.
    starts: Vec<usize>,
    first_line: u32,
}

impl LineIndex {
    /// Indexes `text`, whose first line has the number `first_line`.
    pub fn new(text: &[u8], first_line: u32) -> Self {
        Self { starts: memchr::memchr_iter(b'\n', text).map(|newline| newline + 1).collect(), first_line }
    }

    /// The line that holds `offset`.
    pub fn line(&self, offset: usize) -> u32 {
        self.first_line + self.starts.partition_point(|&start| start <= offset) as u32
    }

    /// How many bytes into its line `offset` is, counting from 1.
    pub fn column(&self, offset: usize) -> u32 {
        let earlier = &self.starts[..self.starts.partition_point(|&start| start <= offset)];
        (offset - earlier.last().unwrap_or(&0) + 1) as u32
    }
}

/// Source that is invalid, or that uses a construct which dlr does not lower yet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{source_name}:{line}: {message}")]
pub struct SyntaxError {
    /// The name of the source.
    pub source_name: Arc<str>,
    /// The line of the error.
    pub line: u32,
    /// The column in bytes, counting from 1; 0 if it is not known.
    pub column: u32,
    /// What is wrong.
    pub message: String,
}

impl SyntaxError {
    /// An error at `line` of `source`.
    pub fn new(source: &Source, line: u32, column: u32, message: impl Into<String>) -> Self {
        Self { source_name: source.name.clone(), line, column, message: message.into() }
    }
}
