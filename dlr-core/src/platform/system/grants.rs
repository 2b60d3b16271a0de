//! What a host lets scripts reach of the real system.

#[cfg(unix)]
use std::{io, path::Path};

#[cfg(unix)]
use super::confined::GrantedDirectories;

/// What scripts may reach besides standard output and error, clocks, random numbers and code on their search paths.
///
/// ```
/// # use dlr_core::platform::Grants;
/// let mut grants = Grants::NONE.readable("src")?.writable(std::env::temp_dir())?;
/// grants.environment = true;
/// # std::io::Result::Ok(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Grants {
    /// Every file that the process can reach. [`Grants::readable`] and [`Grants::writable`] grant fewer.
    pub files: bool,
    /// The process's environment variables, and who it runs as. Without it a scope starts with no variables.
    pub environment: bool,
    /// The process's standard input.
    pub input: bool,
    /// Starting and signalling processes. A child is not confined, so this amounts to granting everything.
    pub processes: bool,
    #[cfg(unix)]
    pub(super) directories: GrantedDirectories,
}

impl Grants {
    /// Nothing more: what an embedded scope has by default.
    pub const NONE: Self = Self::uniform(false);
    /// Everything.
    pub const ALL: Self = Self::uniform(true);

    const fn uniform(is_granted: bool) -> Self {
        Self {
            files: is_granted,
            environment: is_granted,
            input: is_granted,
            processes: is_granted,
            #[cfg(unix)]
            directories: GrantedDirectories::NONE,
        }
    }

    /// Also grants reading what is under `directory`, which is opened now. No `..` or link leads out of it.
    #[cfg(unix)]
    pub fn readable(mut self, directory: impl AsRef<Path>) -> io::Result<Self> {
        self.directories.add(directory.as_ref(), false).map(|()| self)
    }

    /// Like [`Grants::readable`], and also grants changing what is there.
    #[cfg(unix)]
    pub fn writable(mut self, directory: impl AsRef<Path>) -> io::Result<Self> {
        self.directories.add(directory.as_ref(), true).map(|()| self)
    }
}
