//! Text and binary data.

use std::borrow::Cow;

use dlr_core::protocol::{Conversion, Message};
use dlr_core::{Context, Encoding, FaultKind, Gc, LanguageId, Name, Result, Shape, ShortText, Text, Value};

use super::{FromScript, IntoScript, Tally, mismatch, refuse, script_type};

/// A longer text must be checked against the memory limit before it is made.
const MAX_UNRESERVED_BYTES: usize = 1024;

/// The most that a [`Name`] holds without allocating.
const INLINE_NAME_BYTES: usize = 23;

/// Binary data: `bytes` in Python, and a binary String in Ruby. A `Vec<u8>` is a list of integers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Bytes(pub Vec<u8>);

/// A text of no language, which each adopts as its own. A language whose texts can change keeps a frozen one frozen.
#[inline]
pub(crate) fn new_text(cx: &mut Context, encoding: Encoding, bytes: &[u8], is_frozen: bool) -> Result<Value> {
    cx.reserve(bytes.len())?;
    Ok(Text::new(cx, if is_frozen { Shape::TEXT.frozen(cx) } else { Shape::TEXT }, encoding, bytes).into())
}

/// The text that `value` is, or stands for as a symbol does.
#[inline]
pub(crate) fn stand_in_text(cx: &mut Context, value: Value) -> Result<Option<Gc<Text>>> {
    match value.downcast(cx) {
        None if value.is_object() => Ok(cx
            .ask(LanguageId::CORE, Message::Convert(Conversion::Text), &[value])?
            .and_then(|text| text.downcast(cx))),
        text => Ok(text),
    }
}

macro_rules! texts {
    ($($type:ty),*) => {$(
        impl IntoScript for $type {
            script_type!(given_type, |_| Type::Text);

            #[inline]
            fn into_script(self, cx: &mut Context) -> Result<Value> {
                new_text(cx, Encoding::UTF8, self.as_bytes(), false)
            }

            #[inline]
            fn into_read_only(self, cx: &mut Context) -> Result<Value> {
                new_text(cx, Encoding::UTF8, self.as_bytes(), true)
            }

            #[inline(always)]
            fn peek(&self, cx: &Context, sample: Value) -> Option<Value> {
                if self.len() > MAX_UNRESERVED_BYTES {
                    return None;
                }
                let copy = Text::concat(cx, sample.shape(), Encoding::UTF8, &[self.as_bytes()]);
                copy.is_ascii(cx).then_some(copy.into())
            }
        }
    )*};
}
texts!(&str, String, &String, Box<str>, std::sync::Arc<str>, Cow<'_, str>);

#[inline]
fn valid_text(cx: &mut Context, value: Value) -> Result<&str> {
    let mut text = stand_in_text(cx, value)?.ok_or_else(|| mismatch(cx, "text", value))?;
    if ![Encoding::UTF8, Encoding::BINARY].contains(&text.encoding(cx)) {
        text = cx.adopt(LanguageId::CORE, text.into()).ok().and_then(|utf8| utf8.downcast(cx)).unwrap_or(text);
    }
    Tally::count(cx, text.bytes(cx).len());
    match text.as_str(cx) {
        _ if text.encoding(cx) == Encoding::BINARY => Err(refuse(FaultKind::Type, "expected text, got binary data")),
        Some(valid) if text.encoding(cx) == Encoding::UTF8 || text.is_ascii(cx) => Ok(valid),
        _ => Err(refuse(FaultKind::Value, "the text is not valid UTF-8")),
    }
}

macro_rules! owned_texts {
    ($($type:ty: $of_short:expr),*) => {$(
        impl FromScript for $type {
            script_type!(taken_type, |_| Type::Text);

            #[inline]
            fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
                valid_text(cx, value).map(Self::from)
            }

            #[inline(always)]
            fn from_script_at_once(cx: &Context, value: Value) -> Option<Self> {
                let is_plain = |text: &Gc<Text>| text.is_ascii(cx) && text.encoding(cx) == Encoding::UTF8;
                let text = value.downcast(cx).filter(is_plain)?.as_str(cx)?;
                (text.len() <= INLINE_NAME_BYTES).then(|| $of_short(text))
            }

            fn accepts(cx: &mut Context, value: Value) -> bool {
                matches!(stand_in_text(cx, value), Ok(Some(_)))
            }
        }
    )*};
}
owned_texts! { String: String::from, Box<str>: Box::from, std::sync::Arc<str>: std::sync::Arc::from, Name: Name::new_inline }

/// The copy that a `&str` parameter borrows.
pub enum HeldText {
    Short(ShortText),
    Long(String),
}

impl std::ops::Deref for HeldText {
    type Target = str;

    #[inline(always)]
    fn deref(&self) -> &str {
        match self {
            Self::Short(text) => text,
            Self::Long(text) => text,
        }
    }
}

impl FromScript for HeldText {
    script_type!(taken_type, |_| Type::Text);

    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        String::from_script(cx, value).map(Self::Long)
    }

    #[inline(always)]
    fn from_script_at_once(cx: &Context, value: Value) -> Option<Self> {
        let short = value.downcast::<Text>(cx)?.to_short(cx);
        short.map(Self::Short).or_else(|| String::from_script_at_once(cx, value).map(Self::Long))
    }

    fn accepts(cx: &mut Context, value: Value) -> bool {
        String::accepts(cx, value)
    }
}

impl IntoScript for char {
    script_type!(given_type, |_| Type::Text);

    fn into_script(self, cx: &mut Context) -> Result<Value> {
        new_text(cx, Encoding::UTF8, self.encode_utf8(&mut [0; 4]).as_bytes(), false)
    }
}

impl FromScript for char {
    script_type!(taken_type, |_| Type::Text);

    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        valid_text(cx, value)?.parse().map_err(|_| refuse(FaultKind::Value, "expected exactly one character"))
    }

    fn accepts(cx: &mut Context, value: Value) -> bool {
        String::accepts(cx, value)
    }
}

impl IntoScript for Bytes {
    script_type!(given_type, |_| Type::Bytes);

    fn into_script(self, cx: &mut Context) -> Result<Value> {
        new_text(cx, Encoding::BINARY, &self.0, false)
    }

    fn into_read_only(self, cx: &mut Context) -> Result<Value> {
        new_text(cx, Encoding::BINARY, &self.0, true)
    }
}

/// Text of any encoding gives its bytes.
impl FromScript for Bytes {
    script_type!(taken_type, |_| Type::Bytes);

    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        let text = value.downcast::<Text>(cx).ok_or_else(|| mismatch(cx, "binary data", value))?;
        Tally::count(cx, text.bytes(cx).len());
        Ok(Self(text.bytes(cx).to_vec()))
    }

    fn accepts(cx: &mut Context, value: Value) -> bool {
        value.is::<Text>(cx)
    }
}
