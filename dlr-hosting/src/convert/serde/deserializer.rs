//! From script values to serde's data model.

use dlr_core::protocol::{Conversion, Message};
use dlr_core::{Context, Encoding, FaultKind, Gc, List, Root, Shape, Text, Value};
use serde::de::{self, DeserializeSeed, Visitor};

use super::Failure;
use crate::FromScript;
use crate::convert::{in_context_of, mismatch, refuse, stand_in_text};
use crate::messages::{contents, describe};

type Result<T> = std::result::Result<T, Failure>;

/// The host drops the result on its own stack, so its depth must be modest. This also ends a cycle.
const MAX_DEPTH: usize = 128;

pub(super) struct Deserializer<'a> {
    cx: &'a mut Context,
    /// Rooted by the caller, or by the [`Contents`] that it is from.
    value: Value,
    depth: usize,
}

/// A private copy of a sequence's elements, or of a mapping's keys and values in turn.
struct Contents<'a> {
    cx: &'a mut Context,
    list: Gc<List>,
    next: usize,
    depth: usize,
    _root: Root,
}

impl<'a> Deserializer<'a> {
    pub fn new(cx: &'a mut Context, value: Value) -> Self {
        Self { cx, value, depth: 0 }
    }

    fn open(self, list: Gc<List>) -> Result<Contents<'a>> {
        if self.depth == MAX_DEPTH {
            return Err(FaultKind::Recursion
                .error(format!("the data is cyclic, or nested over {MAX_DEPTH} deep"))
                .into());
        }
        let list = List::new(self.cx, Shape::LIST, list.items(self.cx));
        Ok(Contents { _root: self.cx.root(list.into()), cx: self.cx, list, next: 0, depth: self.depth + 1 })
    }

    fn visit_text<'de, V: Visitor<'de>>(self, text: Gc<Text>, visitor: V) -> Result<V::Value> {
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
        } else if value.is_integer(self.cx) {
            self.visit_integer(visitor)
        } else if let Some(pairs) = contents(self.cx, value, Conversion::Mapping)? {
            visitor.visit_map(self.open(pairs)?)
        } else if let Some(text) = stand_in_text(self.cx, value)? {
            self.visit_text(text, visitor)
        } else if let Some(elements) = contents(self.cx, value, Conversion::Sequence)? {
            let mut elements = self.open(elements)?;
            let result = visitor.visit_seq(&mut elements)?;
            match elements.remaining() {
                0 => Ok(result),
                extra => {
                    Err(de::Error::invalid_length(elements.next + extra, &&*format!("{} elements", elements.next)))
                }
            }
        } else {
            Err(mismatch(self.cx, "plain data", value).into())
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
            Some(pair) if pair.len(self.cx) == 2 => {
                visitor.visit_enum(de::value::MapAccessDeserializer::new(self.open(pair)?))
            }
            Some(_) => Err(refuse(FaultKind::Value, "expected a mapping of one key, the name of a variant").into()),
            None => visitor.visit_enum(de::value::StringDeserializer::new(String::from_script(self.cx, self.value)?)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map struct identifier
    }
}

impl Contents<'_> {
    fn remaining(&self) -> usize {
        self.list.len(self.cx) - self.next
    }

    fn take<'de, S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(value) = self.list.item(self.cx, self.next) else { return Ok(None) };
        self.next += 1;
        self.cx.poll()?;
        seed.deserialize(Deserializer { cx: self.cx, value, depth: self.depth }).map(Some)
    }
}

impl<'de> de::SeqAccess<'de> for Contents<'_> {
    type Error = Failure;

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

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.take(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let key = self.list.item(self.cx, self.next.wrapping_sub(1)).unwrap_or_default();
        match self.take(seed) {
            Ok(value) => value.ok_or_else(|| de::Error::custom("a key has no value")),
            Err(Failure(error)) => {
                let shown = describe(self.cx, Message::Display, key)?.unwrap_or_default();
                Err(in_context_of(error, format_args!("field '{shown}'")).into())
            }
        }
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.remaining() / 2)
    }
}
