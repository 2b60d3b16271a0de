//! From serde's data model to script values.

use dlr_core::library::Table;
use dlr_core::{Context, Encoding, Gc, List, Shape, Trace, Value};
use serde::{Serialize, ser};

use super::{Failure, FieldNames, Open};
use crate::IntoScript;
use crate::convert::new_text;
use crate::host::{insert_pair, list_shape, table_shape};

type Result<T = Value> = std::result::Result<T, Failure>;

/// What one value is converted with.
struct Session {
    open: Open,
    field_names: Gc<FieldNames>,
    /// The writable shape and the read-only one.
    list_shapes: [Shape; 2],
    table_shapes: [Shape; 2],
}

struct Serializer<'a> {
    cx: &'a mut Context,
    session: &'a Session,
    is_read_only: bool,
}

/// A list or mapping that is being filled.
struct Compound<'a, T> {
    serializer: Serializer<'a>,
    target: Gc<T>,
    depth: usize,
    /// The name of the enum variant that these are the contents of.
    variant: Option<&'static str>,
}

pub(super) fn serialize(cx: &mut Context, data: &impl Serialize, is_read_only: bool) -> dlr_core::Result<Value> {
    let session = Session {
        open: Open::new(cx),
        field_names: FieldNames::of(cx),
        list_shapes: [false, true].map(|is_read_only| list_shape(cx, is_read_only)),
        table_shapes: [false, true].map(|is_read_only| table_shape(cx, is_read_only)),
    };
    data.serialize(Serializer { cx, session: &session, is_read_only }).map_err(|failure| failure.0)
}

impl<'a> Serializer<'a> {
    #[inline]
    fn nested<T: Serialize + ?Sized>(&mut self, value: &T, is_key: bool) -> Result {
        self.cx.poll()?;
        value.serialize(Serializer { cx: self.cx, session: self.session, is_read_only: self.is_read_only || is_key })
    }

    #[inline]
    fn compound<T: Trace>(self, target: Gc<T>, variant: Option<&'static str>) -> Result<Compound<'a, T>> {
        Ok(Compound { depth: self.session.open.keep(self.cx, target.into()), serializer: self, target, variant })
    }

    #[inline]
    fn list(self, capacity: usize, variant: Option<&'static str>) -> Result<Compound<'a, List>> {
        self.cx.reserve(capacity.saturating_mul(size_of::<Value>()))?;
        let list = List::with_capacity(self.cx, self.session.list_shapes[usize::from(self.is_read_only)], capacity);
        self.compound(list, variant)
    }

    #[inline]
    fn table(self, capacity: usize, variant: Option<&'static str>) -> Result<Compound<'a, Table>> {
        let table = Table::with_room(self.cx, self.session.table_shapes[usize::from(self.is_read_only)], capacity)?;
        self.compound(table, variant)
    }

    /// `table` has no such field yet.
    #[inline(always)]
    fn add_field(&mut self, table: Gc<Table>, name: &'static str, value: Value) -> Result<()> {
        let (hash, key) = FieldNames::key(self.cx, self.session.field_names, name);
        Ok(table.insert_new(self.cx, hash.into(), key.into(), value)?)
    }

    #[inline]
    fn tagged(mut self, variant: Option<&'static str>, contents: Value) -> Result {
        let Some(variant) = variant else { return Ok(contents) };
        let table = Table::new(self.cx, self.session.table_shapes[usize::from(self.is_read_only)]);
        self.add_field(table, variant, contents).map(|()| table.into())
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty))*) => {$(
        #[inline]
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

impl<T: Trace> Compound<'_, T> {
    #[inline]
    fn finish(self) -> Result {
        self.serializer.session.open.close(self.serializer.cx, self.depth);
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
        let key = self.serializer.nested(key, true)?;
        self.serializer.session.open.keep(self.serializer.cx, key);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        let value = self.serializer.nested(value, false)?;
        let Serializer { cx, session, .. } = &mut self.serializer;
        let key = session.open.list.item(cx, self.depth + 1).ok_or_else(|| ser::Error::custom("a value has no key"));
        session.open.close(cx, self.depth + 1);
        key.and_then(|key| Ok(insert_pair(cx, self.target, key, value)?))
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
                let value = self.serializer.nested(value, false)?;
                self.serializer.add_field(self.target, name, value)
            }

            fn end(self) -> Result {
                self.finish()
            }
        }
    )*};
}
structs!(SerializeStruct SerializeStructVariant);
