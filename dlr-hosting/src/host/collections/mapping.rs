//! Mappings from the host. A symbol serves as the text of its name.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

use dlr_core::interface::Type;
use dlr_core::library::{Keys, PlainKeys, Storage, Table};
use dlr_core::protocol::{BinaryOp, Conversion, Message};
use dlr_core::{Context, Error, FaultKind, Gc, LanguageId, List, Result, Shape, Text, Value};

use super::sequence::Cursor;
use super::{Operation, are_equal, collection_type, list_shape, show};
use crate::convert::{is_conversion_error, pairs_of, stand_in_text};
use crate::host::object::{Object, check_writable};
use crate::host::types::{HostType, shape_of};
use crate::host::{Catalog, Shareable};
use crate::messages::contents;
use crate::{FromScript, IntoScript};

const NAME: &str = "mapping";

/// Storage for a mapping.
trait Mapping: 'static {
    fn length(cx: &mut Context, this: Value) -> Result<usize>;
    fn get(cx: &mut Context, this: Value, key: Value) -> Result<Option<Value>>;
    fn set(cx: &mut Context, this: Value, key: Value, value: Value) -> Result<()>;
    fn remove(cx: &mut Context, this: Value, key: Value) -> Result<Option<Value>>;
    fn clear(cx: &mut Context, this: Value) -> Result<()>;
    /// A new list of keys and values in turn.
    fn pairs(cx: &mut Context, this: Value) -> Result<Gc<List>>;
}

/// [`PlainKeys`], and lists by their elements, since Rust's tuples are keys.
struct HostKeys;

impl Keys for HostKeys {
    fn hash(&self, cx: &mut Context, key: Value) -> Result<i64> {
        let Some(list) = key.downcast::<List>(cx) else { return PlainKeys.hash(cx, key) };
        let mut hash = 0i64;
        for index in 0..list.len(cx) {
            cx.poll()?;
            hash = hash.wrapping_mul(31).wrapping_add(self.hash(cx, list.item(cx, index).unwrap_or_default())?);
        }
        Ok(hash)
    }

    fn equal(&self, cx: &mut Context, stored: Value, wanted: Value) -> Result<bool> {
        if stored.is::<List>(cx) { are_equal(cx, stored, wanted) } else { PlainKeys.equal(cx, stored, wanted) }
    }
}

pub(crate) fn table_shape(cx: &mut Context, is_read_only: bool) -> Shape {
    shape_of::<Table>(cx, mapping_type::<Table>, is_read_only)
}

pub(crate) fn new_table(cx: &mut Context, is_read_only: bool) -> Gc<Table> {
    let shape = table_shape(cx, is_read_only);
    Table::new(cx, shape)
}

/// Sets a pair of a table from [`new_table`]. A language's text is copied, since it might be changed later.
pub(crate) fn insert_pair(cx: &mut Context, table: Gc<Table>, key: Value, value: Value) -> Result<()> {
    let key = match stand_in_text(cx, key)? {
        Some(text) if text.shape().owner(cx) != LanguageId::CORE => {
            Text::new(cx, Shape::TEXT, text.encoding(cx), text.bytes(cx)).into()
        }
        text => text.map_or(key, Value::from),
    };
    table.insert(cx, &HostKeys, key, value).map(drop)
}

fn table(cx: &Context, this: Value) -> Gc<Table> {
    this.downcast(cx).expect("the rule checked the shape")
}

fn writable_table(cx: &Context, this: Value) -> Result<Gc<Table>> {
    check_writable(cx, this, NAME).map(|()| table(cx, this))
}

impl Mapping for Table {
    fn length(cx: &mut Context, this: Value) -> Result<usize> {
        Ok(table(cx, this).len(cx))
    }

    fn get(cx: &mut Context, this: Value, key: Value) -> Result<Option<Value>> {
        let key = stand_in_text(cx, key)?.map_or(key, Value::from);
        table(cx, this).lookup(cx, &HostKeys, key)
    }

    fn set(cx: &mut Context, this: Value, key: Value, value: Value) -> Result<()> {
        insert_pair(cx, writable_table(cx, this)?, key, value)
    }

    fn remove(cx: &mut Context, this: Value, key: Value) -> Result<Option<Value>> {
        let key = stand_in_text(cx, key)?.map_or(key, Value::from);
        Ok(writable_table(cx, this)?.remove(cx, &HostKeys, key)?.map(|entry| entry.value))
    }

    fn clear(cx: &mut Context, this: Value) -> Result<()> {
        writable_table(cx, this).map(|table| table.clear(cx))
    }

    fn pairs(cx: &mut Context, this: Value) -> Result<Gc<List>> {
        let pairs: Vec<Value> = table(cx, this).entries(cx).flat_map(|entry| [entry.key, entry.value]).collect();
        Ok(List::new(cx, Shape::LIST, &pairs))
    }
}

/// `key` as a `K`, unless it is of another type, and so cannot be in the map.
fn possible_key<K: FromScript>(cx: &mut Context, key: Value) -> Result<Option<K>> {
    match K::from_script(cx, key) {
        Err(error) if is_conversion_error(&error) => Ok(None),
        converted => converted.map(Some),
    }
}

macro_rules! live_maps {
    ($([$($generics:tt)*] $map:ty, $($key_bound:path),*;)*) => {$(
        impl<K, V, $($generics)*> Shareable for $map
        where
            K: IntoScript + FromScript + Clone + Send + Sync + 'static $(+ $key_bound)*,
            V: IntoScript + FromScript + Clone + Send + Sync + 'static,
        {
            fn type_name() -> &'static str {
                NAME
            }

            fn host_type() -> HostType {
                HostType { view_of: Some(Storage::Table), ..mapping_type::<Object<Self>>() }
            }

            fn script_type(catalog: &mut Catalog) -> Type {
                Self::given_type(catalog)
            }
        }

        impl<K, V, $($generics)*> Mapping for Object<$map>
        where
            K: IntoScript + FromScript + Clone + Send + Sync + 'static $(+ $key_bound)*,
            V: IntoScript + FromScript + Clone + Send + Sync + 'static,
        {
            fn length(cx: &mut Context, this: Value) -> Result<usize> {
                Self::read(cx, this, |map| map.len())
            }

            fn get(cx: &mut Context, this: Value, key: Value) -> Result<Option<Value>> {
                let key = possible_key::<K>(cx, key)?;
                let value = Self::read(cx, this, |map| map.get(&key?).cloned())?;
                value.map(|value| value.into_read_only(cx)).transpose()
            }

            fn set(cx: &mut Context, this: Value, key: Value, value: Value) -> Result<()> {
                let (key, value) = (K::from_script(cx, key)?, V::from_script(cx, value)?);
                let length = Self::length(cx, this)?;
                cx.reserve(length.saturating_mul(size_of::<(K, V)>()))?;
                Self::write(cx, this, |map| map.insert(key, value)).map(drop)
            }

            fn remove(cx: &mut Context, this: Value, key: Value) -> Result<Option<Value>> {
                let key = possible_key::<K>(cx, key)?;
                Self::write(cx, this, |map| map.remove(&key?))?.map(|value| value.into_script(cx)).transpose()
            }

            fn clear(cx: &mut Context, this: Value) -> Result<()> {
                Self::write(cx, this, |map| map.clear())
            }

            fn pairs(cx: &mut Context, this: Value) -> Result<Gc<List>> {
                let pairs: Vec<_> = Self::read(cx, this, |map| map.iter().map(|(k, v)| (k.clone(), v.clone())).collect())?;
                let copy = pairs_of(cx, pairs, true)?;
                Table::pairs(cx, copy)
            }
        }
    )*};
}
live_maps! {
    [S: BuildHasher + Send + Sync + 'static] HashMap<K, V, S>, Eq, Hash;
    [] BTreeMap<K, V>, Ord;
}

fn mapping_type<M: Mapping>() -> HostType {
    let operations: [(Message, usize, Operation); _] = [
        (Message::Length, 0, |cx, args| M::length(cx, args[0])?.into_script(cx)),
        (Message::Convert(Conversion::Bool), 0, |cx, args| Ok((M::length(cx, args[0])? != 0).into())),
        (Message::Convert(Conversion::Mapping), 0, |cx, args| Ok(M::pairs(cx, args[0])?.into())),
        (Message::GetIndex, 1, |cx, args| M::get(cx, args[0], args[1])?.ok_or_else(|| missing_key(cx, args[1]))),
        (Message::SetIndex, 2, |cx, args| M::set(cx, args[0], args[1], args[2]).map(|()| args[2])),
        (Message::DeleteIndex, 1, |cx, args| M::remove(cx, args[0], args[1])?.ok_or_else(|| missing_key(cx, args[1]))),
        (Message::Contains, 1, |cx, args| Ok(M::get(cx, args[0], args[1])?.is_some().into())),
        (Message::Iterate, 0, |cx, args| {
            list_of::<M>(cx, args[0], |_, [key, _]| key).map(|keys| Cursor::over_list(cx, keys))
        }),
        (Message::Binary(BinaryOp::Equal), 1, equals::<M>),
        (Message::Inspect, 0, inspect::<M>),
    ];
    let methods: [(_, _, Operation); _] = [
        ("get", (1, 2), |cx, args| Ok(M::get(cx, args[0], args[1])?.unwrap_or(args[2]))),
        ("keys", (0, 0), |cx, args| Ok(list_of::<M>(cx, args[0], |_, [key, _]| key)?.into())),
        ("values", (0, 0), |cx, args| Ok(list_of::<M>(cx, args[0], |_, [_, value]| value)?.into())),
        ("items", (0, 0), |cx, args| {
            let shape = list_shape(cx, true);
            Ok(list_of::<M>(cx, args[0], |cx, pair| List::new(cx, shape, &pair).into())?.into())
        }),
        ("clear", (0, 0), |cx, args| M::clear(cx, args[0]).map(|()| Value::NIL)),
    ];
    collection_type(NAME, operations, methods)
}

/// A new list of something from each pair.
fn list_of<M: Mapping>(
    cx: &mut Context,
    this: Value,
    part: impl Fn(&Context, [Value; 2]) -> Value,
) -> Result<Gc<List>> {
    let (shape, pairs) = (list_shape(cx, false), M::pairs(cx, this)?);
    let pairs = pairs.items(cx).as_chunks().0;
    Ok(List::from_fn(cx, shape, pairs.len(), |index| part(cx, pairs[index])))
}

fn missing_key(cx: &mut Context, key: Value) -> Error {
    let mut message = String::from("key not found: ");
    show(cx, &mut message, key).err().unwrap_or_else(|| FaultKind::Key.error(message))
}

fn equals<M: Mapping>(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let Some(theirs) = contents(cx, args[1], Conversion::Mapping)? else { return Ok(Value::FALSE) };
    let mut index = 0;
    while let Some(&[key, value]) = theirs.items(cx).as_chunks().0.get(index) {
        match M::get(cx, args[0], key)? {
            Some(ours) if are_equal(cx, ours, value)? => index += 1,
            _ => return Ok(Value::FALSE),
        }
    }
    Ok((M::length(cx, args[0])? == index).into())
}

fn inspect<M: Mapping>(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let (pairs, mut shown) = (M::pairs(cx, args[0])?, String::from("{"));
    for index in 0..pairs.len(cx) {
        shown += if index == 0 { "" } else { [", ", ": "][index % 2] };
        show(cx, &mut shown, pairs.items(cx)[index])?;
    }
    (shown + "}").into_script(cx)
}
