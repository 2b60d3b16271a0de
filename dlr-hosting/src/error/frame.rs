//! The frames of a traceback.

use std::fmt;
use std::sync::Arc;

use dlr_core::{Location, Name, Source, SyntaxError};

/// A place in a script.
#[derive(Clone)]
pub struct ScriptFrame {
    source_name: Arc<str>,
    line: u32,
    column: Option<u32>,
    function: Name,
    source: Option<Arc<Source>>,
}

impl ScriptFrame {
    /// The name of the source.
    pub fn source_name(&self) -> &str {
        &self.source_name
    }

    /// The line.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The column of a syntax error, in bytes and counting from 1.
    pub fn column(&self) -> Option<u32> {
        self.column
    }

    /// The name of the function; empty for a syntax error.
    pub fn function(&self) -> &str {
        &self.function
    }

    /// The text of the line, if the source is at hand.
    pub fn source_line(&self) -> Option<String> {
        let source = self.source.as_ref()?;
        let line = source.text.split(|&byte| byte == b'\n').nth(self.line.checked_sub(source.first_line)? as usize)?;
        Some(String::from_utf8_lossy(line).trim_end().to_owned())
    }

    pub(super) fn attach(&mut self, source: &Arc<Source>) {
        if self.source_name == source.name {
            self.source.get_or_insert_with(|| source.clone());
        }
    }

    /// A host function, which has no source.
    pub(super) fn of_host(function: Name) -> Self {
        Self { source_name: "<host>".into(), line: 0, column: None, function, source: None }
    }

    pub(super) fn is_same_place(&self, other: &Self) -> bool {
        (self.line, &self.function, &self.source_name) == (other.line, &other.function, &other.source_name)
    }
}

impl From<&Location> for ScriptFrame {
    fn from(location: &Location) -> Self {
        let (function, source) = (location.lambda.name().clone(), location.lambda.source().cloned());
        let source_name = source.as_ref().map_or_else(|| location.source_name().into(), |source| source.name.clone());
        Self { source_name, line: location.line, column: None, function, source }
    }
}

impl From<&SyntaxError> for ScriptFrame {
    fn from(error: &SyntaxError) -> Self {
        let column = Some(error.column).filter(|&column| column != 0);
        Self {
            source_name: error.source_name.clone(),
            line: error.line,
            column,
            function: Name::default(),
            source: None,
        }
    }
}

impl fmt::Display for ScriptFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source_name)?;
        if self.line != 0 {
            write!(f, ":{}", self.line)?;
        }
        if self.function.is_empty() { Ok(()) } else { write!(f, " in {}", self.function) }
    }
}

impl fmt::Debug for ScriptFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
