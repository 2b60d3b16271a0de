//! Real open files and pipes.

use std::fs::{self, FileTimes, TryLockError};
use std::io::{self, IsTerminal, Read, Seek, SeekFrom, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::{PermissionsExt, fchown};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use cap_std::fs::{FileTypeExt, MetadataExt};
use rustix::event::{PollFd, PollFlags};
use rustix::fs::{OFlags, fcntl_getfl, fcntl_setfl};
use rustix::io::Errno;

use crate::platform::errors::os_error;
use crate::platform::{Attribute, Direction, File, FileKind, Lock, Metadata, refusal};

pub struct OpenFile {
    file: fs::File,
    /// Whether it is something like a pipe, which can keep its reader or writer waiting.
    can_wait: bool,
    access: OFlags,
    authority: Authority,
}

/// What may be changed through an open file. The system lets its owner change much, however it was opened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Authority {
    /// Nothing: it is in a directory that was granted for reading.
    None,
    /// Whatever cannot give anyone new privileges.
    Confined,
    Full,
}

impl Authority {
    pub fn check(self, attribute: Attribute) -> io::Result<()> {
        match (self, attribute) {
            (Self::None, _) => Err(refusal("this file for writing")),
            (Self::Confined, Attribute::Owner(..)) => Err(refusal("the owners of files")),
            (Self::Confined, Attribute::Permissions(bits)) if bits & PRIVILEGE_BITS != 0 => {
                Err(refusal("the set-user-ID and set-group-ID permissions"))
            }
            _ => Ok(()),
        }
    }
}

pub const PRIVILEGE_BITS: u32 = 0o6000;

/// Finishes opening a file. It was opened with `O_NONBLOCK` so that a named pipe could not hold that up.
pub fn adopt(
    opened: io::Result<OwnedFd>,
    authority: Authority,
    is_pipe: impl FnOnce() -> bool,
) -> io::Result<Arc<dyn File>> {
    let file = fs::File::from(opened.map_err(|error| match error.raw_os_error() {
        Some(libc::ENXIO) if is_pipe() => io::ErrorKind::WouldBlock.into(),
        _ => error,
    })?);
    // Children that inherit it expect it to block.
    let flags = fcntl_getfl(&file)?;
    fcntl_setfl(&file, flags - OFlags::NONBLOCK)?;
    Ok(Arc::new(OpenFile { can_wait: !file.metadata()?.is_file(), access: flags & OFlags::RWMODE, authority, file }))
}

pub fn pipe() -> io::Result<[Arc<dyn File>; 2]> {
    let (reader, writer) = io::pipe()?;
    let end = |end: OwnedFd, access| {
        Arc::new(OpenFile { file: end.into(), can_wait: true, access, authority: Authority::Confined })
    };
    Ok([end(reader.into(), OFlags::RDONLY), end(writer.into(), OFlags::WRONLY)])
}

pub fn is_ready(file: impl AsFd, direction: Direction, patience: Duration) -> io::Result<bool> {
    let events = if direction == Direction::Read { PollFlags::IN } else { PollFlags::OUT };
    let patience = patience.try_into().map_err(|_| os_error(libc::EINVAL))?;
    match rustix::event::poll(&mut [PollFd::new(&file, events)], Some(&patience)) {
        Err(Errno::INTR) => Ok(false),
        outcome => Ok(outcome? != 0),
    }
}

pub fn describe(found: cap_std::fs::Metadata) -> Metadata {
    let kind = match found.file_type() {
        kind if kind.is_dir() => FileKind::Directory,
        kind if kind.is_symlink() => FileKind::Link,
        kind if kind.is_fifo() => FileKind::Pipe,
        kind if kind.is_socket() => FileKind::Socket,
        kind if kind.is_char_device() => FileKind::CharacterDevice,
        kind if kind.is_block_device() => FileKind::BlockDevice,
        _ => FileKind::File,
    };
    let moment = |seconds: i64, nanoseconds: i64| {
        let distance = Duration::from_secs(seconds.unsigned_abs());
        let whole = if seconds < 0 { SystemTime::UNIX_EPOCH - distance } else { SystemTime::UNIX_EPOCH + distance };
        whole + Duration::from_nanos(nanoseconds as u64)
    };
    Metadata {
        kind,
        permissions: found.mode() & 0o7777,
        length: found.len(),
        device: found.dev(),
        inode: found.ino(),
        links: found.nlink(),
        user: found.uid(),
        group: found.gid(),
        special_device: found.rdev(),
        block_size: found.blksize(),
        blocks: found.blocks(),
        accessed: moment(found.atime(), found.atime_nsec()),
        modified: moment(found.mtime(), found.mtime_nsec()),
        changed: moment(found.ctime(), found.ctime_nsec()),
        created: found.created().ok().map(cap_std::time::SystemTime::into_std),
    }
}

impl AsFd for OpenFile {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.file.as_fd()
    }
}

impl File for OpenFile {
    fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.file).read(buffer)
    }

    fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        // A pipe that is ready has room for this much, and might wait with more.
        let length = if self.can_wait { bytes.len().min(rustix::pipe::PIPE_BUF) } else { bytes.len() };
        (&self.file).write(&bytes[..length])
    }

    fn metadata(&self) -> io::Result<Metadata> {
        cap_std::fs::Metadata::from_file(&self.file).map(describe)
    }

    fn is_ready(&self, direction: Direction, patience: Duration) -> io::Result<bool> {
        // Going the wrong way fails at once, but `poll` would wait for ever.
        let wrong_way = if direction == Direction::Read { OFlags::WRONLY } else { OFlags::RDONLY };
        Ok(!self.can_wait || self.access == wrong_way || is_ready(self, direction, patience)?)
    }

    fn seek(&self, target: SeekFrom) -> io::Result<u64> {
        (&self.file).seek(target)
    }

    fn set(&self, attribute: Attribute) -> io::Result<()> {
        self.authority.check(attribute)?;
        match attribute {
            Attribute::Permissions(bits) => self.file.set_permissions(fs::Permissions::from_mode(bits)),
            Attribute::Owner(user, group) => fchown(self, user, group),
            Attribute::Times(accessed, modified) => {
                self.file.set_times(FileTimes::new().set_accessed(accessed).set_modified(modified))
            }
            Attribute::Length(length) => self.file.set_len(length),
        }
    }

    fn sync(&self) -> io::Result<()> {
        self.file.sync_all()
    }

    fn try_lock(&self, lock: Lock) -> io::Result<bool> {
        let outcome = match lock {
            Lock::Shared => self.file.try_lock_shared(),
            Lock::Exclusive => self.file.try_lock(),
            Lock::Released => return self.file.unlock().map(|()| true),
        };
        match outcome {
            Ok(()) => Ok(true),
            Err(TryLockError::WouldBlock) => Ok(false),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }
}
