//! The platform that the process really runs on.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs};

use super::{File, FileKind, Files, Metadata, OpenMode, Platform, Stream, refusal};

/// What scripts may reach besides standard output and error, the clock, and code on their search paths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grants {
    /// Every file that the process can reach.
    pub files: bool,
    /// The process's environment variables. Without it a scope starts with none.
    pub environment: bool,
    /// The process's standard input.
    pub input: bool,
}

impl Grants {
    /// Nothing more: what an embedded scope has by default.
    pub const NONE: Self = Self { files: false, environment: false, input: false };
    /// Everything.
    pub const ALL: Self = Self { files: true, environment: true, input: true };
}

/// The process's own streams, files, environment and clock, as far as they are granted.
#[derive(Clone, Copy, Debug, Default)]
pub struct System(pub Grants);

impl Platform for System {
    fn write(&self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        match stream {
            Stream::Output => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Stream::Error => io::stderr().write_all(bytes),
        }
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        match stream {
            Stream::Output => io::stdout().is_terminal(),
            Stream::Error => io::stderr().is_terminal(),
        }
    }

    fn read_input(&self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.input { io::stdin().read(buffer) } else { Err(refusal("standard input")) }
    }

    fn files(&self) -> io::Result<&dyn Files> {
        if self.0.files { Ok(&RealFiles) } else { Err(refusal("files")) }
    }

    fn resolve_code(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn read_code(&self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn environment(&self) -> Vec<(OsString, OsString)> {
        if self.0.environment { env::vars_os().collect() } else { Vec::new() }
    }

    fn now(&self) -> io::Result<SystemTime> {
        Ok(SystemTime::now())
    }

    fn monotonic_time(&self) -> io::Result<Duration> {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        Ok(ORIGIN.elapsed())
    }

    fn sleep(&self, duration: Duration) -> io::Result<()> {
        std::thread::sleep(duration);
        Ok(())
    }
}

struct RealFiles;

impl Files for RealFiles {
    fn open(&self, path: &Path, mode: OpenMode) -> io::Result<Box<dyn File>> {
        let mut options = fs::OpenOptions::new();
        options.read(mode.read).write(mode.write).append(mode.append).truncate(mode.truncate);
        Ok(Box::new(options.create(mode.create).create_new(mode.create_new).open(path)?))
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let found = fs::metadata(path)?;
        let kind = match found.file_type() {
            kind if kind.is_file() => FileKind::File,
            kind if kind.is_dir() => FileKind::Directory,
            _ => FileKind::Other,
        };
        #[cfg(unix)]
        let is_executable = std::os::unix::fs::MetadataExt::mode(&found) & 0o111 != 0;
        #[cfg(not(unix))]
        let is_executable = path.extension().is_some_and(|extension| extension == env::consts::EXE_EXTENSION);
        Ok(Metadata { kind, length: found.len(), is_executable, modified: found.modified().ok() })
    }

    fn list_directory(&self, path: &Path) -> io::Result<Vec<OsString>> {
        fs::read_dir(path)?.map(|entry| Ok(entry?.file_name())).collect()
    }

    fn create_directory(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)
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

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn current_directory(&self) -> io::Result<PathBuf> {
        env::current_dir()
    }
}
