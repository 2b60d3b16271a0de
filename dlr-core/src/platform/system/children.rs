//! Real child processes.

use std::any::Any;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Stdio};

use rustix::process::{Pid, Signal};

use super::System;
use super::open_file::OpenFile;
use crate::platform::errors::{os_error, unsupported};
use crate::platform::{Child, ChildStream, Command, Processes, Stream};

impl System {
    fn stdio(&self, stream: ChildStream) -> io::Result<Stdio> {
        let descriptor = match stream {
            ChildStream::Input if self.0.input => io::stdin().as_fd().try_clone_to_owned(),
            ChildStream::Input | ChildStream::Null => return Ok(Stdio::null()),
            ChildStream::Output(Stream::Output) => io::stdout().as_fd().try_clone_to_owned(),
            ChildStream::Output(Stream::Error) => io::stderr().as_fd().try_clone_to_owned(),
            ChildStream::File(file) => match (&*file as &dyn Any).downcast_ref::<OpenFile>() {
                Some(file) => file.as_fd().try_clone_to_owned(),
                None => Err(unsupported("passing a file of the host's to a child")),
            },
        };
        descriptor.map(Stdio::from)
    }
}

impl Processes for System {
    fn spawn(&self, command: &Command, [input, output, error]: [ChildStream; 3]) -> io::Result<Box<dyn Child>> {
        let mut real = process::Command::new(&command.program);
        if let [name, arguments @ ..] = &command.arguments[..] {
            real.arg0(name).args(arguments);
        }
        if let Some(directory) = &command.directory {
            real.current_dir(directory);
        }
        if let Some(group) = command.group {
            real.process_group(group);
        }
        real.env_clear().envs(command.environment.iter().flatten().cloned());
        real.stdin(self.stdio(input)?).stdout(self.stdio(output)?).stderr(self.stdio(error)?);
        Ok(Box::new(Running(Some(real.spawn()?))))
    }

    fn signal(&self, process: i32, signal: i32) -> io::Result<()> {
        let named = || Signal::from_named_raw(signal).ok_or_else(|| os_error(libc::EINVAL));
        let id = process.checked_abs().ok_or_else(|| os_error(libc::ESRCH))?;
        Ok(match (Pid::from_raw(id), signal) {
            (None, 0) => rustix::process::test_kill_current_process_group(),
            (None, _) => rustix::process::kill_current_process_group(named()?),
            (Some(id), 0) if process < 0 => rustix::process::test_kill_process_group(id),
            (Some(id), _) if process < 0 => rustix::process::kill_process_group(id, named()?),
            (Some(id), 0) => rustix::process::test_kill_process(id),
            (Some(id), _) => rustix::process::kill_process(id, named()?),
        }?)
    }
}

/// It holds its child until it is dropped.
struct Running(Option<process::Child>);

impl Child for Running {
    fn id(&self) -> u32 {
        self.0.as_ref().map_or(0, process::Child::id)
    }

    fn status(&mut self) -> io::Result<Option<i32>> {
        self.0.as_mut().map_or(Ok(None), |child| Ok(child.try_wait()?.map(ExitStatusExt::into_raw)))
    }
}

impl Drop for Running {
    /// A child may outlive its scope. Someone must wait for it, or it would stay in the process table for good.
    fn drop(&mut self) {
        if let (Ok(None), Some(mut child)) = (self.status(), self.0.take()) {
            _ = std::thread::Builder::new().name("dlr-reaper".into()).spawn(move || child.wait());
        }
    }
}
