//! The scope's own working directory and creation mask. The process's are never changed.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use super::errors::os_error;
use super::{Access, FileKind, Files, Links, NewEntry};
use crate::Context;

/// What most systems start a process with. The real one cannot be read without changing it.
const USUAL_CREATION_MASK: u32 = 0o022;

impl Context {
    /// Does `work` on the file system with `path` as the scope sees it. A second path needs [`Context::locate`].
    pub fn on_path<T>(&self, path: &Path, work: impl FnOnce(&dyn Files, &Path) -> io::Result<T>) -> io::Result<T> {
        work(self.platform().files()?, &self.locate(path))
    }

    /// The path that means to the platform what `path` means in the scope's working directory.
    pub fn locate<'a>(&self, path: &'a Path) -> Cow<'a, Path> {
        match self.platform.as_ref().and_then(|state| state.directory.as_ref()) {
            // The empty path names nothing, wherever one is.
            Some(directory) if !path.as_os_str().is_empty() => directory.join(path).into(),
            _ => path.into(),
        }
    }

    /// The directory that the scope's relative paths start from.
    pub fn working_directory(&self) -> io::Result<PathBuf> {
        self.on_path(Path::new("."), |files, path| files.canonicalize(path))
    }

    /// Changes [`Context::working_directory`], for this scope and the children that it starts.
    pub fn change_directory(&mut self, path: &Path) -> io::Result<()> {
        let directory = self.on_path(path, |files, path| {
            if files.metadata(path, Links::Follow)?.kind != FileKind::Directory {
                return Err(os_error(libc::ENOTDIR));
            }
            files.check_access(path, Access::Execute)?;
            files.canonicalize(path)
        })?;
        self.platform_state().directory = Some(directory);
        Ok(())
    }

    /// Makes a directory, a named pipe or a symbolic link, under the scope's creation mask.
    pub fn create_entry(&self, path: &Path, entry: NewEntry) -> io::Result<()> {
        let entry = match entry {
            NewEntry::Directory(permissions) => NewEntry::Directory(self.masked(permissions)),
            NewEntry::Pipe(permissions) => NewEntry::Pipe(self.masked(permissions)),
            NewEntry::Link(_) => entry,
        };
        self.on_path(path, |files, path| files.create(path, entry))
    }

    /// The permissions that the scope withholds from what it makes: C's `umask`.
    pub fn creation_mask(&self) -> u32 {
        self.platform.as_ref().and_then(|state| state.creation_mask).unwrap_or(USUAL_CREATION_MASK)
    }

    /// Sets [`Context::creation_mask`]. The process's own mask applies as well.
    pub fn set_creation_mask(&mut self, mask: u32) {
        self.platform_state().creation_mask = Some(mask & 0o777);
    }

    pub(super) fn masked(&self, permissions: u32) -> u32 {
        permissions & !self.platform.as_ref().and_then(|state| state.creation_mask).unwrap_or(0)
    }
}
