//! From serde's data model to script values.

use dlr_core::library::Table;
use dlr_core::{Context, Encoding, Gc, List, Value};
use serde::{Serialize, ser};

use super::Failure;
use crate::IntoScript;
use crate::convert::new_text;
use crate::host::{insert_pair, list_shape, new_table};

type Result<T = Value> = std::result::Result<T, Failure>;

pub(super) struct Serializer<'a> {
    pub cx: &'a mut Context,
    pub is_read_only: bool,
}

/// A list or mapping that is being filled.
pub(super) struct Compound<'a, T> {
    serializer: Serializer<'a>,
    target: Gc<T>,
    key: Value,
    /// The name of the enum variant that these are the contents of.
    variant: Option<&'static str>,
    /// A `Serialize` may keep this anywhere, so the collector cannot be relied on to see it on the stack.
    roots: [dlr_core::Root; 2],
}

impl<'a> Serializer<'a> {
    fn nested<T: Serialize + ?Sized>(&mut self, value: &T, is_key: bool) -> Result {
        self.cx.poll()?;
        value.serialize(Serializer { cx: self.cx, is_read_only: self.is_read_only || is_key })
    }

    fn compound<T: dlr_core::Trace>(self, target: Gc<T>, variant: Option<&'static str>) -> Result<Compound<'a, T>> {
        let roots = [self.cx.root(target.into()), self.cx.root(Value::NIL)];
        Ok(Compound { serializer: self, target, key: Value::NIL, variant, roots })
    }

    fn list(self, capacity: usize, variant: Option<&'static str>) -> Result<Compound<'a, List>> {
        let shape = list_shape(self.cx, self.is_read_only);
        self.cx.reserve(capacity.saturating_mul(size_of::<Value>()))?;
        let list = List::with_capacity(self.cx, shape, capacity);
        self.compound(list, variant)
    }

    fn table(self, capacity: usize, variant: Option<&'static str>) -> Result<Compound<'a, Table>> {
        let table = new_table(self.cx, self.is_read_only);
        table.make_room(self.cx, capacity)?;
        self.compound(table, variant)
    }

    fn tagged(self, variant: Option<&'static str>, contents: Value) -> Result {
        let Some(variant) = variant else { return Ok(contents) };
        let (table, key) = (new_table(self.cx, self.is_read_only), variant.into_script(self.cx)?);
        insert_pair(self.cx, table, key, contents)?;
        Ok(table.into())
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty))*) => {$(
        fn $method(self, value: $type) -> Result {
            Ok(value.into_script(self.cx)?)
        }
    )*};
}

impl<'a> ser::Serializer for Serializer<'a> {
    type Ok = Value;
    type Error = Failure;
    type SerializeSeq = Compound<'a, List>;
    type SerializeTuple = Compound<'a, List>;
    type SerializeTupleStruct = Compound<'a, List>;
    type SerializeTupleVariant = Compound<'a, List>;
    type SerializeMap = Compound<'a, Table>;
    type SerializeStruct = Compound<'a, Table>;
    type SerializeStructVariant = Compound<'a, Table>;

    scalars! {
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_f32(f32) serialize_f64(f64)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result {
        Ok(new_text(self.cx, Encoding::BINARY, bytes, self.is_read_only)?)
    }

    fn serialize_none(self) -> Result {
        Ok(Value::NIL)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result {
        Ok(Value::NIL)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result {
        Ok(Value::NIL)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        mut self,
        _: &str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result {
        let contents = self.nested(value, false)?;
        self.tagged(Some(variant), contents)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self::SerializeSeq> {
        self.list(length.unwrap_or(0), None)
    }

    fn serialize_tuple(self, length: usize) -> Result<Self::SerializeSeq> {
        self.list(length, None)
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Result<Self::SerializeSeq> {
        self.list(length, None)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Self::SerializeSeq> {
        self.list(length, Some(variant))
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self::SerializeMap> {
        self.table(length.unwrap_or(0), None)
    }

    fn serialize_struct(self, _: &str, length: usize) -> Result<Self::SerializeMap> {
        self.table(length, None)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Self::SerializeMap> {
        self.table(length, Some(variant))
    }
}

impl<T: dlr_core::Trace> Compound<'_, T> {
    fn finish(self) -> Result {
        self.serializer.tagged(self.variant, self.target.into())
    }
}

macro_rules! lists {
    ($($trait:ident::$method:ident)*) => {$(
        impl ser::$trait for Compound<'_, List> {
            type Ok = Value;
            type Error = Failure;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
                let value = self.serializer.nested(value, false)?;
                self.target.push(self.serializer.cx, value);
                Ok(())
            }

            fn end(self) -> Result {
                self.finish()
            }
        }
    )*};
}
lists! {
    SerializeSeq::serialize_element SerializeTuple::serialize_element
    SerializeTupleStruct::serialize_field SerializeTupleVariant::serialize_field
}

impl ser::SerializeMap for Compound<'_, Table> {
    type Ok = Value;
    type Error = Failure;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.key = self.serializer.nested(key, true)?;
        self.roots[1] = self.serializer.cx.root(self.key);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        let value = self.serializer.nested(value, false)?;
        Ok(insert_pair(self.serializer.cx, self.target, self.key, value)?)
    }

    fn end(self) -> Result {
        self.finish()
    }
}

macro_rules! structs {
    ($($trait:ident)*) => {$(
        impl ser::$trait for Compound<'_, Table> {
            type Ok = Value;
            type Error = Failure;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
                let (value, key) = (self.serializer.nested(value, false)?, name.into_script(self.serializer.cx)?);
                Ok(insert_pair(self.serializer.cx, self.target, key, value)?)
            }

            fn end(self) -> Result {
                self.finish()
            }
        }
    )*};
}
structs!(SerializeStruct SerializeStructVariant);
