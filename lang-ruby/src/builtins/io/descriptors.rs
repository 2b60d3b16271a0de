//! The scope's descriptors, under IO.

use std::io::SeekFrom;
use std::time::Duration;

use dlr_core::platform::{Attribute, Direction, Lock};
use dlr_core::{Encoding, Trace};

use crate::prelude::*;

/// Closes a descriptor once the IO that holds it has been collected.
#[derive(Trace)]
pub struct Closer(#[trace(skip)] Option<i32>);

#[natives]
pub mod methods {
    #[native(singleton)]
    fn __closer(cx: &mut Context, _this: Value, descriptor: i32) -> Gc<Closer> {
        let closer = cx.alloc_internal(Closer(Some(descriptor)));
        cx.on_unreachable(closer.into(), Value::NIL, |cx, closer, _| {
            let descriptor = closer.downcast::<Closer>(cx).and_then(|closer| closer.get(cx).0);
            descriptor.into_iter().for_each(|descriptor| _ = cx.close_descriptor(descriptor));
            Ok(())
        });
        closer
    }

    #[native(singleton)]
    fn __disarm(cx: &mut Context, _this: Value, closer: Gc<Closer>) {
        closer.get_mut(cx).0 = None;
    }

    #[native(singleton)]
    fn __close(cx: &mut Context, _this: Value, descriptor: i32) -> Result<()> {
        Ok(cx.close_descriptor(descriptor)?)
    }

    /// Up to `count` bytes; none at the end.
    #[native(singleton)]
    fn __read(cx: &mut Context, _this: Value, descriptor: i32, count: usize) -> Result<Str> {
        let mut buffer = vec![0; count.min(1 << 16)];
        let count = cx.read_descriptor(descriptor, &mut buffer)?;
        Ok(Str::new(cx, Encoding::BINARY, &buffer[..count]))
    }

    #[native(singleton)]
    fn __write(cx: &mut Context, _this: Value, descriptor: i32, text: Str, may_wait: bool) -> Result<usize> {
        let bytes = smallvec::SmallVec::<[u8; 128]>::from_slice(text.bytes(cx));
        let write = if may_wait { Context::write_to_descriptor_later } else { Context::write_all_to_descriptor };
        write(cx, descriptor, &bytes).map(|()| bytes.len())
    }

    #[native(singleton)]
    fn __flush(cx: &mut Context, _this: Value) -> Result<()> {
        cx.flush_output()
    }

    #[native(singleton)]
    fn __seek(cx: &mut Context, _this: Value, descriptor: i32, offset: i64, whence: i64) -> Result<i64> {
        let from = match whence {
            1 => SeekFrom::Current(offset),
            2 => SeekFrom::End(offset),
            _ => SeekFrom::Start(offset as u64),
        };
        Ok(cx.file(descriptor)?.seek(from)? as i64)
    }

    #[native(singleton, name = "__ready?")]
    fn is_ready(cx: &mut Context, _this: Value, descriptor: i32, is_for_writing: bool) -> Result<bool> {
        let direction = if is_for_writing { Direction::Write } else { Direction::Read };
        Ok(!cx.ready_descriptors(&[(descriptor, direction)], Some(Duration::ZERO))?.is_empty())
    }

    #[native(singleton, name = "__terminal?")]
    fn is_terminal(cx: &mut Context, _this: Value, descriptor: i32) -> Result<bool> {
        Ok(cx.file(descriptor)?.is_terminal())
    }

    #[native(singleton)]
    fn __pipe(cx: &mut Context, _this: Value) -> Result<Array> {
        cx.open_pipe().map(|ends| Array::collect(cx, ends))
    }

    #[native(singleton)]
    fn __duplicate(cx: &mut Context, _this: Value, descriptor: i32) -> Result<i32> {
        Ok(cx.duplicate_descriptor(descriptor, 3)?)
    }

    /// Makes `number` another name for what `descriptor` is.
    #[native(singleton)]
    fn __redirect(cx: &mut Context, _this: Value, number: i32, descriptor: i32) -> Result<()> {
        Ok(cx.replace_descriptor(number, descriptor)?)
    }

    #[native(singleton)]
    fn __facts(cx: &mut Context, _this: Value, descriptor: i32) -> Result<Array> {
        let facts = cx.file(descriptor)?.metadata()?;
        Ok(super::super::files::facts(cx, &facts))
    }

    #[native(singleton)]
    fn __truncate(cx: &mut Context, _this: Value, descriptor: i32, length: i64) -> Result<()> {
        Ok(cx.file(descriptor)?.set(Attribute::Length(length as u64))?)
    }

    #[native(singleton)]
    fn __sync(cx: &mut Context, _this: Value, descriptor: i32) -> Result<()> {
        Ok(cx.file(descriptor)?.sync()?)
    }

    /// `kind` is `File::LOCK_SH`, `LOCK_EX` or `LOCK_UN`.
    #[native(singleton)]
    fn __try_lock(cx: &mut Context, _this: Value, descriptor: i32, kind: i64) -> Result<bool> {
        let lock = match kind {
            1 => Lock::Shared,
            2 => Lock::Exclusive,
            _ => Lock::Released,
        };
        Ok(cx.file(descriptor)?.try_lock(lock)?)
    }
}
