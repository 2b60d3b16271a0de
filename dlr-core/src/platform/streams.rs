//! Buffering of the standard streams, shared by a scope's languages so that their output stays in order.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::state::State;
use super::{Setup, Stream};
use crate::{Context, Result};

const BUFFER_BYTES: usize = 8192;

#[derive(Default)]
pub(super) struct Buffers {
    output: Vec<u8>,
    /// Whether standard output is a terminal, once that has been asked.
    pub flushes_lines: Option<bool>,
    input: VecDeque<u8>,
}

/// Standard streams of the host's choosing. Clones share them.
#[derive(Clone, Default)]
pub struct Redirections {
    writers: [Option<Arc<Mutex<dyn Write + Send>>>; 2],
    reader: Option<Arc<Mutex<dyn Read + Send>>>,
}

impl Redirections {
    /// Sends `stream` to `writer`.
    pub fn set_writer(&mut self, stream: Stream, writer: impl Write + Send + 'static) {
        self.writers[stream as usize] = Some(Arc::new(Mutex::new(writer)));
    }

    /// Takes standard input from `reader`.
    pub fn set_reader(&mut self, reader: impl Read + Send + 'static) {
        self.reader = Some(Arc::new(Mutex::new(reader)));
    }

    pub(super) fn has_writer(&self, stream: Stream) -> bool {
        self.writers[stream as usize].is_some()
    }

    pub(super) fn has_reader(&self) -> bool {
        self.reader.is_some()
    }
}

impl Setup {
    fn write(&self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        let Some(writer) = &self.redirections.writers[stream as usize] else {
            return self.platform.write(stream, bytes);
        };
        let mut writer = writer.lock();
        writer.write_all(bytes).and_then(|()| writer.flush())
    }

    fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        match &self.redirections.reader {
            Some(reader) => reader.lock().read(buffer),
            None => self.platform.read_input(buffer),
        }
    }

    pub(super) fn is_terminal(&self, stream: Stream) -> bool {
        !self.redirections.has_writer(stream) && self.platform.is_terminal(stream)
    }

    pub(super) fn is_input_terminal(&self) -> bool {
        !self.redirections.has_reader() && self.platform.is_input_terminal()
    }
}

impl State {
    pub(super) fn is_input_ready(&self, patience: Duration) -> io::Result<bool> {
        let is_at_hand = !self.buffers.input.is_empty() || self.setup.redirections.has_reader();
        Ok(is_at_hand || self.setup.platform.is_input_ready(patience)?)
    }

    fn flush(&mut self) -> Result<()> {
        if self.buffers.output.is_empty() {
            return Ok(());
        }
        let outcome = self.setup.write(Stream::Output, &self.buffers.output);
        self.buffers.output.clear();
        Ok(outcome?)
    }
}

impl Context {
    /// Writes to a standard stream. Output is held until there is a block of it, a line of it for a terminal, or the
    /// entry from the host ends; errors are written at once, after any output.
    pub fn write_output(&mut self, stream: Stream, bytes: &[u8]) -> Result<()> {
        self.has_written_output = true;
        let state = self.platform_state();
        if stream == Stream::Error || bytes.len() >= BUFFER_BYTES {
            state.flush()?;
            return Ok(state.setup.write(stream, bytes)?);
        }
        let buffers = &mut state.buffers;
        buffers.output.extend_from_slice(bytes);
        let flushes_lines = *buffers.flushes_lines.get_or_insert_with(|| state.setup.is_terminal(stream));
        let is_due = buffers.output.len() >= BUFFER_BYTES || flushes_lines && bytes.contains(&b'\n');
        if is_due { state.flush() } else { Ok(()) }
    }

    /// Writes whatever is held back for standard output and for files.
    #[inline]
    pub fn flush_output(&mut self) -> Result<()> {
        if self.has_written_output { self.flush_held_output() } else { Ok(()) }
    }

    #[cold]
    fn flush_held_output(&mut self) -> Result<()> {
        self.has_written_output = false;
        let files = self.write_held(None);
        self.platform_state().flush().and(files.map_err(Into::into))
    }

    /// The next line of standard input with its newline, if it has one. Nothing means the end.
    pub fn read_input_line(&mut self) -> Result<Vec<u8>> {
        self.read_input_until(Some(b'\n'), usize::MAX)
    }

    /// Standard input up to and including `delimiter`, or to `limit` bytes, or to its end, whichever comes first.
    pub fn read_input_until(&mut self, delimiter: Option<u8>, limit: usize) -> Result<Vec<u8>> {
        let mut result = Vec::new();
        while result.len() < limit && result.last().is_none_or(|&last| Some(last) != delimiter) {
            if self.is_input_at_end()? {
                break;
            }
            self.reserve(result.len() * 2)?;
            let input = &mut self.platform_state().buffers.input;
            let count = input.iter().position(|&byte| Some(byte) == delimiter).map_or(input.len(), |at| at + 1);
            result.extend(input.drain(..count.min(limit - result.len())));
        }
        Ok(result)
    }

    pub(super) fn read_some_input(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.is_input_at_end()?;
        Ok(self.platform_state().buffers.input.read(buffer)?)
    }

    /// Whether standard input has ended. This waits for more of it if none is at hand.
    pub fn is_input_at_end(&mut self) -> Result<bool> {
        self.wait_until(None, |cx, patience| Ok(cx.platform_state().is_input_ready(patience)?.then_some(())))?;
        let state = self.platform_state();
        if state.buffers.input.is_empty() {
            state.flush()?;
            let mut block = [0; BUFFER_BYTES];
            let count = state.setup.read(&mut block)?;
            state.buffers.input.extend(&block[..count]);
        }
        Ok(state.buffers.input.is_empty())
    }
}
