//! The functions that take the numbers of open files.

use std::io::SeekFrom;
use std::time::Duration;

use dlr_core::platform::{Direction, OpenMode};
use lang_python::import::loaded_member;
use lang_python::objects::bytes::Bytes;
use lang_python::prelude::*;

use super::{invalid, naming, os_string, plain_path};

/// Lets other threads run until the file is ready.
fn await_turn(cx: &mut Context, descriptor: i32, direction: Direction) -> Result<()> {
    while let Some(pause) = loaded_member(cx, "_threads", "pause")
        && cx.ready_descriptors(&[(descriptor, direction)], Some(Duration::ZERO))?.is_empty()
    {
        if ops::call(cx, pause, &[])? == Value::FALSE {
            break;
        }
    }
    Ok(())
}

#[natives]
pub(super) mod functions {
    #[native]
    fn open(
        cx: &mut Context,
        #[named] path: Value,
        #[named] flags: i32,
        #[named]
        #[default(0o777)]
        mode: u32,
    ) -> Result<i32> {
        let path = plain_path(cx, path)?.into();
        let plain = os_string(cx, path)?;
        let outcome = cx.open_file(plain.as_ref(), OpenMode::from_flags(flags, mode));
        naming(cx, &[path], outcome)
    }

    #[native]
    fn close(cx: &mut Context, #[named] fd: i32) -> Result<()> {
        Ok(cx.close_descriptor(fd)?)
    }

    #[native]
    fn dup(cx: &mut Context, fd: i32) -> Result<i32> {
        Ok(cx.duplicate_descriptor(fd, 0)?)
    }

    #[native]
    fn dup2(cx: &mut Context, #[named] fd: i32, #[named] fd2: i32, #[named] _inheritable: Option<bool>) -> Result<i32> {
        Ok(cx.replace_descriptor(fd2, fd).map(|()| fd2)?)
    }

    #[native]
    fn pipe(cx: &mut Context) -> Result<Value> {
        cx.open_pipe().map(|ends| new_tuple(cx, &ends.map(Value::from)))
    }

    #[native]
    fn read(cx: &mut Context, fd: i32, length: i64) -> Result<Value> {
        let length = usize::try_from(length).map_err(|_| invalid())?;
        await_turn(cx, fd, Direction::Read)?;
        cx.reserve(length)?;
        let mut bytes = vec![0; length];
        cx.read_descriptor(fd, &mut bytes).map(|count| new_bytes(cx, &bytes[..count]))
    }

    #[native]
    fn write(cx: &mut Context, fd: i32, data: Bytes) -> Result<usize> {
        await_turn(cx, fd, Direction::Write)?;
        cx.write_descriptor(fd, &smallvec::SmallVec::<[u8; 128]>::from_slice(data.get(cx)))
    }

    #[native]
    fn lseek(cx: &mut Context, fd: i32, position: i64, whence: i32) -> Result<i64> {
        let target = match whence {
            0 => SeekFrom::Start(position.try_into().map_err(|_| invalid())?),
            1 => SeekFrom::Current(position),
            2 => SeekFrom::End(position),
            _ => return Err(invalid()),
        };
        Ok(cx.file(fd)?.seek(target)? as i64)
    }

    #[native(alias = "fdatasync")]
    fn fsync(cx: &mut Context, fd: i32) -> Result<()> {
        Ok(cx.file(fd)?.sync()?)
    }

    #[native]
    fn isatty(cx: &mut Context, fd: i32) -> bool {
        cx.file(fd).is_ok_and(|file| file.is_terminal())
    }

    /// Sends on what the scope has buffered for its standard output.
    #[native]
    fn _flush(cx: &mut Context) -> Result<()> {
        cx.flush_output()
    }

    /// The positions of those of `readers` and then `writers` that are ready, after waiting up to `seconds` for one.
    #[native]
    fn _ready(cx: &mut Context, readers: Gc<List>, writers: Gc<List>, seconds: OrNil<f64>) -> Result<Value> {
        let lists = [(readers, Direction::Read), (writers, Direction::Write)];
        let wanted = lists.iter().flat_map(|&(list, direction)| list.items(cx).iter().map(move |&fd| (fd, direction)));
        let wanted =
            wanted.map(|(fd, direction)| Ok((i32::from_value(cx, fd)?, direction))).collect::<Result<Vec<_>>>()?;
        let patience = seconds
            .0
            .map(Duration::try_from_secs_f64)
            .transpose()
            .map_err(|_| value_error("timeout must be non-negative"))?;
        let ready = cx.ready_descriptors(&wanted, patience)?;
        Ok(new_list(cx, &ready.into_iter().map(|position| Value::int(position as i64)).collect::<Vec<_>>()))
    }
}
