//! Errors of the platform, as both C's `errno` and Rust describe them.

use std::io::{self, ErrorKind};

/// The error for `what`, such as `"files"`, when the host has not granted it.
pub fn refusal(what: &str) -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, format!("the host has not granted access to {what}"))
}

/// Whether `error` is a missing grant. What the system itself forbids has a number.
pub(super) fn is_refusal(error: &io::Error) -> bool {
    error.kind() == ErrorKind::PermissionDenied && error.raw_os_error().is_none()
}

/// The error for an operation, such as `"locking files"`, that a platform does not have.
pub(super) fn unsupported(what: &str) -> io::Error {
    io::Error::new(ErrorKind::Unsupported, format!("this platform does not support {what}"))
}

pub(super) fn os_error(number: i32) -> io::Error {
    io::Error::from_raw_os_error(number)
}

/// The `errno` of `error`. One that did not come from the system, such as a refusal, gets the nearest to its kind.
pub fn error_number(error: &io::Error) -> i32 {
    error.raw_os_error().unwrap_or(match error.kind() {
        ErrorKind::NotFound => libc::ENOENT,
        ErrorKind::PermissionDenied => libc::EACCES,
        ErrorKind::AlreadyExists => libc::EEXIST,
        ErrorKind::IsADirectory => libc::EISDIR,
        ErrorKind::NotADirectory => libc::ENOTDIR,
        ErrorKind::DirectoryNotEmpty => libc::ENOTEMPTY,
        ErrorKind::InvalidInput => libc::EINVAL,
        ErrorKind::BrokenPipe => libc::EPIPE,
        ErrorKind::WouldBlock => libc::EAGAIN,
        ErrorKind::NotSeekable => libc::ESPIPE,
        ErrorKind::StorageFull => libc::ENOSPC,
        ErrorKind::Unsupported => libc::ENOTSUP,
        _ => libc::EIO,
    })
}

/// What `error` says, without its number: C's `strerror`, or the words of a refusal.
pub fn error_text(error: &io::Error) -> String {
    let mut text = error.to_string();
    text.truncate(text.rfind(" (os error ").unwrap_or(text.len()));
    text
}

impl crate::Error {
    /// The failure of the platform behind this error, if that is what it is.
    pub fn as_io(&self) -> Option<&io::Error> {
        match self {
            Self::Fault(fault) => fault.source.as_ref()?.downcast_ref(),
            _ => None,
        }
    }
}
