//! Everything outside the heap that a script can reach: standard streams, files, the environment and the clock.
//!
//! Libraries never call `std::fs`, `std::env` or `println!`. They go through [`Context::platform`], which the host
//! chooses, and the accessors beside it: [`Context::write_output`], [`Context::read_source`],
//! [`Context::find_source`], [`Context::program_arguments`], [`Context::environment_variables`] and
//! [`Context::sleep`]. A refusal is an [`io::Error`] of kind `PermissionDenied`, which `?` turns into a fault.

mod code;
mod files;
mod state;
mod streams;
mod system;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub use code::{HOST_LIBRARIES, LibraryResolver};
pub use files::{File, FileKind, Files, Metadata, OpenMode};
pub use state::Setup;
pub use streams::Redirections;
pub use system::{Grants, System};

#[cfg(doc)]
use crate::Context;

/// A standard stream that scripts write to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stream {
    /// Standard output.
    Output,
    /// Standard error.
    Error,
}

/// What a host lets its scripts reach. Whatever an implementation leaves out is refused. [`System`] is the real one.
pub trait Platform: Send + Sync + 'static {
    /// Writes all of `bytes` to `stream`, and flushes it. Libraries call [`Context::write_output`], which buffers.
    fn write(&self, _stream: Stream, _bytes: &[u8]) -> io::Result<()> {
        Err(refusal("standard output and error"))
    }

    /// Whether `stream` is a terminal.
    fn is_terminal(&self, _stream: Stream) -> bool {
        false
    }

    /// Reads some of standard input; nothing means its end. Libraries call [`Context::read_input_line`] and its like.
    fn read_input(&self, _buffer: &mut [u8]) -> io::Result<usize> {
        Err(refusal("standard input"))
    }

    /// The file system.
    fn files(&self) -> io::Result<&dyn Files> {
        Err(refusal("files"))
    }

    /// The one true name of a source file, or of a directory of them, that exists.
    fn resolve_code(&self, _path: &Path) -> io::Result<PathBuf> {
        Err(refusal("source files"))
    }

    /// The contents of a source file. [`Context::read_source`] has checked that the script may have it.
    fn read_code(&self, _path: &Path) -> io::Result<Vec<u8>> {
        Err(refusal("source files"))
    }

    /// The environment variables that a scope starts with.
    fn environment(&self) -> Vec<(OsString, OsString)> {
        Vec::new()
    }

    /// The time of day.
    fn now(&self) -> io::Result<SystemTime> {
        Err(refusal("the clock"))
    }

    /// The time since some fixed moment, which never goes back.
    fn monotonic_time(&self) -> io::Result<Duration> {
        Err(refusal("the clock"))
    }

    /// Waits. Libraries call [`Context::sleep`], which a timeout or an interrupt can end.
    fn sleep(&self, _duration: Duration) -> io::Result<()> {
        Err(refusal("the clock"))
    }
}

/// The error for `what`, such as `"files"`, when the host has not granted it.
pub fn refusal(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::PermissionDenied, format!("the host has not granted access to {what}"))
}
