//! The platform that the process really runs on. Files, pipes and processes need a Unix.

#[cfg(unix)]
mod children;
#[cfg(unix)]
mod confined;
mod grants;
#[cfg(unix)]
mod open_file;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod unconfined;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs};

pub use grants::Grants;

use super::{LocalZone, Platform, Stream, refusal};

/// The process's own streams, files, environment and clock, as far as they are granted.
#[derive(Clone, Debug, Default)]
pub struct System(pub Grants);

fn require(is_granted: bool, what: &str) -> io::Result<()> {
    if is_granted { Ok(()) } else { Err(refusal(what)) }
}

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
        require(self.0.input, "standard input")?;
        io::stdin().read(buffer)
    }

    #[cfg(unix)]
    fn is_input_ready(&self, patience: Duration) -> io::Result<bool> {
        require(self.0.input, "standard input")?;
        open_file::is_ready(io::stdin(), super::Direction::Read, patience)
    }

    fn is_input_terminal(&self) -> bool {
        self.0.input && io::stdin().is_terminal()
    }

    #[cfg(unix)]
    fn files(&self) -> io::Result<&dyn super::Files> {
        if self.0.files {
            return Ok(&unconfined::AllFiles);
        }
        require(!self.0.directories.is_empty(), "files")?;
        Ok(&self.0.directories)
    }

    /// A pipe reaches nothing outside the scope, so it needs no grant.
    #[cfg(unix)]
    fn pipe(&self) -> io::Result<[std::sync::Arc<dyn super::File>; 2]> {
        open_file::pipe()
    }

    #[cfg(unix)]
    fn processes(&self) -> io::Result<&dyn super::Processes> {
        require(self.0.processes, "processes")?;
        Ok(self)
    }

    fn resolve_code(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn read_code(&self, path: &Path) -> io::Result<Vec<u8>> {
        // One byte too many is enough for the parser to refuse it.
        let mut text = Vec::new();
        fs::File::open(path)?.take(crate::Source::MAX_BYTES as u64 + 1).read_to_end(&mut text)?;
        Ok(text)
    }

    fn environment(&self) -> Vec<(OsString, OsString)> {
        if self.0.environment { env::vars_os().collect() } else { Vec::new() }
    }

    fn process_id(&self) -> io::Result<u32> {
        Ok(std::process::id())
    }

    #[cfg(unix)]
    fn identity(&self) -> io::Result<super::Identity> {
        require(self.0.environment, "the environment")?;
        process::identity()
    }

    fn fill_random(&self, buffer: &mut [u8]) -> io::Result<()> {
        getrandom::fill(buffer).map_err(io::Error::other)
    }

    fn now(&self) -> io::Result<SystemTime> {
        Ok(SystemTime::now())
    }

    fn monotonic_time(&self) -> io::Result<Duration> {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        Ok(ORIGIN.elapsed())
    }

    #[cfg(unix)]
    fn processor_time(&self) -> io::Result<super::ProcessorTime> {
        Ok(process::processor_time())
    }

    fn local_zone(&self) -> Option<LocalZone> {
        // A scope that has the environment has its own `TZ`, which it may have removed.
        let named = env::var("TZ").ok().filter(|_| !self.0.environment);
        named.map(LocalZone::Named).or_else(|| fs::read("/etc/localtime").ok().map(LocalZone::Rules))
    }

    fn sleep(&self, duration: Duration) -> io::Result<()> {
        std::thread::sleep(duration);
        Ok(())
    }
}
