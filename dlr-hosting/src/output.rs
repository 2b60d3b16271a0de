//! Capturing what scripts print.

use std::io::{self, Write};
use std::sync::Arc;

use parking_lot::Mutex;

/// A writer that keeps what it is given. Clones share it: pass one to a scope and read from another.
///
/// It holds at most [`OutputBuffer::DEFAULT_LIMIT`] bytes unless it is made with another limit. Past that, writing is an
/// error in the script, so that a runaway loop cannot exhaust the host's memory.
#[derive(Clone, Debug)]
pub struct OutputBuffer {
    bytes: Arc<Mutex<Vec<u8>>>,
    limit: usize,
}

impl OutputBuffer {
    /// 64 MiB.
    pub const DEFAULT_LIMIT: usize = 64 << 20;

    /// An empty buffer.
    pub fn new() -> Self {
        Self::with_limit(Self::DEFAULT_LIMIT)
    }

    /// An empty buffer that holds at most `limit` bytes.
    pub fn with_limit(limit: usize) -> Self {
        Self { bytes: Arc::default(), limit }
    }

    /// Removes and returns all that has been written.
    pub fn take_bytes(&self) -> Vec<u8> {
        std::mem::take(&mut self.bytes.lock())
    }

    /// Removes and returns all that has been written, with U+FFFD for whatever is not UTF-8.
    pub fn take(&self) -> String {
        String::from_utf8_lossy(&self.take_bytes()).into_owned()
    }
}

impl Default for OutputBuffer {
    fn default() -> Self {
        Self::new()
    }
}

impl Write for OutputBuffer {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let mut bytes = self.bytes.lock();
        if more.len() > self.limit - bytes.len() {
            let message = format!("the output exceeds its limit of {} bytes", self.limit);
            return Err(io::Error::new(io::ErrorKind::StorageFull, message));
        }
        bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
