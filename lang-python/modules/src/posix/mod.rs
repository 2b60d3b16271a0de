//! `posix`, `errno` and `_signal`, over the host's platform. `python/posix.py` adds the result classes and `scandir`.

mod descriptors;
mod paths;
mod processes;

use std::ffi::OsString;
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::time::{SystemTime, UNIX_EPOCH};

use dlr_core::platform::Metadata;
use dlr_library::constants;
use lang_python::import::ModuleDef;
use lang_python::objects::bytes::{BYTES, Bytes};
use lang_python::objects::descriptor::set_member;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native(
    "posix",
    &[paths::functions::NATIVES, descriptors::functions::NATIVES, processes::functions::NATIVES],
)
.constants(&[("F_OK", 0), ("X_OK", 1), ("W_OK", 2), ("R_OK", 4), ("WNOHANG", 1), ("EX_OK", 0)])
.initialize(|cx, module| define(cx, module, constants::open_flags()));
pub static ERRNO: ModuleDef =
    ModuleDef::native("errno", &[]).initialize(|cx, module| define(cx, module, constants::errors()));
pub static SIGNAL: ModuleDef =
    ModuleDef::native("_signal", &[]).initialize(|cx, module| define(cx, module, constants::signals()));

fn define(cx: &mut Context, module: Gc<Namespace>, constants: impl Iterator<Item = (&'static str, i32)>) -> Result<()> {
    constants.for_each(|(name, value)| module.set(cx, name, value.into()));
    Ok(())
}

/// `os.fspath`.
fn plain_path(cx: &mut Context, path: Value) -> Result<Gc<Text>> {
    let is_plain = |cx: &Context, path| Str::of(cx, path).is_some() || BYTES.has_instance(cx, path);
    let plain = if is_plain(cx, path) { Some(path) } else { ops::call_special(cx, "__fspath__", &[path])? };
    let plain = plain
        .ok_or_else(|| type_error(format!("expected str, bytes or os.PathLike object, not {}", type_name(cx, path))))?;
    plain.downcast(cx).filter(|_| is_plain(cx, plain)).ok_or_else(|| {
        type_error(format!(
            "expected {}.__fspath__() to return str or bytes, not {}",
            type_name(cx, path),
            type_name(cx, plain)
        ))
    })
}

/// A path, an argument or a variable, as the system has it.
fn os_string(cx: &mut Context, value: Value) -> Result<OsString> {
    let text = plain_path(cx, value)?;
    let bytes = match Str::of(cx, text.into()) {
        Some(text) => lang_python::codecs::encode(cx, text, None, Some(Str::new(cx, "surrogateescape")))?,
        None => Bytes(text),
    };
    if bytes.get(cx).contains(&0) {
        Err(value_error("embedded null byte"))
    } else {
        Ok(OsString::from_vec(bytes.get(cx).into()))
    }
}

/// `name` as bytes if `model` is, and otherwise as a string.
fn name_like(cx: &Context, model: Gc<Text>, name: &std::ffi::OsStr) -> Value {
    if Bytes::of(cx, model.into()).is_some() {
        new_bytes(cx, name.as_encoded_bytes())
    } else {
        lang_python::codecs::from_os(cx, name)
    }
}

/// Names one or two files in any error.
fn naming<T>(cx: &mut Context, files: &[Value], result: Result<T, impl Into<Error>>) -> Result<T> {
    result.or_else(|error| {
        let exception = ops::caught(cx, error.into())?;
        ["filename", "filename2"]
            .into_iter()
            .zip(files)
            .for_each(|(member, &file)| set_member(cx, exception, member, file));
        Err(Error::Raise(exception))
    })
}

fn invalid() -> Error {
    io::Error::from_raw_os_error(
        constants::errors().find(|&(name, _)| name == "EINVAL").map_or(0, |(_, number)| number),
    )
    .into()
}

/// What `python/posix.py` makes a `stat_result` of. The times are in nanoseconds.
fn status(cx: &Context, it: &Metadata) -> Value {
    let nanoseconds = |time: SystemTime| {
        time.duration_since(UNIX_EPOCH)
            .map_or_else(|early| -(early.duration().as_nanos() as i128), |it| it.as_nanos() as i128)
    };
    let numbers = [
        it.mode().into(),
        it.inode,
        it.device,
        it.links,
        it.user.into(),
        it.group.into(),
        it.length,
        it.block_size,
        it.blocks,
        it.special_device,
    ];
    let fields = numbers.map(i128::from).into_iter().chain([it.accessed, it.modified, it.changed].map(nanoseconds));
    new_tuple(cx, &fields.map(|field| cx.integer(field)).collect::<Vec<_>>())
}
