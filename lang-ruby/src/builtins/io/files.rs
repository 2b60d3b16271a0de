//! Files and directories, by their paths.

use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use dlr_core::platform::{Access, Attribute, Files, Links, Metadata, NewEntry, OpenMode};

use super::errno::worded;
use super::{FilePath, path_string};
use crate::prelude::*;

/// Does `work` on `path`, and words a failure as CRuby's `function` would.
fn on_path<T>(
    cx: &mut Context,
    function: &str,
    path: &FilePath,
    work: impl FnOnce(&dyn Files, &Path) -> io::Result<T>,
) -> Result<T> {
    let outcome = cx.on_path(&path.0, work).map_err(Into::into);
    worded(cx, function, path.0.display(), outcome)
}

fn create(cx: &mut Context, function: &str, path: &FilePath, entry: NewEntry) -> Result<i32> {
    let outcome = cx.create_entry(&path.0, entry).map_err(Into::into);
    worded(cx, function, path.0.display(), outcome).map(|()| 0)
}

fn set(cx: &mut Context, path: &FilePath, attribute: Attribute) -> Result<()> {
    on_path(cx, "apply2files", path, |files, path| files.set(path, attribute, Links::Follow))
}

fn links(follows: bool) -> Links {
    if follows { Links::Follow } else { Links::Keep }
}

/// What `File::Stat` is made from, with times in nanoseconds.
pub fn facts(cx: &Context, facts: &Metadata) -> Array {
    let Metadata { length, device, inode, links, special_device, block_size, blocks, .. } = *facts;
    let numbers = [facts.mode().into(), facts.user.into(), facts.group.into(), length, device, inode, links];
    let nanoseconds = |time: SystemTime| match time.duration_since(UNIX_EPOCH) {
        Ok(after) => after.as_nanos() as i128,
        Err(before) => -(before.duration().as_nanos() as i128),
    };
    let times =
        [facts.accessed, facts.modified, facts.changed, facts.created.unwrap_or(facts.changed)].map(nanoseconds);
    let numbers = numbers.into_iter().chain([special_device, block_size, blocks]).map(i128::from);
    Array::collect(cx, numbers.chain(times).map(|number| cx.integer(number)))
}

fn system_time(nanoseconds: i64) -> SystemTime {
    let distance = Duration::from_nanos(nanoseconds.unsigned_abs());
    if nanoseconds < 0 { UNIX_EPOCH - distance } else { UNIX_EPOCH + distance }
}

#[natives]
pub mod methods {
    #[native(singleton)]
    fn path(cx: &mut Context, _this: Value, path: Value) -> Result<Str> {
        super::super::to_path(cx, path)
    }

    #[native(singleton)]
    fn __open(cx: &mut Context, _this: Value, path: FilePath, flags: i32, permissions: u32) -> Result<i32> {
        let outcome = cx.open_file(&path.0, OpenMode::from_flags(flags, permissions));
        worded(cx, "rb_sysopen", path.0.display(), outcome)
    }

    #[native(singleton)]
    fn __open_flag(_this: Value, name: Name) -> Option<i32> {
        dlr_library::constants::open_flags().find(|(known, _)| known[2..] == *name).map(|(_, flag)| flag)
    }

    #[native(singleton)]
    fn __stat(cx: &mut Context, _this: Value, path: FilePath, follows: bool) -> Result<Array> {
        let function = if follows { "rb_file_s_stat" } else { "rb_file_s_lstat" };
        on_path(cx, function, &path, |files, path| files.metadata(path, links(follows))).map(|found| facts(cx, &found))
    }

    /// The same, or nil if there is nothing at `path`. A refusal by the host is an error.
    #[native(singleton)]
    fn __try_stat(cx: &Context, _this: Value, path: FilePath, follows: bool) -> Result<Option<Array>> {
        match cx.on_path(&path.0, |files, path| files.metadata(path, links(follows))) {
            Err(error) if error.raw_os_error().is_some() || error.kind() == io::ErrorKind::NotFound => Ok(None),
            outcome => Ok(Some(facts(cx, &outcome?))),
        }
    }

    /// `access` is `r`, `w` or `x`.
    #[native(singleton, name = "__permits?")]
    fn permits(cx: &Context, _this: Value, path: FilePath, access: char) -> bool {
        let access = match access {
            'r' => Access::Read,
            'w' => Access::Write,
            _ => Access::Execute,
        };
        cx.on_path(&path.0, |files, path| files.check_access(path, access)).is_ok()
    }

    #[native(singleton)]
    fn __remove(cx: &mut Context, _this: Value, path: FilePath) -> Result<()> {
        on_path(cx, "apply2files", &path, |files, path| files.remove_file(path))
    }

    #[native(singleton)]
    fn rename(cx: &mut Context, _this: Value, from: FilePath, to: FilePath) -> Result<i32> {
        let outcome = cx.on_path(&from.0, |files, from| files.rename(from, &cx.locate(&to.0))).map_err(Into::into);
        worded(cx, "rb_file_s_rename", format!("({}, {})", from.0.display(), to.0.display()), outcome).map(|()| 0)
    }

    #[native(singleton)]
    fn link(cx: &mut Context, _this: Value, existing: FilePath, new: FilePath) -> Result<i32> {
        let new = cx.locate(&new.0).into_owned();
        on_path(cx, "rb_file_s_link", &existing, |files, existing| files.hard_link(existing, &new)).map(|()| 0)
    }

    #[native(singleton)]
    fn symlink(cx: &mut Context, _this: Value, target: FilePath, new: FilePath) -> Result<i32> {
        create(cx, "rb_file_s_symlink", &new, NewEntry::Link(&target.0))
    }

    #[native(singleton)]
    fn mkfifo(cx: &mut Context, _this: Value, path: FilePath, #[default(0o666)] permissions: u32) -> Result<i32> {
        create(cx, "rb_file_s_mkfifo", &path, NewEntry::Pipe(permissions))
    }

    #[native(singleton)]
    fn readlink(cx: &mut Context, _this: Value, path: FilePath) -> Result<Str> {
        on_path(cx, "rb_readlink", &path, |files, path| files.read_link(path)).map(|target| path_string(cx, target))
    }

    #[native(singleton)]
    fn __canonical(cx: &mut Context, _this: Value, path: FilePath) -> Result<Str> {
        on_path(cx, "rb_realpath_internal", &path, |files, path| files.canonicalize(path))
            .map(|real| path_string(cx, real))
    }

    #[native(singleton)]
    fn truncate(cx: &mut Context, _this: Value, path: FilePath, length: i64) -> Result<i32> {
        set(cx, &path, Attribute::Length(length as u64)).map(|()| 0)
    }

    #[native(singleton)]
    fn __set_permissions(cx: &mut Context, _this: Value, path: FilePath, permissions: u32) -> Result<()> {
        set(cx, &path, Attribute::Permissions(permissions))
    }

    #[native(singleton)]
    fn __set_owner(cx: &mut Context, _this: Value, path: FilePath, user: OrNil<i64>, group: OrNil<i64>) -> Result<()> {
        let [user, group] = [user, group].map(|id| id.0.and_then(|id| id.try_into().ok()));
        set(cx, &path, Attribute::Owner(user, group))
    }

    #[native(singleton)]
    fn __set_times(cx: &mut Context, _this: Value, path: FilePath, accessed: i64, modified: i64) -> Result<()> {
        set(cx, &path, Attribute::Times(system_time(accessed), system_time(modified)))
    }

    #[native(singleton)]
    fn umask(cx: &mut Context, _this: Value, mask: Option<u32>) -> u32 {
        let old = cx.creation_mask();
        cx.set_creation_mask(mask.unwrap_or(old));
        old
    }
}

#[natives]
pub mod directory_methods {
    #[native(singleton, alias = "getwd")]
    fn pwd(cx: &Context, _this: Value) -> Result<Str> {
        Ok(path_string(cx, cx.working_directory()?))
    }

    #[native(singleton)]
    fn __change(cx: &mut Context, _this: Value, path: FilePath) -> Result<()> {
        let outcome = cx.change_directory(&path.0).map_err(Into::into);
        worded(cx, "dir_chdir0", path.0.display(), outcome)
    }

    #[native(singleton)]
    fn __children(cx: &mut Context, _this: Value, path: FilePath) -> Result<Array> {
        let names = on_path(cx, "dir_initialize", &path, |files, path| files.list_directory(path))?;
        Ok(Array::collect(cx, names.iter().map(|name| path_string(cx, name))))
    }

    #[native(singleton)]
    fn mkdir(cx: &mut Context, _this: Value, path: FilePath, #[default(0o777)] permissions: u32) -> Result<i32> {
        create(cx, "dir_s_mkdir", &path, NewEntry::Directory(permissions))
    }

    #[native(singleton, alias = "delete", alias = "unlink")]
    fn rmdir(cx: &mut Context, _this: Value, path: FilePath) -> Result<i32> {
        on_path(cx, "dir_s_rmdir", &path, |files, path| files.remove_directory(path)).map(|()| 0)
    }
}
