//! The scope's open files, by number. The numbers are the scope's own, so a script cannot name a file of the host's.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::errors::os_error;
use super::{Direction, File, FileKind, Metadata, OpenMode, Stream};
use crate::{Context, Result};

/// The number of an open file. A scope starts with 0, 1 and 2: standard input, output and error.
pub type Descriptor = i32;

/// How many files a scope can have open.
pub const MAX_DESCRIPTORS: usize = 1024;

/// The most that one read or write moves, so that a stop never waits long for it.
const TRANSFER_BYTES: usize = 4 << 20;

/// What a descriptor stands for.
#[derive(Clone)]
pub(super) enum Target {
    Input,
    Output(Stream),
    File(Arc<dyn File>),
}

pub(super) struct Descriptors(Vec<Option<Target>>);

impl Descriptors {
    fn standard() -> Self {
        Self([Target::Input, Target::Output(Stream::Output), Target::Output(Stream::Error)].map(Some).into())
    }

    fn put(&mut self, index: usize, target: Target) -> Descriptor {
        self.0.resize(self.0.len().max(index + 1), None);
        self.0[index] = Some(target);
        index as Descriptor
    }

    fn first_free(&self, lowest: usize) -> io::Result<usize> {
        let free = (lowest..MAX_DESCRIPTORS).find(|&index| self.0.get(index).is_none_or(Option::is_none));
        free.ok_or_else(|| os_error(libc::EMFILE))
    }

    fn add(&mut self, target: Target, lowest: usize) -> io::Result<Descriptor> {
        let free = self.first_free(lowest)?;
        Ok(self.put(free, target))
    }
}

/// How a standard stream looks as a file. Its bytes go through the scope's buffers instead.
struct StandardStream {
    is_terminal: bool,
}

impl File for StandardStream {
    fn read(&self, _: &mut [u8]) -> io::Result<usize> {
        Err(bad_descriptor())
    }

    fn write(&self, _: &[u8]) -> io::Result<usize> {
        Err(bad_descriptor())
    }

    fn metadata(&self) -> io::Result<Metadata> {
        Ok(Metadata::new(if self.is_terminal { FileKind::CharacterDevice } else { FileKind::Pipe }, 0))
    }

    fn is_terminal(&self) -> bool {
        self.is_terminal
    }
}

fn bad_descriptor() -> io::Error {
    os_error(libc::EBADF)
}

fn index_of(descriptor: Descriptor) -> io::Result<usize> {
    usize::try_from(descriptor).ok().filter(|&index| index < MAX_DESCRIPTORS).ok_or_else(bad_descriptor)
}

impl Context {
    fn descriptors(&mut self) -> &mut Descriptors {
        self.platform_state().descriptors.get_or_insert_with(Descriptors::standard)
    }

    pub(super) fn target(&mut self, descriptor: Descriptor) -> io::Result<Target> {
        self.write_held(Some(descriptor))?;
        self.descriptors().0.get(index_of(descriptor)?).cloned().flatten().ok_or_else(bad_descriptor)
    }

    /// Tries `open` again after a collection if there are too many open files, since finalisers close some.
    fn with_room<T>(&mut self, mut open: impl FnMut(&mut Self) -> io::Result<T>) -> Result<io::Result<T>> {
        match open(self) {
            Err(error) if error.raw_os_error() == Some(libc::EMFILE) => self.collect_garbage().map(|()| open(self)),
            outcome => Ok(outcome),
        }
    }

    /// Opens a file, and gives it the lowest free number. It stays open until it is closed or the scope ends.
    pub fn open_file(&mut self, path: &Path, mode: OpenMode) -> Result<Descriptor> {
        let mode = OpenMode { permissions: self.masked(mode.permissions), ..mode };
        loop {
            let outcome = self.with_room(|cx| {
                // Opening may make the file or empty it, so it must not happen unless there is a number for it.
                let free = cx.descriptors().first_free(0)?;
                let file = cx.on_path(path, |files, path| files.open(path, mode))?;
                Ok(cx.descriptors().put(free, Target::File(file)))
            })?;
            match outcome {
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.sleep(Duration::from_millis(1))?,
                outcome => return Ok(outcome?),
            }
        }
    }

    /// Makes a pipe, and returns its reading end and its writing end.
    pub fn open_pipe(&mut self) -> Result<[Descriptor; 2]> {
        Ok(self.with_room(|cx| {
            let [reader, writer] = cx.platform().pipe()?;
            let reader = cx.descriptors().add(Target::File(reader), 0)?;
            let writer = cx.descriptors().add(Target::File(writer), 0).inspect_err(|_| _ = cx.close_descriptor(reader));
            Ok([reader, writer?])
        })??)
    }

    /// Frees a number. The file closes with the last of its numbers.
    pub fn close_descriptor(&mut self, descriptor: Descriptor) -> io::Result<()> {
        let written = self.write_held(Some(descriptor));
        self.descriptors()
            .0
            .get_mut(index_of(descriptor)?)
            .and_then(Option::take)
            .ok_or_else(bad_descriptor)
            .and(written)
    }

    /// Gives an open file another number: the first free one from `lowest`.
    pub fn duplicate_descriptor(&mut self, descriptor: Descriptor, lowest: Descriptor) -> io::Result<Descriptor> {
        let target = self.target(descriptor)?;
        self.descriptors().add(target, index_of(lowest)?)
    }

    /// Makes `number` stand for what `descriptor` does, as C's `dup2`.
    pub fn replace_descriptor(&mut self, number: Descriptor, descriptor: Descriptor) -> io::Result<()> {
        let target = self.target(descriptor)?;
        self.write_held(Some(number))?;
        self.descriptors().put(index_of(number)?, target);
        Ok(())
    }

    /// The file that `descriptor` stands for, for everything but reading and writing.
    pub fn file(&mut self, descriptor: Descriptor) -> io::Result<Arc<dyn File>> {
        let is_terminal = match self.target(descriptor)? {
            Target::File(file) => return Ok(file),
            Target::Input => self.platform_state().setup.is_input_terminal(),
            Target::Output(stream) => self.platform_state().setup.is_terminal(stream),
        };
        Ok(Arc::new(StandardStream { is_terminal }))
    }

    /// Waits until there is something to read, and reads some of it. Nothing means the end.
    pub fn read_descriptor(&mut self, descriptor: Descriptor, buffer: &mut [u8]) -> Result<usize> {
        let length = buffer.len().min(TRANSFER_BYTES);
        match self.target(descriptor)? {
            Target::Output(_) => Err(bad_descriptor().into()),
            _ if length == 0 => Ok(0),
            Target::Input => self.read_some_input(buffer),
            Target::File(file) => {
                self.wait_for_file(&*file, Direction::Read)?;
                Ok(file.read(&mut buffer[..length])?)
            }
        }
    }

    /// Waits until there is room, and writes some of `bytes`. It returns how many.
    pub fn write_descriptor(&mut self, descriptor: Descriptor, bytes: &[u8]) -> Result<usize> {
        let bytes = &bytes[..bytes.len().min(TRANSFER_BYTES)];
        match self.target(descriptor)? {
            Target::Input => Err(bad_descriptor().into()),
            Target::Output(stream) => self.write_output(stream, bytes).map(|()| bytes.len()),
            Target::File(file) => {
                self.wait_for_file(&*file, Direction::Write)?;
                Ok(file.write(bytes)?)
            }
        }
    }

    /// Writes all of `bytes`, however long that takes.
    pub fn write_all_to_descriptor(&mut self, descriptor: Descriptor, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            match self.write_descriptor(descriptor, bytes)? {
                0 => return Err(io::Error::from(ErrorKind::WriteZero).into()),
                count => bytes = &bytes[count..],
            }
        }
        Ok(())
    }

    fn wait_for_file(&mut self, file: &dyn File, direction: Direction) -> Result<()> {
        self.wait_until(None, |_, patience| Ok(file.is_ready(direction, patience)?.then_some(()))).map(drop)
    }

    /// The positions in `wanted` of those that can be read or written at once, as C's `select`. It waits up to
    /// `timeout` for there to be one. A language with threads of its own passes zero, and runs another meanwhile.
    pub fn ready_descriptors(
        &mut self,
        wanted: &[(Descriptor, Direction)],
        timeout: Option<Duration>,
    ) -> Result<Vec<usize>> {
        let found = self.wait_until(timeout, |cx, patience| {
            let mut ready = Vec::new();
            for (position, &(descriptor, direction)) in wanted.iter().enumerate() {
                // Only one file can be waited for at a time, so they share the wait.
                let patience = if ready.is_empty() { patience / wanted.len() as u32 } else { Duration::ZERO };
                let is_ready = match cx.target(descriptor)? {
                    Target::Input => direction == Direction::Read && cx.platform_state().is_input_ready(patience)?,
                    Target::Output(_) => direction == Direction::Write,
                    Target::File(file) => file.is_ready(direction, patience)?,
                };
                ready.extend(is_ready.then_some(position));
            }
            if wanted.is_empty() {
                cx.platform().sleep(patience)?;
            }
            Ok((!ready.is_empty()).then_some(ready))
        })?;
        Ok(found.unwrap_or_default())
    }
}
