//! Bytes in memory, with a position.

use dlr_core::Encoding;
use lang_python::objects::buffer::{MEMORYVIEW, View};
use lang_python::objects::bytes::{BYTEARRAY, BYTES as IMMUTABLE, Bytes};
use lang_python::prelude::*;

use super::{closed_error, invalid_whence, limit, optional_size, truncation};

pub static BYTES: TypeDef = TypeDef::new("Bytes", storage::<Stream>, &[methods::NATIVES]).module("_memoryio");

#[derive(Trace)]
pub struct Stream {
    /// A `bytes` that scripts may hold too, or a `bytearray` once it is written to. `None` when it is closed.
    contents: Option<Gc<Text>>,
    position: usize,
    /// Whether `getbuffer` has given a view of the `bytearray`, which must then stay.
    is_viewed: bool,
}

fn contents(cx: &Context, this: Gc<Stream>) -> Result<Gc<Text>> {
    this.get(cx).contents.ok_or_else(closed_error)
}

fn is_shared(cx: &Context, contents: Gc<Text>) -> bool {
    contents.shape() == IMMUTABLE.shape(cx)
}

fn writable(cx: &mut Context, this: Gc<Stream>) -> Result<Gc<Text>> {
    let shared = contents(cx, this)?;
    if is_shared(cx, shared) {
        cx.reserve(shared.bytes(cx).len())?;
        this.get_mut(cx).contents = new_contents(cx, shared.bytes(cx));
    }
    contents(cx, this)
}

fn rest(cx: &Context, this: Gc<Stream>, limit: usize) -> Result<&[u8]> {
    let rest = contents(cx, this)?.bytes(cx).get(this.get(cx).position..).unwrap_or_default();
    Ok(&rest[..limit.min(rest.len())])
}

fn take(cx: &mut Context, this: Gc<Stream>, limit: usize) -> Result<Bytes> {
    let taken = Bytes::new(cx, rest(cx, this, limit)?);
    this.get_mut(cx).position += taken.get(cx).len();
    Ok(taken)
}

/// The next line, if it has its ending.
pub fn whole_line(cx: &mut Context, this: Gc<Stream>) -> Option<Value> {
    let length = memchr::memchr(b'\n', rest(cx, this, usize::MAX).ok()?)? + 1;
    take(cx, this, length).ok().map(Value::from)
}
fn new_contents(cx: &Context, bytes: &[u8]) -> Option<Gc<Text>> {
    Some(Text::new(cx, BYTEARRAY.shape(cx), Encoding::BINARY, bytes))
}

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<Stream> {
        cx.alloc(class.get(cx).shape, Stream { contents: new_contents(cx, &[]), position: 0, is_viewed: false })
    }

    #[native]
    fn __init__(cx: &mut Context, this: Gc<Stream>, #[named] initial_bytes: OrNil<Bytes>) {
        let shared = initial_bytes.0.map(|bytes| bytes.0).filter(|&bytes| is_shared(cx, bytes));
        let contents = shared.or_else(|| new_contents(cx, initial_bytes.0.map_or(&[], |bytes| bytes.get(cx))));
        *this.get_mut(cx) = Stream { contents, position: 0, is_viewed: false };
    }

    #[native(alias = "read1")]
    fn read(cx: &mut Context, this: Gc<Stream>, size: OrNil<Value>) -> Result<Bytes> {
        limit(cx, size).and_then(|limit| take(cx, this, limit))
    }

    #[native]
    fn readline(cx: &mut Context, this: Gc<Stream>, size: OrNil<Value>) -> Result<Bytes> {
        let limit = limit(cx, size)?;
        take(cx, this, memchr::memchr(b'\n', rest(cx, this, limit)?).map_or(limit, |at| at + 1))
    }

    #[native(alias = "readinto1")]
    fn readinto(cx: &mut Context, this: Gc<Stream>, buffer: Value) -> Result<usize> {
        let view = View::writable(cx, buffer)?;
        let bytes = take(cx, this, view.size())?.get(cx).to_vec();
        view.write(cx, 0, &bytes).map(|()| bytes.len())
    }

    #[native]
    fn write(cx: &mut Context, this: Gc<Stream>, data: Bytes) -> Result<usize> {
        let (data, position) = (smallvec::SmallVec::<[u8; 128]>::from_slice(data.get(cx)), this.get(cx).position);
        if !data.is_empty() {
            cx.reserve(position.saturating_sub(contents(cx, this)?.bytes(cx).len()) + data.len())?;
        }
        let contents = writable(cx, this)?;
        if data.is_empty() {
            return Ok(0);
        }
        contents.append(cx, &vec![0; position.saturating_sub(contents.bytes(cx).len())]);
        contents.splice(cx, position..contents.bytes(cx).len().min(position + data.len()), &data);
        this.get_mut(cx).position = position + data.len();
        Ok(data.len())
    }

    #[native]
    fn seek(cx: &mut Context, this: Gc<Stream>, offset: i64, #[default(0)] whence: i32) -> Result<usize> {
        let base = match (whence, contents(cx, this)?) {
            (0, _) if offset < 0 => return Err(value_error(format!("negative seek value {offset}"))),
            (0, _) => 0,
            (1, _) => this.get(cx).position,
            (2, contents) => contents.bytes(cx).len(),
            _ => return Err(invalid_whence(whence)),
        };
        this.get_mut(cx).position = (base as i64 + offset).clamp(0, Value::MAX_INT) as usize;
        tell(cx, this)
    }

    #[native]
    fn tell(cx: &Context, this: Gc<Stream>) -> Result<usize> {
        contents(cx, this).map(|_| this.get(cx).position)
    }

    #[native]
    fn truncate(cx: &mut Context, this: Gc<Stream>, size: OrNil<Value>) -> Result<usize> {
        let (size, contents) = (truncation(optional_size(cx, size)?, this.get(cx).position), writable(cx, this)?);
        let length = contents.bytes(cx).len();
        size.inspect(|&size| contents.splice(cx, size.min(length)..length, &[]))
    }

    #[native]
    fn getvalue(cx: &mut Context, this: Gc<Stream>) -> Result<Bytes> {
        let contents = contents(cx, this)?;
        let value = if is_shared(cx, contents) { Bytes(contents) } else { Bytes::new(cx, contents.bytes(cx)) };
        if !this.get(cx).is_viewed {
            this.get_mut(cx).contents = Some(value.0);
        }
        Ok(value)
    }

    #[native]
    fn getbuffer(cx: &mut Context, this: Gc<Stream>) -> Result<Value> {
        let contents = writable(cx, this)?;
        this.get_mut(cx).is_viewed = true;
        ops::call(cx, MEMORYVIEW.class(cx).into(), &[contents.into()])
    }

    #[native]
    fn close(cx: &mut Context, this: Gc<Stream>) {
        this.get_mut(cx).contents = None;
    }

    #[native(getter)]
    fn closed(cx: &Context, this: Gc<Stream>) -> bool {
        this.get(cx).contents.is_none()
    }
}
