//! Child processes.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::descriptors::Target;
use super::errors::os_error;
use super::{Descriptor, Direction, File, Stream};
use crate::{Context, Result};

/// The means to start and signal processes.
pub trait Processes: Send + Sync {
    /// Starts `command`, whose directory and environment are complete, with these as its descriptors 0, 1 and 2.
    fn spawn(&self, command: &Command, streams: [ChildStream; 3]) -> io::Result<Box<dyn Child>>;

    /// Sends `signal` as C's `kill` does: a negative `process` is a group, and signal 0 only tests.
    fn signal(&self, process: i32, signal: i32) -> io::Result<()>;
}

/// A process that was started and has not been waited for.
pub trait Child: Send {
    /// Its process id.
    fn id(&self) -> u32;

    /// Its status as C's `waitpid` encodes it, if it has ended. This never waits.
    fn status(&mut self) -> io::Result<Option<i32>>;
}

/// A program to run.
#[derive(Clone, Debug, Default)]
pub struct Command {
    /// Its path, or a name to look for in the child's `PATH`.
    pub program: OsString,
    /// Its arguments, from the name that it sees as its own.
    pub arguments: Vec<OsString>,
    /// Its environment. `None` is the scope's.
    pub environment: Option<Vec<(OsString, OsString)>>,
    /// Its working directory. `None` is the scope's.
    pub directory: Option<PathBuf>,
    /// The process group that it joins; 0 is a new one.
    pub group: Option<i32>,
}

/// Where a standard stream of a child leads.
pub enum ChildStream {
    /// Nowhere: it is empty, and what is written is dropped.
    Null,
    /// To the platform's standard input.
    Input,
    /// To the platform's standard output or error.
    Output(Stream),
    /// To a file or pipe that the platform opened.
    File(Arc<dyn File>),
}

#[derive(Default)]
pub(super) struct Children {
    running: Vec<Box<dyn Child>>,
    /// Pipes that carry children's output to streams that the host has redirected.
    relays: Vec<(Arc<dyn File>, Stream)>,
}

impl Context {
    /// Starts `command` with the scope's descriptors `streams` as its 0, 1 and 2, and returns its process id. One
    /// that is closed leads nowhere. No other descriptor is inherited.
    pub fn spawn(&mut self, mut command: Command, streams: [Descriptor; 3]) -> Result<u32> {
        let platform = self.platform_state().setup.platform.clone();
        let processes = platform.processes()?;
        self.flush_output()?;
        command.environment.get_or_insert_with(|| self.environment_variables().clone().into_iter().collect());
        command.directory = Some(self.locate(command.directory.as_deref().unwrap_or(Path::new("."))).into());
        let [input, output, error] = streams.map(|descriptor| self.child_stream(descriptor));
        let child = processes.spawn(&command, [input?, output?, error?])?;
        let id = child.id();
        self.platform_state().children.running.push(child);
        Ok(id)
    }

    fn child_stream(&mut self, descriptor: Descriptor) -> io::Result<ChildStream> {
        let target = self.target(descriptor);
        let state = self.platform_state();
        Ok(match target {
            Ok(Target::File(file)) => ChildStream::File(file),
            Ok(Target::Input) if !state.setup.redirections.has_reader() => ChildStream::Input,
            Ok(Target::Output(stream)) if state.setup.redirections.has_writer(stream) => {
                let [reader, writer] = state.setup.platform.pipe()?;
                state.children.relays.push((reader, stream));
                ChildStream::File(writer)
            }
            Ok(Target::Output(stream)) => ChildStream::Output(stream),
            Ok(Target::Input) | Err(_) => ChildStream::Null,
        })
    }

    /// Waits up to `timeout` for the child `id` to end, or for any child of the scope's if that is `None`. It returns
    /// the child's id, and its status as C's `waitpid` encodes it.
    pub fn wait_for_child(&mut self, id: Option<u32>, timeout: Option<Duration>) -> Result<Option<(u32, i32)>> {
        let mut pause = Duration::from_micros(100);
        let ended = self.wait_until(timeout, |cx, patience| {
            let ended = cx.platform_state().children.take_ended(id)?;
            if ended.is_none() {
                // Most children are brief, so the first pauses are.
                cx.platform().sleep(pause.min(patience))?;
                pause = pause.saturating_mul(2);
            }
            Ok(ended)
        })?;
        self.relay_child_output()?;
        Ok(ended)
    }

    /// Passes on what children have written to redirected streams. Every wait does this.
    pub(super) fn relay_child_output(&mut self) -> Result<()> {
        let mut index = 0;
        while let Some((pipe, stream)) = self.platform_state().children.relays.get(index).cloned() {
            if !pipe.is_ready(Direction::Read, Duration::ZERO)? {
                index += 1;
                continue;
            }
            let mut block = [0; 4096];
            match pipe.read(&mut block)? {
                0 => drop(self.platform_state().children.relays.remove(index)),
                count => self.write_output(stream, &block[..count])?,
            }
            self.poll()?;
        }
        Ok(())
    }
}

impl Children {
    fn take_ended(&mut self, id: Option<u32>) -> io::Result<Option<(u32, i32)>> {
        let is_wanted = |child: &dyn Child| id.is_none_or(|id| id == child.id());
        if !self.running.iter().any(|child| is_wanted(&**child)) {
            return Err(os_error(libc::ECHILD));
        }
        for (index, child) in self.running.iter_mut().enumerate().filter(|(_, child)| is_wanted(&***child)) {
            if let Some(status) = child.status()? {
                return Ok(Some((self.running.remove(index).id(), status)));
            }
        }
        Ok(None)
    }
}
