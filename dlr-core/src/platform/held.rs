//! Small writes to a file, held back until they are worth a system call.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use super::descriptors::Target;
use super::{Descriptor, File, FileKind};
use crate::{Context, Result};

const HELD_BYTES: usize = 1 << 14;

/// What has yet to be written to a regular file.
pub(super) struct Held {
    descriptor: Descriptor,
    file: Arc<dyn File>,
    bytes: Vec<u8>,
}

impl Held {
    fn write(&mut self) -> io::Result<()> {
        let bytes = std::mem::take(&mut self.bytes);
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            match self.file.write(rest)? {
                0 => return Err(ErrorKind::WriteZero.into()),
                count => rest = &rest[count..],
            }
        }
        Ok(())
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        // Bytes are left only if an earlier error is already on its way, or there is no one left to tell.
        _ = self.write();
    }
}

impl Context {
    /// As [`Context::write_all_to_descriptor`], but a small write to a regular file is held back until there is a block
    /// of them, the descriptor is used in another way, or [`Context::flush_output`] is called. An error is reported then.
    pub fn write_to_descriptor_later(&mut self, descriptor: Descriptor, bytes: &[u8]) -> Result<()> {
        let held = self.platform_state().held.iter_mut().find(|held| held.descriptor == descriptor);
        if let Some(held) = held.filter(|held| held.bytes.len() + bytes.len() <= HELD_BYTES) {
            held.bytes.extend_from_slice(bytes);
            return Ok(());
        }
        match self.target(descriptor)? {
            Target::File(file) if bytes.len() < HELD_BYTES && file.metadata()?.kind == FileKind::File => {
                self.has_written_output = true;
                self.platform_state().held.push(Held { descriptor, file, bytes: bytes.into() });
                Ok(())
            }
            _ => self.write_all_to_descriptor(descriptor, bytes),
        }
    }

    /// Writes what is held back for `descriptor`, or else for all.
    pub(super) fn write_held(&mut self, descriptor: Option<Descriptor>) -> io::Result<()> {
        let is_due = |held: &mut Held| descriptor.is_none_or(|descriptor| descriptor == held.descriptor);
        self.platform_state().held.extract_if(.., is_due).map(|mut held| held.write()).fold(Ok(()), io::Result::and)
    }
}
