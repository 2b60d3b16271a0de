//! Between arrays and lists, bytes, strings and files.

use lang_python::objects::bytes::Bytes;
use lang_python::objects::list::LIST;
use lang_python::prelude::*;

use super::Array;

fn text_array(cx: &Context, this: Gc<Array>, method: &str) -> Result<Array> {
    Some(*this.get(cx))
        .filter(|array| array.is_text())
        .ok_or_else(|| value_error(format!("{method}() may only be called on unicode type arrays ('u' or 'w')")))
}

#[natives]
pub(super) mod methods {
    #[native]
    fn tolist(cx: &mut Context, this: Gc<Array>) -> Result<Gc<List>> {
        this.get(cx).items(cx)
    }

    /// Appends all of the list, or none of it.
    #[native]
    fn fromlist(cx: &mut Context, this: Gc<Array>, list: Value) -> Result<()> {
        let items = list
            .downcast::<List>(cx)
            .filter(|_| LIST.has_instance(cx, list))
            .ok_or_else(|| type_error("arg must be list"))?;
        let (added, length) = (Array::new(cx, this.get(cx).element, &[]), items.len(cx));
        added.append_all(cx, list)?;
        if items.len(cx) != length {
            return Err(runtime_error("list changed size during iteration"));
        }
        frombytes(cx, this, Bytes(added.bytes))
    }

    #[native]
    fn tobytes(cx: &Context, this: Gc<Array>) -> Value {
        new_bytes(cx, this.get(cx).bytes.bytes(cx))
    }

    #[native]
    fn frombytes(cx: &mut Context, this: Gc<Array>, bytes: Bytes) -> Result<()> {
        this.get(cx).append_bytes(cx, bytes)
    }

    #[native]
    pub fn tounicode(cx: &mut Context, this: Gc<Array>) -> Result<Value> {
        let characters = text_array(cx, this, "tounicode")?.items(cx)?;
        ops::call_method(cx, new_str(cx, ""), "join", &[characters.into()])
    }

    #[native]
    fn fromunicode(cx: &mut Context, this: Gc<Array>, text: Str) -> Result<()> {
        text_array(cx, this, "fromunicode")?.append_all(cx, text.into())
    }

    #[native]
    fn tofile(cx: &mut Context, this: Gc<Array>, file: Value) -> Result<()> {
        ops::call_method(cx, file, "write", &[tobytes(cx, this)]).map(drop)
    }

    #[native]
    fn fromfile(cx: &mut Context, this: Gc<Array>, file: Value, count: i64) -> Result<()> {
        let size = usize::try_from(count)
            .map_err(|_| value_error("negative count"))?
            .saturating_mul(this.get(cx).element.size());
        let bytes = ops::call_method(cx, file, "read", &[cx.integer(size as u64)])?;
        let bytes = Bytes::of(cx, bytes).ok_or_else(|| type_error("read() didn't return bytes"))?;
        frombytes(cx, this, bytes)?;
        if bytes.get(cx).len() < size {
            Err(errors::EOF_ERROR.error(cx, "read() didn't return enough bytes"))
        } else {
            Ok(())
        }
    }

    #[native]
    fn byteswap(cx: &mut Context, this: Gc<Array>) -> Result<()> {
        let array = *this.get(cx);
        let swapped: Vec<u8> = array
            .bytes
            .bytes(cx)
            .chunks(array.element.size())
            .flat_map(|element| element.iter().rev())
            .copied()
            .collect();
        array.splice(cx, 0..array.len(cx), &swapped)
    }

    /// An address that only identifies the storage, and the number of elements.
    #[native]
    fn buffer_info(cx: &Context, this: Gc<Array>) -> Value {
        new_tuple(
            cx,
            &[this.get(cx).bytes.value().bits(), this.get(cx).len(cx) as u64].map(|number| cx.integer(number)),
        )
    }
}
