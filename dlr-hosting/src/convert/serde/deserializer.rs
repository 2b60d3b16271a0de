//! From script values to serde's data model.

use dlr_core::library::Table;
use dlr_core::protocol::{Conversion, Message};
use dlr_core::{Context, Encoding, FaultKind, Gc, List, Text, Value};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};

use super::{Failure, Open};
use crate::FromScript;
use crate::convert::{in_context_of, mismatch, refuse, stand_in_text};
use crate::messages::{ask_any_for_text, contents};

type Result<T> = std::result::Result<T, Failure>;

/// The host drops the result on its own stack, so its depth must be modest. This also ends a cycle.
const MAX_DEPTH: usize = 128;
/// What an element, a key or a value is taken to cost the host, with a text of up to that length.
const ELEMENT_BYTES: usize = 32;

struct Deserializer<'a> {
    cx: &'a mut Context,
    open: &'a Open,
    /// It is used, or opened, before anything can collect.
    value: Value,
}

/// A sequence's elements, or a mapping's keys and values. They are read by position, so changes meanwhile do no harm.
struct Contents<'a> {
    cx: &'a mut Context,
    open: &'a Open,
    source: Source,
    next: usize,
    depth: usize,
    /// Whether a mapping's value was the last thing read, so that an error is that field's.
    is_at_value: bool,
}

#[derive(Clone, Copy)]
enum Source {
    /// Elements, or keys and values in turn.
    List(Gc<List>),
    /// A mapping from the host, with the position after the entry whose key was read last.
    Table(Gc<Table>, usize),
}

impl Source {
    #[inline]
    fn len(self, cx: &Context) -> usize {
        match self {
            Self::List(list) => list.len(cx),
            Self::Table(table, _) => 2 * table.len(cx),
        }
    }
}

pub(super) fn deserialize<T: DeserializeOwned>(cx: &mut Context, value: Value) -> dlr_core::Result<T> {
    let (open, _root) = (Open::new(cx), cx.root(value));
    T::deserialize(Deserializer { cx, open: &open, value }).map_err(|failure| failure.0)
}

impl<'a> Deserializer<'a> {
    #[inline(always)]
    fn open(self, source: Source) -> Result<Contents<'a>> {
        let collection = match source {
            Source::List(list) => list.into(),
            Source::Table(table, _) => table.into(),
        };
        self.open.tally.add(self.cx, source.len(self.cx) * ELEMENT_BYTES)?;
        match self.open.keep(self.cx, collection) {
            MAX_DEPTH => Err(too_deep()),
            depth => Ok(Contents { cx: self.cx, open: self.open, source, next: 0, depth, is_at_value: false }),
        }
    }

    /// Whether the value is a collection that the host made, so that no script has changed what its messages do.
    #[inline]
    fn is_from_host(&self) -> bool {
        self.value.owner(self.cx) == self.open.host
    }

    /// Naming the field here, rather than around each value, lets a value be made in its place.
    #[inline]
    fn visit_pairs<R>(self, source: Source, visit: impl FnOnce(&mut Contents) -> Result<R>) -> Result<R> {
        let mut pairs = self.open(source)?;
        visit(&mut pairs).map_err(|failure| pairs.blame_field(failure.0))
    }

    fn visit_elements<'de, V: Visitor<'de>>(self, list: Gc<List>, visitor: V) -> Result<V::Value> {
        let mut elements = self.open(Source::List(list))?;
        let result = visitor.visit_seq(&mut elements)?;
        match list.len(elements.cx).saturating_sub(elements.next) {
            0 => Ok(result),
            extra => Err(de::Error::invalid_length(elements.next + extra, &&*format!("{} elements", elements.next))),
        }
    }

    #[inline]
    fn visit_text<'de, V: Visitor<'de>>(self, text: Gc<Text>, visitor: V) -> Result<V::Value> {
        if text.bytes(self.cx).len() > ELEMENT_BYTES {
            self.open.tally.add(self.cx, text.bytes(self.cx).len())?;
        }
        match (text.encoding(self.cx), text.as_str(self.cx)) {
            (Encoding::BINARY, _) => visitor.visit_bytes(text.bytes(self.cx)),
            (Encoding::UTF8, Some(valid)) => visitor.visit_str(valid),
            _ => visitor.visit_string(String::from_script(self.cx, text.into())?),
        }
    }

    fn visit_integer<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Self { cx, value, .. } = self;
        if let Some(number) = value.as_integer(cx) {
            visitor.visit_i64(number)
        } else if let Some(number) = value.as_integer(cx) {
            visitor.visit_u64(number)
        } else if let Some(number) = value.as_integer(cx) {
            visitor.visit_u128(number)
        } else {
            visitor.visit_i128(i128::from_script(cx, value)?)
        }
    }
}

impl<'de> de::Deserializer<'de> for Deserializer<'_> {
    type Error = Failure;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let value = self.value;
        if value.is_nil() {
            visitor.visit_unit()
        } else if let Some(boolean) = value.as_bool() {
            visitor.visit_bool(boolean)
        } else if let Some(float) = value.as_float() {
            visitor.visit_f64(float)
        } else if let Some(text) = value.downcast(self.cx) {
            self.visit_text(text, visitor)
        } else if let Some(table) = value.downcast(self.cx).filter(|_| self.is_from_host()) {
            self.visit_pairs(Source::Table(table, 0), |pairs| visitor.visit_map(pairs))
        } else if let Some(list) = value.downcast(self.cx).filter(|_| self.is_from_host()) {
            self.visit_elements(list, visitor)
        } else if value.is_integer(self.cx) {
            self.visit_integer(visitor)
        } else if !value.is::<List>(self.cx)
            && let Some(pairs) = contents(self.cx, value, Conversion::Mapping)?
        {
            self.visit_pairs(Source::List(pairs), |pairs| visitor.visit_map(pairs))
        } else if let Some(elements) = contents(self.cx, value, Conversion::Sequence)? {
            self.visit_elements(elements, visitor)
        } else if let Some(text) = stand_in_text(self.cx, value)? {
            self.visit_text(text, visitor)
        } else {
            Err(mismatch(self.cx, "plain data", value).into())
        }
    }

    #[inline]
    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    #[inline]
    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    /// Most values are text, so this is small enough to be inlined.
    #[inline]
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value.downcast(self.cx) {
            Some(text) => self.visit_text(text, visitor),
            None => self.deserialize_any(visitor),
        }
    }

    // Serde's own visitors would round these silently.
    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f32(f32::from_script(self.cx, self.value)?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(f64::from_script(self.cx, self.value)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.value.is_nil() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        match contents(self.cx, self.value, Conversion::Mapping)? {
            Some(pair) if pair.len(self.cx) == 2 => self.visit_pairs(Source::List(pair), |pair| {
                visitor.visit_enum(de::value::MapAccessDeserializer::new(pair))
            }),
            Some(_) => Err(refuse(FaultKind::Value, "expected a mapping of one key, the name of a variant").into()),
            None => visitor.visit_enum(de::value::StringDeserializer::new(String::from_script(self.cx, self.value)?)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 char bytes byte_buf unit unit_struct seq tuple
        tuple_struct map struct
    }
}

#[cold]
fn too_deep() -> Failure {
    FaultKind::Recursion.error(format!("the data is cyclic, or nested over {MAX_DEPTH} deep")).into()
}

impl Drop for Contents<'_> {
    #[inline]
    fn drop(&mut self) {
        self.open.close(self.cx, self.depth);
    }
}

impl Contents<'_> {
    /// The next element, key or value.
    #[inline]
    fn advance(&mut self) -> Option<Value> {
        let value = match &mut self.source {
            Source::List(list) => list.item(self.cx, self.next)?,
            Source::Table(table, after) if self.next.is_multiple_of(2) => {
                table.next_entry(self.cx, *after).inspect(|entry| *after = entry.position + 1)?.key
            }
            Source::Table(table, after) => table.entry_at(self.cx, after.wrapping_sub(1))?.value,
        };
        self.next += 1;
        Some(value)
    }

    #[inline(always)]
    fn take<'de, S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.cx.poll()?;
        let Some(value) = self.advance() else { return Ok(None) };
        seed.deserialize(Deserializer { cx: self.cx, open: self.open, value }).map(Some)
    }

    fn remaining(&self) -> usize {
        self.source.len(self.cx).saturating_sub(self.next)
    }

    /// Adds the key of the value that was read last, if one was, to the path that `error` names.
    #[cold]
    fn blame_field(&mut self, error: dlr_core::Error) -> Failure {
        if !self.is_at_value {
            return error.into();
        }
        let key = match self.source {
            Source::List(pairs) => pairs.item(self.cx, self.next.wrapping_sub(2)),
            Source::Table(table, after) => table.entry_at(self.cx, after.wrapping_sub(1)).map(|entry| entry.key),
        };
        let shown =
            ask_any_for_text(self.cx, Message::Display, key.unwrap_or_default()).ok().flatten().unwrap_or_default();
        in_context_of(error, format_args!("field '{shown}'")).into()
    }
}

impl<'de> de::SeqAccess<'de> for Contents<'_> {
    type Error = Failure;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let index = self.next;
        self.take(seed).map_err(|failure| in_context_of(failure.0, format_args!("element {index}")).into())
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.remaining())
    }
}

impl<'de> de::MapAccess<'de> for Contents<'_> {
    type Error = Failure;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.is_at_value = false;
        self.take(seed)
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.is_at_value = true;
        let value = self.advance().ok_or_else(|| <Failure as de::Error>::custom("a key has no value"))?;
        seed.deserialize(Deserializer { cx: self.cx, open: self.open, value })
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.remaining() / 2)
    }
}
