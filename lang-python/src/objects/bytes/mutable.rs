//! The methods that only `bytearray` has.

use dlr_core::Encoding;
use dlr_core::library::index;

use super::{Bytes, byte, contents, initial, position};
use crate::objects::buffer::splice;
use crate::objects::slice::Subscript;
use crate::objects::{buffer, sequence, text};
use crate::prelude::*;

fn replace_all(cx: &mut Context, this: Gc<Text>, bytes: &[u8]) -> Result<()> {
    splice(cx, this, 0..this.bytes(cx).len(), bytes)
}

fn delete_slice(cx: &mut Context, this: Gc<Text>, slice: index::Slice) -> Result<()> {
    if let Some(range) = slice.range() {
        return splice(cx, this, range, &[]);
    }
    let mut bytes: Vec<Option<u8>> = this.bytes(cx).iter().copied().map(Some).collect();
    slice.positions().for_each(|at| bytes[at] = None);
    replace_all(cx, this, &bytes.into_iter().flatten().collect::<Vec<_>>())
}

#[natives]
pub(super) mod methods {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<Text> {
        Text::new(cx, class.get(cx).shape, Encoding::BINARY, &[])
    }

    #[native]
    fn __init__(
        cx: &mut Context,
        this: Gc<Text>,
        #[named] source: Option<Value>,
        #[named] encoding: Option<Str>,
        #[named] errors: Option<Str>,
    ) -> Result<()> {
        clear(cx, this)?;
        initial(cx, "bytearray", source, encoding, errors).and_then(|bytes| replace_all(cx, this, &bytes))
    }

    #[native]
    fn __setitem__(cx: &mut Context, this: Gc<Text>, subscript: Value, value: Value) -> Result<()> {
        let bounds = match Subscript::of(cx, subscript, "bytearray")? {
            Subscript::Slice(bounds) => bounds,
            Subscript::Index(at) => {
                let byte = byte(cx, value, "byte")?;
                return position(cx, this, at).map(|at| this.write(cx, at, &[byte]));
            }
        };
        if Str::of(cx, value).is_some() || ops::is_index(cx, value) || value.as_float().is_some() {
            return Err(type_error("can assign only bytes, buffers, or iterables of ints in range(0, 256)"));
        }
        let values = contents(cx, value, "bytearray")?;
        let slice = bounds.within(this.bytes(cx).len());
        match slice.range() {
            Some(range) => splice(cx, this, range, &values)?,
            None if values.is_empty() => delete_slice(cx, this, slice)?,
            None if values.len() == slice.count => {
                slice.positions().zip(values).for_each(|(at, byte)| this.write(cx, at, &[byte]))
            }
            None => {
                return Err(value_error(format!(
                    "attempt to assign bytes of size {} to extended slice of size {}",
                    values.len(),
                    slice.count
                )));
            }
        }
        Ok(())
    }

    #[native]
    fn __delitem__(cx: &mut Context, this: Gc<Text>, subscript: Value) -> Result<()> {
        match Subscript::of(cx, subscript, "bytearray")? {
            Subscript::Index(at) => position(cx, this, at).and_then(|at| splice(cx, this, at..at + 1, &[])),
            Subscript::Slice(bounds) => delete_slice(cx, this, bounds.within(this.bytes(cx).len())),
        }
    }

    #[native]
    fn __iadd__(cx: &mut Context, this: Gc<Text>, other: Value) -> Result<Gc<Text>> {
        let other = Bytes::from_buffer(cx, other)?
            .ok_or_else(|| type_error(format!("can't concat {} to bytearray", type_name(cx, other))))?;
        extend(cx, this, other.into()).map(|()| this)
    }

    #[native]
    fn __imul__(cx: &mut Context, this: Gc<Text>, count: Value) -> Result<Value> {
        let Some(count) = sequence::repetitions(cx, count, this.bytes(cx).len())? else {
            return Ok(not_implemented(cx));
        };
        replace_all(cx, this, &this.bytes(cx).repeat(count))?;
        Ok(this.into())
    }

    #[native(alias = "__reduce__")]
    fn __reduce_ex__(cx: &mut Context, this: Gc<Text>, _protocol: Option<i64>) -> Result<Value> {
        let state = ops::call_method(cx, this.into(), "__getstate__", &[])?;
        Ok(new_tuple(cx, &[class_of(cx, this.into()).into(), new_tuple(cx, &[new_bytes(cx, this.bytes(cx))]), state]))
    }

    #[native]
    fn append(cx: &mut Context, this: Gc<Text>, item: Value) -> Result<()> {
        byte(cx, item, "byte").and_then(|byte| buffer::append(cx, this, &[byte]))
    }

    #[native]
    fn extend(cx: &mut Context, this: Gc<Text>, items: Value) -> Result<()> {
        if Str::of(cx, items).is_some() {
            return Err(type_error("expected iterable of integers; got: 'str'"));
        }
        if !items.is::<Text>(cx) && !ops::is_iterable(cx, items) && Bytes::from_buffer(cx, items)?.is_none() {
            return Err(type_error(format!("can't extend bytearray with {}", type_name(cx, items))));
        }
        let bytes = contents(cx, items, "bytearray")?;
        cx.reserve(this.bytes(cx).len() + bytes.len()).and_then(|()| buffer::append(cx, this, &bytes))
    }

    #[native]
    fn insert(cx: &mut Context, this: Gc<Text>, at: i64, item: Value) -> Result<()> {
        let (byte, at) = (byte(cx, item, "byte")?, index::clamp(at, this.bytes(cx).len()));
        splice(cx, this, at..at, &[byte])
    }

    #[native]
    fn pop(cx: &mut Context, this: Gc<Text>, #[default(-1)] at: i64) -> Result<u8> {
        let problem = if this.bytes(cx).is_empty() { "pop from empty bytearray" } else { "pop index out of range" };
        let at = index::element(at, this.bytes(cx).len()).ok_or_else(|| index_error(problem))?;
        let byte = this.bytes(cx)[at];
        splice(cx, this, at..at + 1, &[]).map(|()| byte)
    }

    #[native]
    fn remove(cx: &mut Context, this: Gc<Text>, item: Value) -> Result<()> {
        let at = memchr::memchr(byte(cx, item, "byte")?, this.bytes(cx))
            .ok_or_else(|| value_error("value not found in bytearray"))?;
        splice(cx, this, at..at + 1, &[])
    }

    #[native]
    fn resize(cx: &mut Context, this: Gc<Text>, size: i64) -> Result<()> {
        let size =
            usize::try_from(size).map_err(|_| value_error(format!("Can only resize to positive sizes, got {size}")))?;
        cx.reserve(size)?;
        let length = this.bytes(cx).len();
        splice(cx, this, size.min(length)..length, &vec![0; size.saturating_sub(length)])
    }

    #[native]
    fn clear(cx: &mut Context, this: Gc<Text>) -> Result<()> {
        replace_all(cx, this, &[])
    }

    #[native]
    fn copy(cx: &Context, this: Gc<Text>) -> Value {
        text::like(cx, this, this.bytes(cx))
    }

    #[native]
    fn reverse(cx: &mut Context, this: Gc<Text>) -> Result<()> {
        replace_all(cx, this, &this.bytes(cx).iter().rev().copied().collect::<Vec<_>>())
    }
}
