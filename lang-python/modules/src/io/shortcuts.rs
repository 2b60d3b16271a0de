//! The usual cases of reading a line and of writing, for buffered and text files.
//!
//! A file's class derives from this one, and tells it where it may read and write. Whatever that does not cover goes
//! to the class's own `_readline` and `_write`.

use lang_python::objects::buffer;
use lang_python::objects::bytes::{BYTES, Bytes};
use lang_python::prelude::*;

use super::{bytes, text};

pub static SHORTCUTS: TypeDef =
    TypeDef::new("Shortcuts", storage::<Shortcuts>, &[methods::NATIVES]).module("_memoryio").iterator(advance);

#[derive(Clone, Copy, Default, Trace)]
struct Shortcuts {
    /// What has been read ahead: a `Text` or a `Bytes` of this module, or nil.
    source: Value,
    /// Whether every ending of a line is to become `\n`.
    translates: bool,
    /// The `bytearray` of what waits to be written, or the number of a standard stream, or nil.
    sink: Value,
    /// How much may wait.
    capacity: usize,
    /// Whether it is given strings, to write as UTF-8.
    takes_text: bool,
}

fn whole_line(cx: &mut Context, this: Gc<Shortcuts>) -> Option<Value> {
    let Shortcuts { source, translates, .. } = *this.get(cx);
    match source.downcast(cx) {
        Some(decoded) => text::whole_line(cx, decoded, translates),
        None => bytes::whole_line(cx, source.downcast(cx)?),
    }
}

fn advance(cx: &mut Context, this: Value) -> Result<Value> {
    if let Some(line) = whole_line(cx, Gc::from_value(cx, this)?) {
        return Ok(line);
    }
    let line = ops::call_method(cx, this, "readline", &[])?;
    Ok(if ops::truth(cx, line)? { line } else { Value::MISSING })
}

/// The length of `data`, if it could be written at once.
fn write_at_once(cx: &mut Context, this: Gc<Shortcuts>, data: Value) -> Result<Option<usize>> {
    let Shortcuts { sink, capacity, takes_text, .. } = *this.get(cx);
    let (bytes, length) = match Str::of(cx, data) {
        Some(text) if takes_text && text.0.as_str(cx).is_some() => (text.bytes(cx), text.count(cx)),
        None if !takes_text && data.shape() == BYTES.shape(cx) => {
            Bytes::from_value(cx, data).map(|data| (data.get(cx), data.get(cx).len()))?
        }
        _ => return Ok(None),
    };
    // The first bytes after a flush go the long way, which notes that the file will need another.
    let waiting =
        sink.downcast::<Text>(cx).filter(|it| (1..capacity.saturating_sub(bytes.len())).contains(&it.bytes(cx).len()));
    let copy = || smallvec::SmallVec::<[u8; 128]>::from_slice(bytes);
    match (waiting, sink.as_int()) {
        (Some(waiting), _) => buffer::append(cx, waiting, &copy())?,
        (_, Some(1)) => cx.write_output(dlr_core::platform::Stream::Output, &copy())?,
        _ => return Ok(None),
    }
    Ok(Some(length))
}

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<Shortcuts> {
        cx.alloc(class.get(cx).shape, Shortcuts::default())
    }

    #[native]
    fn _read_from(cx: &mut Context, this: Gc<Shortcuts>, source: Value, translates: bool) {
        *this.get_mut(cx) = Shortcuts { source, translates, ..*this.get(cx) };
    }

    #[native]
    fn _write_to(cx: &mut Context, this: Gc<Shortcuts>, sink: Value, capacity: usize, takes_text: bool) {
        *this.get_mut(cx) = Shortcuts { sink, capacity, takes_text, ..*this.get(cx) };
    }

    /// The next line, or so much of it as `size` allows. It is empty at the end of the file.
    #[native]
    fn readline(cx: &mut Context, this: Gc<Shortcuts>, size: Option<Value>) -> Result<Value> {
        let line = if size.is_none() { whole_line(cx, this) } else { None };
        line.map_or_else(|| ops::call_method(cx, this.into(), "_readline", &[size.unwrap_or_default()]), Ok)
    }

    /// Writes `data`, and returns its length.
    #[native]
    fn write(cx: &mut Context, this: Gc<Shortcuts>, data: Value) -> Result<Value> {
        match write_at_once(cx, this, data)? {
            Some(length) => Ok(Value::int(length as i64)),
            None => ops::call_method(cx, this.into(), "_write", &[data]),
        }
    }
}
