//! Files and directories.

use std::io::{self, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use dlr_core::platform::{File, FileKind, Files, Links, NewEntry, OpenMode};
use dlr_core::{Encoding, Trace};

use super::path_string;
use crate::builtins::exception::errno_of;
use crate::prelude::*;

const READ_BYTES: usize = 1 << 16;

/// An open file, until it is closed.
#[derive(Trace)]
pub struct Handle(Option<Arc<dyn File>>);

/// Does `work` on `path`, and words a failure as CRuby's `function` would.
fn on_path<T>(
    cx: &Context,
    function: &str,
    path: &str,
    work: impl FnOnce(&dyn Files, &Path) -> io::Result<T>,
) -> Result<T> {
    cx.on_path(Path::new(path), work).map_err(|error| match errno_of(&error) {
        Some((class, words)) => class.error(cx, format!("{words} @ {function} - {path}")),
        None => error.into(),
    })
}

fn on_file<T>(cx: &mut Context, handle: Gc<Handle>, work: impl FnOnce(&dyn File) -> io::Result<T>) -> Result<T> {
    match &mut handle.get_mut(cx).0 {
        Some(file) => Ok(work(&**file)?),
        None => Err(Builtin::IOError.error(cx, "closed stream")),
    }
}

#[natives]
pub mod methods {
    /// `letter` and `updates` are as in `fopen`.
    #[native(singleton)]
    fn __open(cx: &Context, _this: Value, path: String, letter: char, updates: bool) -> Result<Gc<Handle>> {
        let mode = OpenMode::from_letter(letter, updates)
            .ok_or_else(|| argument_error(cx, format!("invalid access mode {letter}")))?;
        Ok(cx.alloc_internal(Handle(Some(on_path(cx, "rb_sysopen", &path, |files, path| files.open(path, mode))?))))
    }

    /// Some of the file; nothing at its end.
    #[native(singleton)]
    fn __read(cx: &mut Context, _this: Value, handle: Gc<Handle>) -> Result<Str> {
        let mut buffer = vec![0; READ_BYTES];
        let count = on_file(cx, handle, |file| file.read(&mut buffer))?;
        Ok(Str::new(cx, Encoding::BINARY, &buffer[..count]))
    }

    #[native(singleton)]
    fn __write(cx: &mut Context, _this: Value, handle: Gc<Handle>, text: Str) -> Result<usize> {
        let bytes = text.bytes(cx).to_vec();
        on_file(cx, handle, |file| file.write(&bytes))
    }

    #[native(singleton)]
    fn __seek(cx: &mut Context, _this: Value, handle: Gc<Handle>, offset: i64, whence: i64) -> Result<i64> {
        let from = match whence {
            1 => SeekFrom::Current(offset),
            2 => SeekFrom::End(offset),
            _ => SeekFrom::Start(offset as u64),
        };
        on_file(cx, handle, |file| file.seek(from)).map(|position| position as i64)
    }

    #[native(singleton)]
    fn __close(cx: &mut Context, _this: Value, handle: Gc<Handle>) {
        handle.get_mut(cx).0 = None;
    }

    /// `:file`, `:directory` or `:other`, if there is anything at `path`. A refusal is an error.
    #[native(singleton)]
    fn __kind(cx: &Context, _this: Value, path: String) -> Result<Option<Value>> {
        Ok(cx.platform().files()?.metadata(Path::new(&path), Links::Follow).ok().map(|facts| match facts.kind {
            FileKind::File => symbol(cx, "file"),
            FileKind::Directory => symbol(cx, "directory"),
            _ => symbol(cx, "other"),
        }))
    }

    #[native(singleton, name = "__executable?")]
    fn is_executable(cx: &Context, _this: Value, path: String) -> Result<bool> {
        Ok(cx
            .platform()
            .files()?
            .metadata(Path::new(&path), Links::Follow)
            .is_ok_and(|facts| facts.permissions & 0o111 != 0))
    }

    #[native(singleton)]
    fn __size(cx: &Context, _this: Value, path: String) -> Result<i64> {
        Ok(on_path(cx, "rb_file_s_size", &path, |files, path| files.metadata(path, Links::Follow))?.length as i64)
    }

    #[native(singleton)]
    fn __remove(cx: &Context, _this: Value, path: String) -> Result<()> {
        on_path(cx, "apply2files", &path, |files, path| files.remove_file(path))
    }

    #[native(singleton)]
    fn __rename(cx: &Context, _this: Value, from: String, to: String) -> Result<()> {
        on_path(cx, "rb_file_s_rename", &from, |files, from| files.rename(from, Path::new(&to)))
    }

    #[native(singleton)]
    fn __canonical(cx: &Context, _this: Value, path: String) -> Result<Str> {
        Ok(path_string(cx, on_path(cx, "rb_realpath_internal", &path, |files, path| files.canonicalize(path))?))
    }
}

#[natives]
pub mod directory_methods {
    #[native(singleton, alias = "getwd")]
    fn pwd(cx: &Context, _this: Value) -> Result<Str> {
        Ok(path_string(cx, cx.working_directory()?))
    }

    #[native(singleton)]
    fn children(cx: &Context, _this: Value, path: String) -> Result<Array> {
        let names = on_path(cx, "dir_initialize", &path, |files, path| files.list_directory(path))?;
        Ok(Array::collect(cx, names.iter().map(|name| path_string(cx, name))))
    }

    #[native(singleton)]
    fn mkdir(cx: &Context, _this: Value, path: String) -> Result<i32> {
        on_path(cx, "dir_s_mkdir", &path, |files, path| files.create(path, NewEntry::Directory(0o777))).map(|()| 0)
    }

    #[native(singleton, alias = "delete", alias = "unlink")]
    fn rmdir(cx: &Context, _this: Value, path: String) -> Result<i32> {
        on_path(cx, "dir_s_rmdir", &path, |files, path| files.remove_directory(path)).map(|()| 0)
    }
}
