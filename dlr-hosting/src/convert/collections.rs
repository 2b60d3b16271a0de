//! Sequences, tuples, sets and maps, by value.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};

use dlr_core::interface::Type;
use dlr_core::protocol::{Conversion, Message};
use dlr_core::{Context, FaultKind, Gc, List, Result, Shape, Value};

use super::{FromScript, IntoScript, Tally, convert, in_context_of, mismatch, refuse, script_type};
use crate::arguments::for_each_tuple;
use crate::host::{insert_pair, list_shape, new_table};
use crate::messages::{ask_any_for_text, contents};

/// A list of `elements`.
pub(crate) fn sequence_of(
    cx: &mut Context,
    elements: impl IntoIterator<Item: IntoScript, IntoIter: ExactSizeIterator>,
    is_read_only: bool,
) -> Result<Value> {
    let (elements, shape) = (elements.into_iter(), list_shape(cx, is_read_only));
    cx.reserve(elements.len().saturating_mul(size_of::<Value>()))?;
    let list = List::with_capacity(cx, shape, elements.len());
    for element in elements {
        let value = convert(cx, element, is_read_only)?;
        list.push(cx, value);
        cx.poll()?;
    }
    Ok(list.into())
}

/// A mapping of `pairs`.
pub(crate) fn pairs_of(
    cx: &mut Context,
    pairs: impl IntoIterator<Item = (impl IntoScript, impl IntoScript)>,
    is_read_only: bool,
) -> Result<Value> {
    let table = new_table(cx, is_read_only);
    for (key, value) in pairs {
        let (key, value) = (key.into_read_only(cx)?, convert(cx, value, is_read_only)?);
        insert_pair(cx, table, key, value)?;
        cx.poll()?;
    }
    Ok(table.into())
}

/// A private copy of the contents of `value`, since converting them may run script code that changes it.
pub(crate) fn snapshot(cx: &mut Context, value: Value, kind: Conversion) -> Result<Gc<List>> {
    let is_sequence = kind == Conversion::Sequence;
    // A mapping is also a collection of its keys, but taking it as one would lose its values.
    let is_wrong_kind = is_sequence && !value.is::<List>(cx) && contents(cx, value, Conversion::Mapping)?.is_some();
    let list = match value.downcast::<List>(cx) {
        Some(list) if list.shape() == Shape::LIST && is_sequence => Some(list),
        _ if is_wrong_kind => None,
        _ => contents(cx, value, kind)?,
    };
    let list = list.ok_or_else(|| mismatch(cx, if is_sequence { "a sequence" } else { "a mapping" }, value))?;
    Ok(List::new(cx, Shape::LIST, list.items(cx)))
}

fn element<T: FromScript>(cx: &mut Context, list: Gc<List>, index: usize) -> Result<T> {
    cx.poll()?;
    T::from_script(cx, list.items(cx)[index]).map_err(|error| in_context_of(error, format_args!("element {index}")))
}

fn collect_elements<T: FromScript, C: FromIterator<T>>(cx: &mut Context, value: Value) -> Result<C> {
    let list = snapshot(cx, value, Conversion::Sequence)?;
    let tally = Tally::start(cx);
    (0..list.len(cx)).map(|index| tally.add(cx, size_of::<T>()).and_then(|()| element(cx, list, index))).collect()
}

fn collect_pairs<K: FromScript, V: FromScript>(
    cx: &mut Context,
    value: Value,
    mut insert: impl FnMut(K, V) -> Option<V>,
) -> Result<()> {
    let list = snapshot(cx, value, Conversion::Mapping)?;
    let tally = Tally::start(cx);
    for index in 0..list.len(cx) / 2 {
        cx.poll()?;
        tally.add(cx, size_of::<(K, V)>())?;
        let [key, value] = list.items(cx).as_chunks().0[index];
        let pair = K::from_script(cx, key).and_then(|key| Ok((key, V::from_script(cx, value)?)));
        let error = match pair.map(|(key, value)| insert(key, value)) {
            Ok(None) => continue,
            Ok(Some(_)) => refuse(FaultKind::Value, "it converts to the same key as another"),
            Err(error) => error,
        };
        let shown = ask_any_for_text(cx, Message::Inspect, key)?.unwrap_or_else(|| index.to_string());
        return Err(in_context_of(error, format_args!("key {shown}")));
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Kind {
    Sequence,
    Tuple,
    Mapping,
}

impl Kind {
    fn conversion(self) -> Conversion {
        if matches!(self, Self::Mapping) { Conversion::Mapping } else { Conversion::Sequence }
    }

    fn of(self, parts: Vec<Type>) -> Type {
        match self {
            Self::Sequence => Type::List(parts[0].clone().into()),
            Self::Tuple => Type::Tuple(parts),
            Self::Mapping => Type::Mapping(parts[0].clone().into(), parts[1].clone().into()),
        }
    }
}

fn exactly(cx: &mut Context, value: Value, length: usize) -> Result<Gc<List>> {
    let list = snapshot(cx, value, Conversion::Sequence)?;
    match list.len(cx) {
        found if found == length => Ok(list),
        found => Err(refuse(FaultKind::Value, format!("expected {length} elements, got {found}"))),
    }
}

macro_rules! into_script {
    ($([$($generics:tt)*] $type:ty as $kind:ident($($part:ident),*) => $build:ident($this:ident => $items:expr);)*) => {$(
        impl<$($generics)*> IntoScript for $type {
            script_type!(given_type, |catalog| Kind::$kind.of(vec![$($part::given_type(catalog)),*]));

            fn into_script(self, cx: &mut Context) -> Result<Value> {
                let $this = self;
                $build(cx, $items, false)
            }

            fn into_read_only(self, cx: &mut Context) -> Result<Value> {
                let $this = self;
                $build(cx, $items, true)
            }
        }
    )*};
}
into_script! {
    [T: IntoScript] Vec<T> as Sequence(T) => sequence_of(this => this);
    [T: IntoScript] VecDeque<T> as Sequence(T) => sequence_of(this => this);
    [T: IntoScript] BTreeSet<T> as Sequence(T) => sequence_of(this => this);
    [T: IntoScript, S] HashSet<T, S> as Sequence(T) => sequence_of(this => this);
    [T: IntoScript, const N: usize] [T; N] as Sequence(T) => sequence_of(this => this);
    [T: IntoScript + Clone] &[T] as Sequence(T) => sequence_of(this => this.iter().cloned());
    [K: IntoScript, V: IntoScript] BTreeMap<K, V> as Mapping(K, V) => pairs_of(this => this);
    [K: IntoScript, V: IntoScript, S] HashMap<K, V, S> as Mapping(K, V) => pairs_of(this => this);
}

macro_rules! from_script {
    ($([$($generics:tt)*] $type:ty as $kind:ident($($part:ident),*), |$cx:ident, $value:ident| $convert:expr;)*) => {$(
        impl<$($generics)*> FromScript for $type {
            script_type!(taken_type, |catalog| Kind::$kind.of(vec![$($part::taken_type(catalog)),*]));

            fn from_script($cx: &mut Context, $value: Value) -> Result<Self> {
                $convert
            }

            fn accepts(cx: &mut Context, value: Value) -> bool {
                snapshot(cx, value, Kind::$kind.conversion()).is_ok()
            }
        }
    )*};
}
from_script! {
    [T: FromScript] Vec<T> as Sequence(T), |cx, value| collect_elements(cx, value);
    [T: FromScript] VecDeque<T> as Sequence(T), |cx, value| collect_elements(cx, value);
    [T: FromScript + Ord] BTreeSet<T> as Sequence(T), |cx, value| collect_elements(cx, value);
    [T: FromScript + Eq + Hash, S: BuildHasher + Default] HashSet<T, S> as Sequence(T), |cx, value| collect_elements(cx, value);
    [T: FromScript, const N: usize] [T; N] as Sequence(T), |cx, value| {
        let list = exactly(cx, value, N)?;
        Ok(Vec::from_script(cx, list.into())?.try_into().unwrap_or_else(|_| unreachable!("the length was checked")))
    };
    [K: FromScript + Ord, V: FromScript] BTreeMap<K, V> as Mapping(K, V), |cx, value| {
        let mut map = Self::new();
        collect_pairs(cx, value, |key, value| map.insert(key, value)).map(|()| map)
    };
    [K: FromScript + Eq + Hash, V: FromScript, S: BuildHasher + Default] HashMap<K, V, S> as Mapping(K, V), |cx, value| {
        let mut map = Self::default();
        collect_pairs(cx, value, |key, value| map.insert(key, value)).map(|()| map)
    };
}

macro_rules! tuples {
    ($(($type:ident $_marker:ident $value:ident))*) => {
        impl<$($type: IntoScript),*> IntoScript for ($($type,)*) {
            script_type!(given_type, |catalog| Type::Tuple(vec![$($type::given_type(catalog)),*]));

            fn into_script(self, cx: &mut Context) -> Result<Value> {
                let ($($value,)*) = self;
                let (shape, values) = (list_shape(cx, true), [$($value.into_script(cx)?),*]);
                Ok(List::new(cx, shape, &values).into())
            }

            fn into_read_only(self, cx: &mut Context) -> Result<Value> {
                let ($($value,)*) = self;
                ($(super::Snapshot($value),)*).into_script(cx)
            }
        }

        from_script! {
            [$($type: FromScript),*] ($($type,)*) as Tuple($($type),*), |cx, value| {
                let list = exactly(cx, value, [$(stringify!($value)),*].len())?;
                let mut indices = 0..;
                Ok(($(element::<$type>(cx, list, indices.next().unwrap_or_default())?,)*))
            };
        }
    };
}
for_each_tuple!(tuples);
