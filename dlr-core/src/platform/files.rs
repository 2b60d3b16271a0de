//! The file system, as a host presents it.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A file system. [`System`](super::System) implements it with the real one.
pub trait Files: Send + Sync {
    /// Opens a file.
    fn open(&self, path: &Path, mode: OpenMode) -> io::Result<Box<dyn File>>;
    /// Describes what `path` leads to, following links.
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;
    /// The names in a directory, without `.` and `..`, in no particular order.
    fn list_directory(&self, path: &Path) -> io::Result<Vec<OsString>>;
    /// Makes one directory.
    fn create_directory(&self, path: &Path) -> io::Result<()>;
    /// Removes an empty directory.
    fn remove_directory(&self, path: &Path) -> io::Result<()>;
    /// Removes a file.
    fn remove_file(&self, path: &Path) -> io::Result<()>;
    /// Renames a file or directory.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// The absolute form of a path that exists, without links.
    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf>;
    /// The directory that relative paths start from.
    fn current_directory(&self) -> io::Result<PathBuf>;
}

/// An open file, without buffering. Dropping it closes it.
pub trait File: Read + Write + Seek + Send {
    /// Cuts or extends the file to `length` bytes.
    fn set_length(&mut self, length: u64) -> io::Result<()>;
}

impl File for std::fs::File {
    fn set_length(&mut self, length: u64) -> io::Result<()> {
        self.set_len(length)
    }
}

impl crate::Trace for dyn File {
    fn trace(&self, _: &mut crate::Tracer) {}
}

/// How to open a file. The fields mean what they do in [`std::fs::OpenOptions`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct OpenMode {
    pub read: bool,
    pub write: bool,
    pub append: bool,
    pub truncate: bool,
    pub create: bool,
    pub create_new: bool,
}

impl OpenMode {
    /// The mode that C's `fopen` spells as `r`, `w`, `a` or `x`; `updates` is its `+`.
    pub fn from_letter(letter: char, updates: bool) -> Option<Self> {
        "rwax".contains(letter).then_some(Self {
            read: updates || letter == 'r',
            write: updates || letter != 'r',
            append: letter == 'a',
            truncate: letter == 'w',
            create: letter != 'r',
            create_new: letter == 'x',
        })
    }
}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// An ordinary file.
    File,
    /// A directory.
    Directory,
    /// A device, pipe or socket.
    Other,
}

/// Facts about a file.
#[derive(Clone, Copy, Debug)]
pub struct Metadata {
    /// What it is.
    pub kind: FileKind,
    /// Its length in bytes.
    pub length: u64,
    /// Whether its permissions let anyone run it.
    pub is_executable: bool,
    /// When it last changed, if that is recorded.
    pub modified: Option<SystemTime>,
}
