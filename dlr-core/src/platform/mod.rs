//! Everything outside the heap that a script can reach: streams, files, processes, the environment and the clock.
//!
//! Libraries never call `std::fs`, `std::env` or `println!`. They go through the [`Platform`] that the host chose,
//! mostly by way of these, which add what a process would have of its own and what a scope's languages share:
//!
//! | What | Start from |
//! |---|---|
//! | Standard streams | [`Context::write_output`], [`Context::read_input_line`] |
//! | Paths, and the working directory | [`Context::on_path`], [`Context::change_directory`] |
//! | Open files and pipes | [`Context::open_file`], [`Context::read_descriptor`], [`Context::file`] |
//! | Children | [`Context::spawn`], [`Context::wait_for_child`] |
//! | Source files | [`Context::read_source`], [`Context::find_source`] |
//! | Arguments and variables | [`Context::program_arguments`], [`Context::environment_variables`] |
//!
//! A timeout or an interrupt ends any of their waits, as it does [`Context::sleep`]. A refusal is an [`io::Error`] of
//! kind `PermissionDenied` that names the missing grant, and `?` turns it into a fault.

mod code;
mod descriptors;
mod errors;
mod facts;
mod files;
mod held;
mod metadata;
mod paths;
mod processes;
mod state;
mod streams;
mod system;
mod waiting;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

pub use code::{HOST_LIBRARIES, LibraryResolver};
pub use descriptors::{Descriptor, MAX_DESCRIPTORS};
pub use errors::{error_number, error_text, refusal};
pub use facts::{Identity, LocalZone, ProcessorTime};
pub use files::{Access, Direction, File, Files, Links, Lock, NewEntry, OpenMode};
pub use metadata::{Attribute, FileKind, Metadata};
pub use processes::{Child, ChildStream, Command, Processes};
pub use state::Setup;
pub(crate) use state::State;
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

    /// Whether standard input can be read at once. If not, this waits up to `patience` for that.
    fn is_input_ready(&self, _patience: Duration) -> io::Result<bool> {
        Ok(true)
    }

    /// Whether standard input is a terminal.
    fn is_input_terminal(&self) -> bool {
        false
    }

    /// The file system.
    fn files(&self) -> io::Result<&dyn Files> {
        Err(refusal("files"))
    }

    /// A new pipe: its reading end, then its writing end.
    fn pipe(&self) -> io::Result<[Arc<dyn File>; 2]> {
        Err(refusal("pipes"))
    }

    /// The means to start and signal processes.
    fn processes(&self) -> io::Result<&dyn Processes> {
        Err(refusal("processes"))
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

    /// The id of the process.
    fn process_id(&self) -> io::Result<u32> {
        Err(refusal("the process id"))
    }

    /// Who the process runs as, and on what.
    fn identity(&self) -> io::Result<Identity> {
        Err(refusal("the environment"))
    }

    /// Fills `buffer` with bytes that nobody can predict.
    fn fill_random(&self, _buffer: &mut [u8]) -> io::Result<()> {
        Err(refusal("random numbers"))
    }

    /// The time of day.
    fn now(&self) -> io::Result<SystemTime> {
        Err(refusal("the clock"))
    }

    /// The time since some fixed moment, which never goes back.
    fn monotonic_time(&self) -> io::Result<Duration> {
        Err(refusal("the clock"))
    }

    /// How long processors have worked for the process and the thread.
    fn processor_time(&self) -> io::Result<ProcessorTime> {
        Err(refusal("the clock"))
    }

    /// The time zone of a scope that has no `TZ` variable. `None` is UTC.
    fn local_zone(&self) -> Option<LocalZone> {
        None
    }

    /// Waits. Libraries call [`Context::sleep`], which a timeout or an interrupt can end.
    fn sleep(&self, _duration: Duration) -> io::Result<()> {
        Err(refusal("the clock"))
    }
}
