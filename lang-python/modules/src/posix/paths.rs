//! The functions that take paths.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use dlr_core::platform::{Access, Attribute, Files, Links, NewEntry};
use lang_python::prelude::*;

use super::{name_like, naming, os_string, plain_path, status};

fn at_path<T>(cx: &mut Context, path: Value, work: impl FnOnce(&dyn Files, &Path) -> io::Result<T>) -> Result<T> {
    let plain = plain_path(cx, path)?.into();
    let path = os_string(cx, plain)?;
    naming(cx, &[plain], cx.on_path(path.as_ref(), work))
}

fn between(
    cx: &mut Context,
    files: [Value; 2],
    work: impl FnOnce(&dyn Files, &Path, &Path) -> io::Result<()>,
) -> Result<()> {
    let (from, to) = (os_string(cx, files[0])?, os_string(cx, files[1])?);
    naming(cx, &files, cx.on_path(from.as_ref(), |files, from| work(files, from, &cx.locate(to.as_ref()))))
}

fn links(follows: bool) -> Links {
    if follows { Links::Follow } else { Links::Keep }
}

/// Changes what is at a path, or an open file.
fn change(cx: &mut Context, target: Value, attribute: Attribute, follows: bool) -> Result<()> {
    match target.as_integer(cx) {
        Some(descriptor) => Ok(cx.file(descriptor)?.set(attribute)?),
        None => at_path(cx, target, |files, path| files.set(path, attribute, links(follows))),
    }
}

fn create(cx: &mut Context, path: Value, entry: NewEntry) -> Result<()> {
    let plain = os_string(cx, path)?;
    naming(cx, &[path], cx.create_entry(plain.as_ref(), entry))
}

fn moment(cx: &Context, nanoseconds: Int) -> Result<SystemTime> {
    let count: i64 =
        nanoseconds.0.as_integer(cx).ok_or_else(|| overflow_error("timestamp out of range for platform time_t"))?;
    let distance = Duration::from_nanos(count.unsigned_abs());
    Ok(if count < 0 { UNIX_EPOCH - distance } else { UNIX_EPOCH + distance })
}

/// Descriptors of directories are not supported, but libraries pass `None` for them.
fn refuse_directory(descriptor: OrNil<Value>) -> Result<()> {
    descriptor.0.map_or(Ok(()), |_| Err(unsupported("dir_fd")))
}

#[natives]
pub(super) mod functions {
    #[native]
    fn fspath(cx: &mut Context, #[named] path: Value) -> Result<Gc<Text>> {
        plain_path(cx, path)
    }

    #[native]
    fn _status(cx: &mut Context, target: Value, follows: bool, directory: OrNil<Value>) -> Result<Value> {
        refuse_directory(directory)?;
        let metadata = match target.as_integer(cx) {
            Some(descriptor) => cx.file(descriptor)?.metadata()?,
            None => at_path(cx, target, |files, path| files.metadata(path, links(follows)))?,
        };
        Ok(status(cx, &metadata))
    }

    #[native]
    fn access(cx: &mut Context, #[named] path: Value, #[named] mode: i32, _options: Keywords) -> Result<bool> {
        let (path, kinds) = (os_string(cx, path)?, [(4, Access::Read), (2, Access::Write), (1, Access::Execute)]);
        let check = |files: &dyn Files, path: &Path| {
            files.metadata(path, Links::Follow)?;
            kinds
                .into_iter()
                .filter(|(bit, _)| mode & bit != 0)
                .try_for_each(|(_, access)| files.check_access(path, access))
        };
        Ok(cx.on_path(path.as_ref(), check).is_ok())
    }

    #[native]
    fn listdir(cx: &mut Context, #[named] path: OrNil<Value>) -> Result<Value> {
        let path = plain_path(cx, path.0.unwrap_or_else(|| new_str(cx, ".")))?;
        let names = at_path(cx, path.into(), |files, path| files.list_directory(path))?;
        Ok(new_list(cx, &names.iter().map(|name| name_like(cx, path, name)).collect::<Vec<_>>()))
    }

    #[native]
    fn readlink(cx: &mut Context, #[named] path: Value) -> Result<Value> {
        let path = plain_path(cx, path)?;
        at_path(cx, path.into(), |files, path| files.read_link(path))
            .map(|target| name_like(cx, path, target.as_os_str()))
    }

    #[native]
    fn getcwd(cx: &mut Context) -> Result<Value> {
        Ok(lang_python::codecs::from_os(cx, cx.working_directory()?.as_os_str()))
    }

    #[native]
    fn getcwdb(cx: &mut Context) -> Result<Value> {
        Ok(new_bytes(cx, cx.working_directory()?.as_os_str().as_encoded_bytes()))
    }

    #[native]
    fn chdir(cx: &mut Context, #[named] path: Value) -> Result<()> {
        let plain = os_string(cx, path)?;
        let outcome = cx.change_directory(plain.as_ref());
        naming(cx, &[path], outcome)
    }

    #[native]
    fn mkdir(
        cx: &mut Context,
        #[named] path: Value,
        #[named]
        #[default(0o777)]
        mode: u32,
    ) -> Result<()> {
        create(cx, path, NewEntry::Directory(mode))
    }

    #[native]
    fn mkfifo(
        cx: &mut Context,
        #[named] path: Value,
        #[named]
        #[default(0o666)]
        mode: u32,
    ) -> Result<()> {
        create(cx, path, NewEntry::Pipe(mode))
    }

    #[native]
    fn symlink(
        cx: &mut Context,
        #[named] src: Value,
        #[named] dst: Value,
        #[named] _target_is_directory: Option<bool>,
    ) -> Result<()> {
        let target = PathBuf::from(os_string(cx, src)?);
        create(cx, dst, NewEntry::Link(&target))
    }

    #[native]
    fn link(cx: &mut Context, #[named] src: Value, #[named] dst: Value) -> Result<()> {
        between(cx, [src, dst], |files, from, to| files.hard_link(from, to))
    }

    #[native(alias = "replace")]
    fn rename(cx: &mut Context, #[named] src: Value, #[named] dst: Value) -> Result<()> {
        between(cx, [src, dst], |files, from, to| files.rename(from, to))
    }

    #[native]
    fn rmdir(cx: &mut Context, #[named] path: Value, #[keyword] dir_fd: OrNil<Value>) -> Result<()> {
        refuse_directory(dir_fd).and_then(|()| at_path(cx, path, |files, path| files.remove_directory(path)))
    }

    #[native(alias = "unlink")]
    fn remove(cx: &mut Context, #[named] path: Value, #[keyword] dir_fd: OrNil<Value>) -> Result<()> {
        refuse_directory(dir_fd).and_then(|()| at_path(cx, path, |files, path| files.remove_file(path)))
    }

    #[native(alias = "fchmod")]
    fn chmod(
        cx: &mut Context,
        #[named] path: Value,
        #[named] mode: u32,
        #[keyword]
        #[default(true)]
        follow_symlinks: bool,
    ) -> Result<()> {
        change(cx, path, Attribute::Permissions(mode & 0o7777), follow_symlinks)
    }

    #[native(alias = "fchown")]
    fn chown(
        cx: &mut Context,
        #[named] path: Value,
        #[named] uid: i64,
        #[named] gid: i64,
        #[keyword]
        #[default(true)]
        follow_symlinks: bool,
    ) -> Result<()> {
        change(cx, path, Attribute::Owner(uid.try_into().ok(), gid.try_into().ok()), follow_symlinks)
    }

    #[native(alias = "ftruncate")]
    fn truncate(cx: &mut Context, #[named] path: Value, #[named] length: i64) -> Result<()> {
        change(cx, path, Attribute::Length(length.try_into().map_err(|_| super::super::invalid())?), true)
    }

    #[native]
    fn _set_times(cx: &mut Context, path: Value, accessed: Int, modified: Int, follows: bool) -> Result<()> {
        change(cx, path, Attribute::Times(moment(cx, accessed)?, moment(cx, modified)?), follows)
    }

    #[native]
    fn umask(cx: &mut Context, mask: u32) -> u32 {
        let old = cx.creation_mask();
        cx.set_creation_mask(mask & 0o777);
        old
    }
}
