//! Every file that the process can reach.

use std::ffi::OsString;
use std::os::unix::fs::{self as unix, DirBuilderExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, io};

use rustix::fs::{AtFlags, CWD, Mode, OFlags, Timespec, Timestamps};

use super::open_file::{Authority, adopt, describe};
use crate::platform::errors::os_error;
use crate::platform::{Access, Attribute, File, FileKind, Files, Links, Metadata, NewEntry, OpenMode};

pub struct AllFiles;

fn mode_of(permissions: u32) -> Mode {
    Mode::from_bits_truncate(permissions as _)
}

fn timespec(time: SystemTime) -> io::Result<Timespec> {
    let since_epoch = match time.duration_since(SystemTime::UNIX_EPOCH) {
        Ok(after) => Timespec::try_from(after),
        Err(before) => Timespec::try_from(before.duration()).map(|distance| -distance),
    };
    since_epoch.map_err(|_| os_error(libc::EINVAL))
}

impl Files for AllFiles {
    fn open(&self, path: &Path, mode: OpenMode) -> io::Result<Arc<dyn File>> {
        let mut flags = OFlags::CLOEXEC | OFlags::NONBLOCK;
        if mode.write {
            flags |= if mode.read { OFlags::RDWR } else { OFlags::WRONLY };
        }
        flags.set(OFlags::APPEND, mode.append);
        flags.set(OFlags::TRUNC, mode.truncate);
        flags.set(OFlags::CREATE, mode.create);
        flags.set(OFlags::EXCL, mode.exclusive);
        flags.set(OFlags::NOFOLLOW, mode.links == Links::Keep);
        let opened = rustix::fs::open(path, flags, mode_of(mode.permissions)).map_err(Into::into);
        let is_pipe = || self.metadata(path, Links::Follow).is_ok_and(|found| found.kind == FileKind::Pipe);
        adopt(opened, Authority::Full, is_pipe)
    }

    fn metadata(&self, path: &Path, links: Links) -> io::Result<Metadata> {
        let found = if links == Links::Follow { fs::metadata(path) } else { fs::symlink_metadata(path) };
        found.map(cap_std::fs::Metadata::from_just_metadata).map(describe)
    }

    fn list_directory(&self, path: &Path) -> io::Result<Vec<OsString>> {
        fs::read_dir(path)?.map(|entry| Ok(entry?.file_name())).collect()
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn check_access(&self, path: &Path, access: Access) -> io::Result<()> {
        let access = match access {
            Access::Read => rustix::fs::Access::READ_OK,
            Access::Write => rustix::fs::Access::WRITE_OK,
            Access::Execute => rustix::fs::Access::EXEC_OK,
        };
        Ok(rustix::fs::access(path, access)?)
    }

    fn read_link(&self, path: &Path) -> io::Result<PathBuf> {
        fs::read_link(path)
    }

    fn create(&self, path: &Path, entry: NewEntry) -> io::Result<()> {
        match entry {
            NewEntry::Directory(permissions) => fs::DirBuilder::new().mode(permissions).create(path),
            NewEntry::Link(target) => unix::symlink(target, path),
            #[cfg(not(target_vendor = "apple"))]
            NewEntry::Pipe(permissions) => Ok(rustix::fs::mkfifoat(CWD, path, mode_of(permissions))?),
            #[cfg(target_vendor = "apple")]
            NewEntry::Pipe(_) => Err(crate::platform::errors::unsupported("making named pipes")),
        }
    }

    fn hard_link(&self, existing: &Path, new: &Path) -> io::Result<()> {
        fs::hard_link(existing, new)
    }

    fn remove_directory(&self, path: &Path) -> io::Result<()> {
        fs::remove_dir(path)
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn set(&self, path: &Path, attribute: Attribute, links: Links) -> io::Result<()> {
        let flags = if links == Links::Follow { AtFlags::empty() } else { AtFlags::SYMLINK_NOFOLLOW };
        match attribute {
            Attribute::Permissions(bits) => Ok(rustix::fs::chmodat(CWD, path, mode_of(bits), flags)?),
            Attribute::Owner(user, group) if links == Links::Follow => unix::chown(path, user, group),
            Attribute::Owner(user, group) => unix::lchown(path, user, group),
            Attribute::Times(accessed, modified) => {
                let times = Timestamps { last_access: timespec(accessed)?, last_modification: timespec(modified)? };
                Ok(rustix::fs::utimensat(CWD, path, &times, flags)?)
            }
            Attribute::Length(_) => self.open(path, OpenMode::from_flags(libc::O_WRONLY, 0))?.set(attribute),
        }
    }
}
