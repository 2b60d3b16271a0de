//! The file system, as a host presents it.

use std::any::Any;
use std::ffi::OsString;
use std::io::{self, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::errors::{os_error, unsupported};
use super::{Attribute, Metadata};

/// A file system. Libraries reach it through [`Context::on_path`](crate::Context::on_path), which applies the
/// scope's working directory. One that cannot be written needs only the first four methods.
pub trait Files: Send + Sync {
    /// Opens a file. It fails with `WouldBlock` rather than wait for the other end of a named pipe.
    fn open(&self, path: &Path, mode: OpenMode) -> io::Result<Arc<dyn File>>;

    /// Describes what is at `path`.
    fn metadata(&self, path: &Path, links: Links) -> io::Result<Metadata>;

    /// The names in a directory, without `.` and `..`, in no particular order.
    fn list_directory(&self, path: &Path) -> io::Result<Vec<OsString>>;

    /// The absolute form of a path that exists, without links. That of `.` is where a scope starts.
    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf>;

    /// Succeeds if `path` exists and may be used in that way.
    fn check_access(&self, path: &Path, _access: Access) -> io::Result<()> {
        self.metadata(path, Links::Follow).map(drop)
    }

    /// What a symbolic link holds.
    fn read_link(&self, _path: &Path) -> io::Result<PathBuf> {
        Err(os_error(libc::EINVAL))
    }

    /// Makes a directory, a named pipe or a symbolic link.
    fn create(&self, _path: &Path, _entry: NewEntry) -> io::Result<()> {
        Err(unsupported("making directories and links"))
    }

    /// Gives the file at `existing` another name.
    fn hard_link(&self, _existing: &Path, _new: &Path) -> io::Result<()> {
        Err(unsupported("hard links"))
    }

    /// Removes an empty directory.
    fn remove_directory(&self, _path: &Path) -> io::Result<()> {
        Err(unsupported("removing directories"))
    }

    /// Removes anything but a directory.
    fn remove_file(&self, _path: &Path) -> io::Result<()> {
        Err(unsupported("removing files"))
    }

    /// Renames a file or directory, replacing what is at `to`.
    fn rename(&self, _from: &Path, _to: &Path) -> io::Result<()> {
        Err(unsupported("renaming files"))
    }

    /// Changes the permissions, owner, times or length of what is at `path`.
    fn set(&self, _path: &Path, _attribute: Attribute, _links: Links) -> io::Result<()> {
        Err(unsupported("changing a file's attributes"))
    }
}

/// An open file or pipe, without buffering. Dropping it closes it.
pub trait File: Any + Send + Sync {
    /// Reads some of it; nothing means its end. It must not wait once [`File::is_ready`] has said yes.
    fn read(&self, buffer: &mut [u8]) -> io::Result<usize>;

    /// Writes some of `bytes`. It must not wait once [`File::is_ready`] has said yes.
    fn write(&self, bytes: &[u8]) -> io::Result<usize>;

    /// Describes it.
    fn metadata(&self) -> io::Result<Metadata>;

    /// Whether it can be read or written at once. If not, this waits up to `patience` for that.
    fn is_ready(&self, _direction: Direction, _patience: Duration) -> io::Result<bool> {
        Ok(true)
    }

    /// Moves its position, and returns the new one.
    fn seek(&self, _target: SeekFrom) -> io::Result<u64> {
        Err(os_error(libc::ESPIPE))
    }

    /// Changes its permissions, owner, times or length.
    fn set(&self, _attribute: Attribute) -> io::Result<()> {
        Err(os_error(libc::EINVAL))
    }

    /// Waits until what was written is on its device.
    fn sync(&self) -> io::Result<()> {
        Ok(())
    }

    /// Takes or drops an advisory lock. It returns `false` rather than wait for one that another holds.
    fn try_lock(&self, _lock: Lock) -> io::Result<bool> {
        Err(unsupported("locking files"))
    }

    /// Whether it is a terminal.
    fn is_terminal(&self) -> bool {
        false
    }
}

impl crate::Trace for dyn File {
    fn trace(&self, _: &mut crate::Tracer) {}
}

/// How to open a file. The fields mean what C's flags of like names do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenMode {
    /// It can be read.
    pub read: bool,
    /// It can be written.
    pub write: bool,
    /// Every write goes to its end.
    pub append: bool,
    /// It is emptied.
    pub truncate: bool,
    /// It is made if it does not exist.
    pub create: bool,
    /// With `create`, it must not exist.
    pub exclusive: bool,
    /// Whether the path's last part may be a link.
    pub links: Links,
    /// The permissions of a file that is made.
    pub permissions: u32,
}

impl OpenMode {
    /// Reading only.
    pub const READ: Self = Self::from_flags(libc::O_RDONLY, 0o666);

    /// The mode that C's `open` spells with this system's `O_` flags.
    pub const fn from_flags(flags: i32, permissions: u32) -> Self {
        #[cfg(unix)]
        let links = if flags & libc::O_NOFOLLOW != 0 { Links::Keep } else { Links::Follow };
        #[cfg(not(unix))]
        let links = Links::Follow;
        Self {
            read: flags & libc::O_WRONLY == 0,
            write: flags & (libc::O_WRONLY | libc::O_RDWR) != 0,
            append: flags & libc::O_APPEND != 0,
            truncate: flags & libc::O_TRUNC != 0,
            create: flags & libc::O_CREAT != 0,
            exclusive: flags & libc::O_EXCL != 0,
            links,
            permissions,
        }
    }

    /// Whether opening a file in this way can change anything.
    pub fn can_change(self) -> bool {
        self.write || self.append || self.truncate || self.create
    }
}

/// What an operation does when its path ends in a symbolic link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Links {
    /// It acts on what the link leads to.
    Follow,
    /// It acts on the link.
    Keep,
}

/// A use that a file's permissions may forbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Reading it.
    Read,
    /// Writing it.
    Write,
    /// Running it, or entering it if it is a directory.
    Execute,
}

/// What [`Files::create`] makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewEntry<'a> {
    /// A directory with these permissions.
    Directory(u32),
    /// A named pipe with these permissions.
    Pipe(u32),
    /// A symbolic link that holds this path.
    Link(&'a Path),
}

/// The way that bytes move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From the file.
    Read,
    /// To the file.
    Write,
}

/// An advisory lock on a whole file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// One that many can hold.
    Shared,
    /// One that excludes all others.
    Exclusive,
    /// None: drops what is held.
    Released,
}
