//! `_files`: files and the environment, through the host's platform. `python/io.py` and `python/os.py` build on it.

use std::io::SeekFrom;
use std::path::Path;
use std::sync::Arc;

use dlr_core::platform::{Attribute, File, NewEntry, OpenMode};
use lang_python::import::ModuleDef;
use lang_python::objects::bytes::Bytes;
use lang_python::objects::descriptor::set_member;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef { classes: &[&HANDLE], ..ModuleDef::native("_files", &[functions::NATIVES]) };

static HANDLE: TypeDef = TypeDef::new("Handle", storage::<Handle>, &[methods::NATIVES]).module("_files").sealed();

/// An open file without buffering, or `None` once it is closed.
#[derive(Trace)]
struct Handle(Option<Arc<dyn File>>);

fn file(cx: &mut Context, handle: Gc<Handle>) -> Result<&mut Arc<dyn File>> {
    handle.get_mut(cx).0.as_mut().ok_or_else(|| value_error("I/O operation on closed file."))
}

/// Does `work` on the file system, and names `path` in any error.
fn at_path<T>(
    cx: &mut Context,
    path: Str,
    work: impl FnOnce(&dyn dlr_core::platform::Files, &Path) -> std::io::Result<T>,
) -> Result<T> {
    cx.on_path(Path::new(path.get(cx)), work).or_else(|error| {
        let exception = ops::caught(cx, error.into())?;
        set_member(cx, exception, "filename", path.into());
        Err(Error::Raise(exception))
    })
}

#[natives]
mod methods {
    /// `letter` is `r`, `w`, `a` or `x`.
    #[native]
    fn __new__(cx: &mut Context, _class: Value, path: Str, letter: char, updates: bool) -> Result<Value> {
        let mode = OpenMode::from_letter(letter, updates).ok_or_else(|| value_error("invalid mode"))?;
        at_path(cx, path, |files, path| files.open(path, mode)).map(|file| HANDLE.alloc(cx, Handle(Some(file))))
    }

    #[native]
    fn read(cx: &mut Context, this: Gc<Handle>, size: usize) -> Result<Value> {
        cx.reserve(size)?;
        let mut bytes = vec![0; size];
        let count = file(cx, this)?.read(&mut bytes)?;
        Ok(new_bytes(cx, &bytes[..count]))
    }

    #[native]
    fn write(cx: &mut Context, this: Gc<Handle>, bytes: Bytes) -> Result<usize> {
        let bytes = bytes.0.bytes(cx).to_vec();
        Ok(file(cx, this)?.write(&bytes)?)
    }

    #[native]
    fn seek(cx: &mut Context, this: Gc<Handle>, offset: i64, whence: i64) -> Result<i64> {
        let target = match whence {
            0 => {
                SeekFrom::Start(offset.try_into().map_err(|_| value_error(format!("negative seek position {offset}")))?)
            }
            1 => SeekFrom::Current(offset),
            _ => SeekFrom::End(offset),
        };
        Ok(file(cx, this)?.seek(target)? as i64)
    }

    #[native]
    fn truncate(cx: &mut Context, this: Gc<Handle>, size: usize) -> Result<()> {
        Ok(file(cx, this)?.set(Attribute::Length(size as u64))?)
    }

    #[native]
    fn close(cx: &mut Context, this: Gc<Handle>) {
        this.get_mut(cx).0 = None;
    }
}

#[natives]
mod functions {
    #[native]
    fn environment(cx: &mut Context) -> Result<Dict> {
        let dict = Dict::new(cx);
        for (name, value) in cx.environment_variables().clone() {
            dict.set(cx, new_str(cx, &name.to_string_lossy()), new_str(cx, &value.to_string_lossy()))?;
        }
        Ok(dict)
    }

    #[native]
    fn getcwd(cx: &mut Context) -> Result<Value> {
        Ok(new_str(cx, &cx.working_directory()?.to_string_lossy()))
    }

    #[native]
    fn listdir(cx: &mut Context, path: Option<Str>) -> Result<Value> {
        let names = at_path(cx, path.unwrap_or_else(|| Str::new(cx, ".")), |files, path| files.list_directory(path))?;
        Ok(new_list(cx, &names.iter().map(|name| new_str(cx, &name.to_string_lossy())).collect::<Vec<_>>()))
    }

    #[native]
    fn mkdir(cx: &mut Context, path: Str) -> Result<()> {
        at_path(cx, path, |files, path| files.create(path, NewEntry::Directory(0o777)))
    }

    #[native]
    fn rmdir(cx: &mut Context, path: Str) -> Result<()> {
        at_path(cx, path, |files, path| files.remove_directory(path))
    }

    #[native]
    fn remove(cx: &mut Context, path: Str) -> Result<()> {
        at_path(cx, path, |files, path| files.remove_file(path))
    }

    #[native]
    fn rename(cx: &mut Context, from: Str, to: String) -> Result<()> {
        at_path(cx, from, |files, from| files.rename(from, Path::new(&to)))
    }
}
