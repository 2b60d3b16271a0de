//! Lists from the host.

use dlr_core::interface::Type;
use dlr_core::library::{Storage, index};
use dlr_core::protocol::{BinaryOp, Conversion, Message};
use dlr_core::{Context, Error, FaultKind, Gc, List, Result, Shape, Trace, Value};

use super::{Operation, are_equal, collection_type, show};
use crate::convert::{sequence_of, snapshot};
use crate::host::object::{Object, check_writable};
use crate::host::types::{HostType, shape_of};
use crate::host::{Catalog, Shareable};
use crate::messages::{contents, type_name};
use crate::{FromScript, IntoScript};

const NAME: &str = "list";

/// Storage for a list. A negative index counts from the end, and one that is out of range gives `None` or false.
trait Sequence: 'static {
    fn length(cx: &mut Context, this: Value) -> Result<usize>;
    fn get(cx: &mut Context, this: Value, index: i64) -> Result<Option<Value>>;
    fn set(cx: &mut Context, this: Value, index: i64, value: Value) -> Result<bool>;
    /// Replaces the elements from `start` on with `values`, or changes nothing if one of them does not convert.
    fn replace_tail(cx: &mut Context, this: Value, start: usize, values: Gc<List>) -> Result<()>;
    fn remove(cx: &mut Context, this: Value, index: i64) -> Result<Option<Value>>;
    /// A new list of [`Shape::LIST`].
    fn elements(cx: &mut Context, this: Value) -> Result<Gc<List>>;
}

pub(crate) fn list_shape(cx: &mut Context, is_read_only: bool) -> Shape {
    shape_of::<List>(cx, sequence_type::<List>, is_read_only)
}

fn list(cx: &Context, this: Value) -> Gc<List> {
    this.downcast(cx).expect("the rule checked the shape")
}

fn writable_list(cx: &Context, this: Value) -> Result<Gc<List>> {
    check_writable(cx, this, NAME).map(|()| list(cx, this))
}

impl Sequence for List {
    fn length(cx: &mut Context, this: Value) -> Result<usize> {
        Ok(list(cx, this).len(cx))
    }

    fn get(cx: &mut Context, this: Value, index: i64) -> Result<Option<Value>> {
        let items = list(cx, this).items(cx);
        Ok(index::element(index, items.len()).map(|position| items[position]))
    }

    fn set(cx: &mut Context, this: Value, index: i64, value: Value) -> Result<bool> {
        let items = writable_list(cx, this)?.items_mut(cx);
        Ok(index::element(index, items.len()).map(|position| items[position] = value).is_some())
    }

    fn replace_tail(cx: &mut Context, this: Value, start: usize, values: Gc<List>) -> Result<()> {
        let (list, values) = (writable_list(cx, this)?, values.items(cx).to_vec());
        list.splice(cx, start.min(list.len(cx))..list.len(cx), &values);
        Ok(())
    }

    fn remove(cx: &mut Context, this: Value, index: i64) -> Result<Option<Value>> {
        let (list, removed) = (writable_list(cx, this)?, Self::get(cx, this, index)?);
        index::element(index, list.len(cx))
            .into_iter()
            .for_each(|position| list.splice(cx, position..position + 1, &[]));
        Ok(removed)
    }

    fn elements(cx: &mut Context, this: Value) -> Result<Gc<List>> {
        Ok(Self::new(cx, Shape::LIST, list(cx, this).items(cx)))
    }
}

impl<T: IntoScript + FromScript + Clone + Send + Sync + 'static> Shareable for Vec<T> {
    fn type_name() -> &'static str {
        NAME
    }

    fn host_type() -> HostType {
        HostType { view_of: Some(Storage::List), ..sequence_type::<Object<Self>>() }
    }

    fn script_type(catalog: &mut Catalog) -> Type {
        Self::given_type(catalog)
    }
}

impl<T: IntoScript + FromScript + Clone + Send + Sync + 'static> Sequence for Object<Vec<T>> {
    fn length(cx: &mut Context, this: Value) -> Result<usize> {
        Self::read(cx, this, Vec::len)
    }

    fn get(cx: &mut Context, this: Value, index: i64) -> Result<Option<Value>> {
        let element =
            Self::read(cx, this, |items| index::element(index, items.len()).map(|position| items[position].clone()))?;
        element.map(|element| element.into_read_only(cx)).transpose()
    }

    fn set(cx: &mut Context, this: Value, index: i64, value: Value) -> Result<bool> {
        let value = T::from_script(cx, value)?;
        Self::write(cx, this, |items| {
            index::element(index, items.len()).map(|position| items[position] = value).is_some()
        })
    }

    fn replace_tail(cx: &mut Context, this: Value, start: usize, values: Gc<List>) -> Result<()> {
        let values = Vec::<T>::from_script(cx, values.into())?;
        let length = Self::length(cx, this)?.min(start) + values.len();
        // The `Vec` is outside the heap, so this is what keeps a script from growing it past the memory limit.
        cx.reserve(length.saturating_mul(size_of::<T>()))?;
        Self::write(cx, this, |items| drop(items.splice(start.min(items.len()).., values)))
    }

    fn remove(cx: &mut Context, this: Value, index: i64) -> Result<Option<Value>> {
        let removed =
            Self::write(cx, this, |items| index::element(index, items.len()).map(|position| items.remove(position)))?;
        removed.map(|element| element.into_script(cx)).transpose()
    }

    fn elements(cx: &mut Context, this: Value) -> Result<Gc<List>> {
        let items = Self::read(cx, this, Vec::clone)?;
        let copy = sequence_of(cx, items, true)?;
        List::elements(cx, copy)
    }
}

fn sequence_type<S: Sequence>() -> HostType {
    let operations: [(Message, usize, Operation); _] = [
        (Message::Length, 0, |cx, args| S::length(cx, args[0])?.into_script(cx)),
        (Message::Convert(Conversion::Bool), 0, |cx, args| Ok((S::length(cx, args[0])? != 0).into())),
        (Message::Convert(Conversion::Sequence), 0, |cx, args| Ok(S::elements(cx, args[0])?.into())),
        (Message::GetIndex, 1, |cx, args| at(cx, args[1], |cx, index| S::get(cx, args[0], index))),
        (Message::SetIndex, 2, |cx, args| {
            at(cx, args[1], |cx, index| Ok(S::set(cx, args[0], index, args[2])?.then_some(args[2])))
        }),
        (Message::DeleteIndex, 1, |cx, args| at(cx, args[1], |cx, index| S::remove(cx, args[0], index))),
        (Message::Iterate, 0, |cx, args| Ok(Cursor::start(cx, args[0], S::get))),
        (Message::Contains, 1, contains::<S>),
        (Message::Binary(BinaryOp::Equal), 1, equals::<S>),
        (Message::Inspect, 0, inspect::<S>),
    ];
    let methods: [(_, _, Operation); _] = [
        (Storage::REPLACE_TAIL, (2, 2), |cx, args| {
            let (start, values) = (usize::from_script(cx, args[1])?, snapshot(cx, args[2], Conversion::Sequence)?);
            S::replace_tail(cx, args[0], start, values).map(|()| Value::NIL)
        }),
        ("append", (1, 1), |cx, args| {
            S::replace_tail(cx, args[0], usize::MAX, List::new(cx, Shape::LIST, &args[1..])).map(|()| Value::NIL)
        }),
        ("clear", (0, 0), |cx, args| {
            S::replace_tail(cx, args[0], 0, List::new(cx, Shape::LIST, &[])).map(|()| Value::NIL)
        }),
        ("pop", (0, 0), |cx, args| at(cx, Value::int(-1), |cx, index| S::remove(cx, args[0], index))),
    ];
    collection_type(NAME, operations, methods)
}

fn at(cx: &mut Context, index: Value, work: impl FnOnce(&mut Context, i64) -> Result<Option<Value>>) -> Result<Value> {
    let out_of_range = || -> Error { FaultKind::Index.error("list index out of range") };
    match index.as_int() {
        Some(index) => work(cx, index)?.ok_or_else(out_of_range),
        None if index.is_integer(cx) => Err(out_of_range()),
        None => {
            Err(FaultKind::Type.error(format!("the index of a host list is an integer, not {}", type_name(cx, index))))
        }
    }
}

fn contains<S: Sequence>(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let mut index = 0;
    while let Some(element) = S::get(cx, args[0], index)? {
        if are_equal(cx, element, args[1])? {
            return Ok(Value::TRUE);
        }
        index += 1;
    }
    Ok(Value::FALSE)
}

fn equals<S: Sequence>(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let is_ordered = args[1].storage(cx) == Some(Storage::List);
    let theirs = if is_ordered { contents(cx, args[1], Conversion::Sequence)? } else { None };
    let Some(theirs) = theirs else { return Ok(Value::FALSE) };
    let ours = S::elements(cx, args[0])?;
    for index in 0..ours.len(cx) {
        match (ours.items(cx)[index], theirs.item(cx, index)) {
            (a, Some(b)) if are_equal(cx, a, b)? => {}
            _ => return Ok(Value::FALSE),
        }
    }
    Ok((ours.len(cx) == theirs.len(cx)).into())
}

fn inspect<S: Sequence>(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let (elements, mut shown) = (S::elements(cx, args[0])?, String::from("["));
    for index in 0..elements.len(cx) {
        shown += if index == 0 { "" } else { ", " };
        show(cx, &mut shown, elements.items(cx)[index])?;
    }
    (shown + "]").into_script(cx)
}

type Get = fn(&mut Context, Value, i64) -> Result<Option<Value>>;

/// An iteration over a sequence, which sees changes to it.
#[derive(Clone, Copy, Trace)]
pub(super) struct Cursor {
    sequence: Value,
    index: i64,
    #[trace(skip)]
    get: Get,
}

impl Cursor {
    pub fn over_list(cx: &mut Context, list: Gc<List>) -> Value {
        Self::start(cx, list.into(), <List as Sequence>::get)
    }

    fn start(cx: &mut Context, sequence: Value, get: Get) -> Value {
        let describe = || {
            let itself: Operation = |_, args| Ok(args[0]);
            collection_type("iterator", [(Message::Iterate, 0, itself), (Message::Next, 0, Self::next)], [])
        };
        let shape = shape_of::<Self>(cx, describe, false);
        cx.alloc(shape, Self { sequence, index: 0, get }).into()
    }

    fn next(cx: &mut Context, args: &[Value]) -> Result<Value> {
        let cursor = args[0].downcast::<Self>(cx).expect("the rule checked the shape");
        let Self { sequence, index, get } = *cursor.get(cx);
        let element = get(cx, sequence, index)?;
        cursor.get_mut(cx).index = if element.is_some() { index + 1 } else { i64::MAX };
        Ok(element.unwrap_or(Value::MISSING))
    }
}
