//! Streams, files and processes, over the host's platform. The classes themselves are in `core/io`.

pub mod descriptors;
pub mod errno;
pub mod files;
pub mod process;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use dlr_core::natives::{FromValue, wrong_type};

use crate::builtins::encoding::compatibility::check_extends_ascii;
use crate::prelude::*;
use crate::support::convert::to_str;

/// An argument that names a file.
pub struct FilePath(pub PathBuf);

impl FromValue for FilePath {
    const EXPECTED: &'static str = "path";

    fn accepts(cx: &Context, value: Value) -> bool {
        Str::of(cx, value).is_some()
    }

    fn from_value(cx: &Context, value: Value) -> Result<Self> {
        let text = Str::of(cx, value).ok_or_else(wrong_type::<Self>)?;
        check_path(cx, text).map(|()| Self(os_string(cx, text).into()))
    }
}

fn check_path(cx: &Context, text: Str) -> Result<()> {
    check_extends_ascii(cx, text)?;
    if text.bytes(cx).contains(&0) { Err(argument_error(cx, "path name contains null byte")) } else { Ok(()) }
}

/// The implicit conversion of a path.
pub fn to_path(cx: &mut Context, value: Value) -> Result<Str> {
    let converted = if Str::of(cx, value).is_some() { None } else { try_send(cx, value, "to_path", &[])? };
    let text = to_str(cx, converted.unwrap_or(value))?;
    check_path(cx, text).map(|()| text)
}

#[cfg(unix)]
fn os_string(cx: &Context, text: Str) -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(text.bytes(cx).to_vec())
}

#[cfg(not(unix))]
fn os_string(cx: &Context, text: Str) -> OsString {
    text.to_string_lossy(cx).into_owned().into()
}

pub fn path_string(cx: &Context, path: impl AsRef<OsStr>) -> Str {
    string(cx, path.as_ref().as_encoded_bytes())
}
