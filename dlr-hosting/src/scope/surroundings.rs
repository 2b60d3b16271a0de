//! What a scope's scripts see of the world: streams, platform, search paths and arguments.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::Arc;

use dlr_core::platform::{HOST_LIBRARIES, Platform, Setup, Stream};

use crate::{Result, ScriptScope};

impl ScriptScope {
    /// Sends standard output to `writer`, such as an [`OutputBuffer`](crate::OutputBuffer).
    pub fn set_output(&self, writer: impl Write + Send + 'static) -> Result<()> {
        self.change_setup(|setup| setup.redirections.set_writer(Stream::Output, writer))
    }

    /// Sends standard error to `writer`.
    pub fn set_error_output(&self, writer: impl Write + Send + 'static) -> Result<()> {
        self.change_setup(|setup| setup.redirections.set_writer(Stream::Error, writer))
    }

    /// Takes standard input from `reader`.
    pub fn set_input(&self, reader: impl Read + Send + 'static) -> Result<()> {
        self.change_setup(|setup| setup.redirections.set_reader(reader))
    }

    /// Replaces the runtime's platform for this scope. Call it before running scripts.
    pub fn set_platform(&self, platform: impl Platform) -> Result<()> {
        self.change_setup(|setup| setup.platform = Arc::new(platform))
    }

    /// Replaces the runtime's search paths for this scope. Call it before running scripts.
    pub fn set_search_paths(&self, directories: impl IntoIterator<Item: Into<PathBuf>>) -> Result<()> {
        let resolved = self.0.runtime.0.setup.libraries.is_some().then(|| HOST_LIBRARIES.into());
        let directories = directories.into_iter().map(Into::into).chain(resolved).collect();
        self.change_setup(|setup| setup.search_paths = directories)
    }

    /// Sets the program's name, then its arguments. Call it before running scripts.
    pub fn set_arguments(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Result<()> {
        let arguments = arguments.into_iter().map(Into::into).collect();
        self.change_setup(|setup| setup.arguments = arguments)
    }

    /// Says where the `dlr` command is, for scripts that start another: it is Python's `sys.executable`.
    pub fn set_executable(&self, path: impl AsRef<std::path::Path>) -> Result<()> {
        self.change_setup(|setup| setup.executable = Some(path.as_ref().into()))
    }
    fn change_setup(&self, change: impl FnOnce(&mut Setup)) -> Result<()> {
        self.enter(|cx| cx.change_platform(change))
    }
}
