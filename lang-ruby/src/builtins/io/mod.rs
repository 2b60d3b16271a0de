//! Streams, files and the process, over the host's platform.

pub mod files;
pub mod process;
pub mod streams;

use crate::prelude::*;

pub fn path_string(cx: &Context, path: impl AsRef<std::ffi::OsStr>) -> Str {
    string(cx, path.as_ref().as_encoded_bytes())
}
