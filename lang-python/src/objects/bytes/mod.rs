//! `bytes` and `bytearray`. The methods that `str` also has are in [`super::text`].

pub mod hex;
mod methods;
mod mutable;

use dlr_core::Encoding;

use super::{buffer, text};
use crate::prelude::*;

macro_rules! tables {
    ($own:path) => {
        &[
            $own,
            methods::common::NATIVES,
            buffer::exporter::NATIVES,
            text::operators::NATIVES,
            text::comparisons::NATIVES,
            text::search::methods::NATIVES,
            text::split::methods::NATIVES,
            text::case::methods::NATIVES,
            text::justify::methods::NATIVES,
        ]
    };
}

pub static BYTES: TypeDef = TypeDef::new("bytes", storage::<Text>, tables!(methods::immutable::NATIVES))
    .buffer(|cx, this| buffer::Storage::of_bytes(cx, this, true))
    .common(crate::state::Common::Bytes);
pub static BYTEARRAY: TypeDef = TypeDef::new("bytearray", storage::<Text>, tables!(mutable::methods::NATIVES))
    .unhashable()
    .buffer(|cx, this| buffer::Storage::of_bytes(cx, this, false));

/// A `bytes` or a `bytearray`. As the type of a parameter it takes any buffer, and gets a copy of what is neither.
#[derive(Clone, Copy)]
pub struct Bytes(pub Gc<Text>);

super::value_wrapper!(Bytes, "bytes");

impl Bytes {
    pub fn new(cx: &Context, bytes: &[u8]) -> Self {
        Self(Text::new(cx, BYTES.shape(cx), Encoding::BINARY, bytes))
    }

    pub fn of(cx: &Context, value: Value) -> Option<Self> {
        value.downcast::<Text>(cx).filter(|text| text.encoding(cx) == Encoding::BINARY).map(Self)
    }

    /// The contents of `value`, if it is a buffer of any kind.
    pub fn from_buffer(cx: &mut Context, value: Value) -> Result<Option<Self>> {
        if let Some(bytes) = Self::of(cx, value) {
            return Ok(Some(bytes));
        }
        buffer::View::of(cx, value)?.map(|view| view.to_bytes(cx).map(|bytes| Self::new(cx, &bytes))).transpose()
    }

    /// The same, but anything else is an error.
    pub fn coerce(cx: &mut Context, value: Value) -> Result<Self> {
        Self::from_buffer(cx, value)?
            .ok_or_else(|| type_error(format!("a bytes-like object is required, not '{}'", type_name(cx, value))))
    }

    pub fn get(self, cx: &Context) -> &[u8] {
        self.0.bytes(cx)
    }
}

pub fn new_bytes(cx: &Context, bytes: &[u8]) -> Value {
    Bytes::new(cx, bytes).into()
}

pub(crate) fn byte(cx: &mut Context, value: Value, subject: &str) -> Result<u8> {
    ops::index(cx, value)?.as_integer(cx).ok_or_else(|| value_error(format!("{subject} must be in range(0, 256)")))
}

/// The bytes of a buffer or of an iterable of integers. `class` is what messages say that they are for.
pub fn contents(cx: &mut Context, source: Value, class: &str) -> Result<Vec<u8>> {
    if let Some(bytes) = Bytes::from_buffer(cx, source)? {
        return Ok(bytes.get(cx).into());
    }
    if Str::of(cx, source).is_some() || !ops::is_iterable(cx, source) {
        return Err(type_error(format!("cannot convert '{}' object to {class}", type_name(cx, source))));
    }
    let (mut bytes, subject) = (Vec::new(), if class == "bytes" { "bytes" } else { "byte" });
    ops::for_each(cx, source, |cx, element| {
        bytes.push(byte(cx, element, subject)?);
        cx.reserve(bytes.len())
    })?;
    Ok(bytes)
}

/// The elements, if `source` is a short list or tuple of plain bytes.
fn listed(cx: &Context, source: Value) -> Option<text::Scratch> {
    const MAX_LISTED: usize = 1 << 12;
    let items = ops::plain_items(cx, source).filter(|items| items.len(cx) <= MAX_LISTED)?;
    items.items(cx).iter().map(|item| u8::try_from(item.as_int()?).ok()).collect()
}

/// What `__bytes__` returns, if `source` has it.
pub fn converted(cx: &mut Context, source: Value) -> Result<Option<Bytes>> {
    let Some(result) = ops::call_special(cx, "__bytes__", &[source])? else { return Ok(None) };
    let bytes = Bytes::of(cx, result).filter(|_| BYTES.has_instance(cx, result));
    bytes.map(Some).ok_or_else(|| type_error(format!("__bytes__ returned non-bytes (type {})", type_name(cx, result))))
}

/// What the arguments of `bytes()` or `bytearray()` describe.
fn initial(
    cx: &mut Context,
    class: &str,
    source: Option<Value>,
    encoding: Option<Str>,
    errors: Option<Str>,
) -> Result<Vec<u8>> {
    if let Some(text) = source.and_then(|source| Str::of(cx, source)) {
        if encoding.is_none() {
            return Err(type_error("string argument without an encoding"));
        }
        return Ok(crate::codecs::encode(cx, text, encoding, errors)?.get(cx).into());
    }
    if encoding.or(errors).is_some() {
        return Err(type_error(format!(
            "{} without a string argument",
            if encoding.is_some() { "encoding" } else { "errors" }
        )));
    }
    match source {
        None => Ok(Vec::new()),
        Some(source) if ops::is_index(cx, source) => {
            let count = ops::small_index(cx, source);
            let Some(count) = ops::unless(cx, count, &errors::TYPE_ERROR)? else { return contents(cx, source, class) };
            let count = usize::try_from(count).map_err(|_| value_error("negative count"))?;
            cx.reserve(count).map(|()| vec![0; count])
        }
        Some(source) => contents(cx, source, class),
    }
}

fn position(cx: &Context, this: Gc<Text>, at: i64) -> Result<usize> {
    let kind = || if BYTEARRAY.has_instance(cx, this.into()) { "bytearray " } else { "" };
    dlr_core::library::index::element(at, this.bytes(cx).len())
        .ok_or_else(|| index_error(format!("{}index out of range", kind())))
}
