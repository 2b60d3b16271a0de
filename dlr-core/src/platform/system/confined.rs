//! The files under granted directories.
//!
//! A path's spelling only chooses the directory. `cap-std` then resolves the rest from an open handle, so no `..`,
//! link or concurrent rename leads out.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use cap_fs_ext::{AccessType, DirExt, FollowSymlinks, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_primitives::fs::AccessModes;
use cap_std::fs::{Dir, DirBuilder, DirBuilderExt, OpenOptions, OpenOptionsExt, Permissions, PermissionsExt};

use super::open_file::{Authority, PRIVILEGE_BITS, adopt, describe};
use crate::platform::errors::{is_refusal, os_error, unsupported};
use crate::platform::{Access, Attribute, File, FileKind, Files, Links, Metadata, NewEntry, OpenMode, refusal};

#[derive(Clone, Debug, Default)]
pub struct GrantedDirectories(Vec<Arc<Granted>>);

#[derive(Debug)]
struct Granted {
    handle: Dir,
    /// Its path as the host spelled it, made absolute.
    given: PathBuf,
    canonical: PathBuf,
    is_writable: bool,
}

impl GrantedDirectories {
    pub const NONE: Self = Self(Vec::new());

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, path: &Path, is_writable: bool) -> io::Result<()> {
        let handle = Dir::open_ambient_dir(path, cap_std::ambient_authority())
            .map_err(|error| io::Error::new(error.kind(), format!("cannot grant {}: {error}", path.display())))?;
        let granted =
            Granted { handle, given: std::path::absolute(path)?, canonical: path.canonicalize()?, is_writable };
        // Writable ones come first, so that a file in both kinds is opened with the greater authority.
        self.0.insert(if is_writable { 0 } else { self.0.len() }, Arc::new(granted));
        Ok(())
    }

    /// Does `work` in the first directory that holds `path`, with the rest of the path.
    fn within<T>(&self, path: &Path, changes: bool, work: impl Fn(&Granted, &Path) -> io::Result<T>) -> io::Result<T> {
        if path.as_os_str().is_empty() {
            return Err(os_error(libc::ENOENT));
        }
        let absolute = std::path::absolute(path)?;
        for granted in self.0.iter().filter(|granted| granted.is_writable || !changes) {
            let Ok(rest) = absolute.strip_prefix(&granted.canonical).or(absolute.strip_prefix(&granted.given)) else {
                continue;
            };
            let mut rest = Path::new(".").join(rest);
            if absolute.as_os_str().as_encoded_bytes().ends_with(b"/") {
                // A final slash demands a directory.
                rest.push("");
            }
            match work(granted, &rest) {
                // That is how `cap-std` says that the path leads out.
                Err(error) if is_refusal(&error) => {}
                outcome => return outcome,
            }
        }
        Err(refusal(&format!("{} for {}", path.display(), if changes { "writing" } else { "reading" })))
    }

    fn read<T>(&self, path: &Path, work: impl Fn(&Dir, &Path) -> io::Result<T>) -> io::Result<T> {
        self.within(path, false, |granted, rest| work(&granted.handle, rest))
    }

    fn change<T>(&self, path: &Path, work: impl Fn(&Dir, &Path) -> io::Result<T>) -> io::Result<T> {
        self.within(path, true, |granted, rest| work(&granted.handle, rest))
    }

    /// Both paths must be writable: a new name in a writable directory would let the file be changed.
    fn change_both(
        &self,
        [from, to]: [&Path; 2],
        work: impl Fn(&Dir, &Path, &Dir, &Path) -> io::Result<()>,
    ) -> io::Result<()> {
        self.change(from, |source, from| {
            source.symlink_metadata(from)?;
            Ok(self.change(to, |target, to| work(source, from, target, to)))
        })?
    }
}

impl Files for GrantedDirectories {
    fn open(&self, path: &Path, mode: OpenMode) -> io::Result<Arc<dyn File>> {
        let mut options = OpenOptions::new();
        options.read(mode.read).write(mode.write).append(mode.append).truncate(mode.truncate);
        options.create(mode.create).create_new(mode.create && mode.exclusive);
        options.mode(mode.permissions & !PRIVILEGE_BITS).nonblock(true);
        options.follow(if mode.links == Links::Follow { FollowSymlinks::Yes } else { FollowSymlinks::No });
        self.within(path, mode.can_change(), |granted, rest| {
            let opened = granted.handle.open_with(rest, &options).map(Into::into);
            let is_pipe = || granted.handle.metadata(rest).is_ok_and(|found| describe(found).kind == FileKind::Pipe);
            adopt(opened, if granted.is_writable { Authority::Confined } else { Authority::None }, is_pipe)
        })
    }

    fn metadata(&self, path: &Path, links: Links) -> io::Result<Metadata> {
        let found = self.read(path, |directory, rest| match links {
            Links::Follow => directory.metadata(rest),
            Links::Keep => directory.symlink_metadata(rest),
        });
        found.map(describe)
    }

    fn list_directory(&self, path: &Path) -> io::Result<Vec<OsString>> {
        self.read(path, |directory, rest| directory.read_dir(rest)?.map(|entry| Ok(entry?.file_name())).collect())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        if path == Path::new(".") {
            // Relative paths start here, granted or not.
            return std::env::current_dir();
        }
        self.within(path, false, |granted, rest| {
            Ok(granted.canonical.join(granted.handle.canonicalize(rest)?).components().collect())
        })
    }

    fn check_access(&self, path: &Path, access: Access) -> io::Result<()> {
        let modes = AccessModes {
            readable: access == Access::Read,
            writable: access == Access::Write,
            executable: access == Access::Execute,
        };
        self.within(path, modes.writable, |granted, rest| granted.handle.access(rest, AccessType::Access(modes)))
    }

    fn read_link(&self, path: &Path) -> io::Result<PathBuf> {
        self.read(path, |directory, rest| directory.read_link_contents(rest))
    }

    fn create(&self, path: &Path, entry: NewEntry) -> io::Result<()> {
        match entry {
            NewEntry::Directory(permissions) => self.change(path, |directory, rest| {
                directory.create_dir_with(rest, DirBuilder::new().mode(permissions & !PRIVILEGE_BITS))
            }),
            // Scripts could not follow it, but it would mislead the host.
            NewEntry::Link(target) if target.is_absolute() => Err(refusal("making links to absolute paths")),
            NewEntry::Link(target) => self.change(path, |directory, rest| directory.symlink(target, rest)),
            NewEntry::Pipe(_) => Err(refusal("making named pipes")),
        }
    }

    fn hard_link(&self, existing: &Path, new: &Path) -> io::Result<()> {
        self.change_both([existing, new], |source, from, target, to| source.hard_link(from, target, to))
    }

    fn remove_directory(&self, path: &Path) -> io::Result<()> {
        self.change(path, |directory, rest| directory.remove_dir(rest))
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.change(path, |directory, rest| directory.remove_file(rest))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.change_both([from, to], |source, from, target, to| source.rename(from, target, to))
    }

    fn set(&self, path: &Path, attribute: Attribute, links: Links) -> io::Result<()> {
        Authority::Confined.check(attribute)?;
        let moment = |time| Some(cap_std::time::SystemTime::from_std(time).into());
        self.change(path, |directory, rest| match (attribute, links) {
            (Attribute::Permissions(bits), Links::Follow) => {
                directory.set_permissions(rest, Permissions::from_mode(bits))
            }
            (Attribute::Permissions(bits), Links::Keep) => {
                directory.set_symlink_permissions(rest, Permissions::from_mode(bits))
            }
            // `cap-std` would panic.
            (Attribute::Times(accessed, modified), _) if accessed.min(modified) < UNIX_EPOCH => {
                Err(unsupported("times before 1970 in a granted directory"))
            }
            (Attribute::Times(accessed, modified), Links::Follow) => {
                directory.set_times(rest, moment(accessed), moment(modified))
            }
            (Attribute::Times(accessed, modified), Links::Keep) => {
                directory.set_symlink_times(rest, moment(accessed), moment(modified))
            }
            (Attribute::Length(_) | Attribute::Owner(..), _) => {
                self.open(path, OpenMode::from_flags(libc::O_WRONLY, 0))?.set(attribute)
            }
        })
    }
}
