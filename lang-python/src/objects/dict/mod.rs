//! `dict`.
//!
//! A dict is a [`Table`]. One that is a *view*, such as `globals()` or an object's `__dict__`, keeps no entries itself:
//! its first extra field holds the [`Namespace`] or the object whose names it shows. Only keys that are not strings go
//! in its own table.

mod methods;
mod names;
mod reversed;
mod views;
mod walk;

use dlr_core::library::Table;
pub use methods::DICT;
pub(crate) use names::SHARED;
pub(crate) use views::is_set_like;
pub use views::{Part, VIEWS, View, show_entries};
pub(crate) use walk::inline_next;

use super::descriptor::visible_properties;
use crate::ops::PythonKeys;
use crate::prelude::*;

const KEYS: PythonKeys = PythonKeys("dict key");

/// A dict, or an instance of a subclass.
#[derive(Clone, Copy, Trace)]
pub struct Dict(pub Gc<Table>);
super::value_wrapper!(Dict, "dict");

enum Contents {
    Own,
    Names(Gc<Namespace>),
    Properties(Value),
}

impl Dict {
    pub fn new(cx: &Context) -> Self {
        Self(Table::new(cx, DICT.shape(cx)))
    }

    #[inline]
    pub fn of(cx: &Context, value: Value) -> Option<Self> {
        value.downcast(cx).filter(|_| value.shape() == DICT.shape(cx) || DICT.has_instance(cx, value)).map(Self)
    }

    /// Only if it is not of a subclass.
    #[inline]
    pub fn exact(cx: &Context, value: Value) -> Option<Self> {
        value.downcast(cx).filter(|_| value.shape() == DICT.shape(cx)).map(Self)
    }

    #[inline]
    fn contents(self, cx: &Context) -> Contents {
        match self.0.get(cx).extra[0] {
            Value::NIL => Contents::Own,
            viewed => viewed.downcast(cx).map_or(Contents::Properties(viewed), Contents::Names),
        }
    }

    /// Whether it shows the names of something else.
    #[inline(always)]
    pub fn is_view(self, cx: &Context) -> bool {
        !self.0.get(cx).extra[0].is_nil()
    }

    /// The number of names in what it shows, and how many of those it hides.
    fn name_counts(self, cx: &Context) -> (usize, usize) {
        match self.contents(cx) {
            Contents::Own => (0, 0),
            Contents::Names(namespace) => (namespace.len(cx), 0),
            Contents::Properties(object) => object.shape().property_counts(cx),
        }
    }

    #[inline]
    pub fn len(self, cx: &Context) -> usize {
        let (names, hidden) = if self.is_view(cx) { self.name_counts(cx) } else { (0, 0) };
        self.0.len(cx) + names - hidden
    }

    /// What holds `key`, and its name unless that is the table.
    #[inline]
    fn place_of(self, cx: &Context, key: Value) -> (Contents, Name) {
        match self.contents(cx) {
            contents @ (Contents::Names(_) | Contents::Properties(_)) if let Some(key) = Str::of(cx, key) => {
                (contents, key.name(cx))
            }
            _ => (Contents::Own, Name::default()),
        }
    }

    pub fn is_empty(self, cx: &Context) -> bool {
        self.len(cx) == 0
    }

    /// The value of a key that is a string.
    pub fn get_str(self, cx: &Context, key: &str) -> Option<Value> {
        match self.contents(cx) {
            Contents::Own => self.0.find_text(cx, key.as_bytes()).map(|entry| entry.value),
            Contents::Names(namespace) => namespace.value_of(cx, key).map(|value| adopted(cx, value)),
            Contents::Properties(object) => object.property(cx, key),
        }
    }

    #[inline]
    pub fn get(self, cx: &mut Context, key: Value) -> Result<Option<Value>> {
        if self.is_view(cx)
            && let Some(key) = Str::of(cx, key)
        {
            return Ok(self.get_str(cx, &key.0.to_string_lossy(cx)));
        }
        self.0.lookup(cx, &KEYS, key)
    }

    #[inline]
    pub fn set(self, cx: &mut Context, key: Value, value: Value) -> Result<()> {
        if self.is_view(cx) { self.set_in_view(cx, key, value) } else { self.0.insert(cx, &KEYS, key, value).map(drop) }
    }

    #[inline(never)]
    fn set_in_view(self, cx: &mut Context, key: Value, value: Value) -> Result<()> {
        match self.place_of(cx, key) {
            (Contents::Own, _) => _ = self.0.insert(cx, &KEYS, key, value)?,
            (Contents::Names(namespace), name) => namespace.set(cx, &name, value),
            (Contents::Properties(object), name) => object.set_property(cx, &name, value),
        }
        Ok(())
    }

    /// Removes `key`, and returns its value.
    pub fn remove(self, cx: &mut Context, key: Value) -> Result<Option<Value>> {
        Ok(match self.place_of(cx, key) {
            (Contents::Own, _) => self.0.remove(cx, &KEYS, key)?.map(|entry| entry.value),
            (Contents::Names(namespace), name) => namespace.remove(cx, &name),
            (Contents::Properties(object), name) => object.remove_property(cx, &name),
        })
    }

    pub fn clear(self, cx: &mut Context) {
        self.0.clear(cx);
        match self.contents(cx) {
            Contents::Own => {}
            Contents::Names(namespace) => {
                namespace.names(cx).iter().rev().for_each(|name| _ = namespace.remove(cx, name))
            }
            Contents::Properties(object) => {
                let names: Vec<_> = visible_properties(cx, object).collect();
                names.iter().rev().for_each(|name| _ = object.remove_property(cx, name))
            }
        }
    }

    /// The first entry at or after `position`, which starts at zero and is moved past it.
    #[inline]
    pub fn next_pair(self, cx: &Context, position: &mut usize) -> Option<(Value, Value)> {
        let names = if self.is_view(cx) { self.name_counts(cx).0 } else { 0 };
        while *position < names {
            *position += 1;
            if let Some(pair) = self.named_pair(cx, *position - 1) {
                return Some(pair);
            }
        }
        let entry = self.0.next_entry(cx, *position - names)?;
        *position = names + entry.position + 1;
        Some((entry.key, entry.value))
    }

    fn named_pair(self, cx: &Context, position: usize) -> Option<(Value, Value)> {
        let name = match self.contents(cx) {
            Contents::Own => None,
            Contents::Names(namespace) => namespace.entry(cx, position).map(|(name, _)| name.clone()),
            Contents::Properties(object) => {
                object.shape().property_name(cx, position).filter(|name| !name.starts_with(Shape::HIDDEN))
            }
        }?;
        Some((super::str::interned_or_new(cx, &name), self.get_str(cx, &name)?))
    }

    /// Calls `visit` with each key and value. It may change the dict.
    pub fn for_each(
        self,
        cx: &mut Context,
        mut visit: impl FnMut(&mut Context, Value, Value) -> Result<()>,
    ) -> Result<()> {
        let mut position = 0;
        while let Some((key, value)) = self.next_pair(cx, &mut position) {
            cx.poll()?;
            visit(cx, key, value)?;
        }
        Ok(())
    }

    /// The keys and values, alternating.
    pub fn flattened(self, cx: &Context) -> Gc<List> {
        let mut position = 0;
        let pairs = std::iter::from_fn(|| self.next_pair(cx, &mut position));
        List::new(cx, Shape::LIST, &pairs.flat_map(<[Value; 2]>::from).collect::<smallvec::SmallVec<[_; 16]>>())
    }

    /// A plain dict with the same entries.
    pub fn copy(self, cx: &mut Context) -> Result<Self> {
        if matches!(self.contents(cx), Contents::Own) && iterates_plainly(cx, self) {
            return self.0.copy(cx, DICT.shape(cx)).map(Self);
        }
        let copy = Self::new(cx);
        copy.update(cx, self.into()).map(|()| copy)
    }

    pub fn add_keywords(self, cx: &mut Context, keywords: Keywords) -> Result<()> {
        (0..keywords.0.len(cx)).step_by(2).try_for_each(|index| {
            let (name, value) = (Str::from_value(cx, keywords.0.items(cx)[index])?, keywords.0.items(cx)[index + 1]);
            self.set(cx, Str::from_bytes(cx, name.bytes(cx)).into(), value)
        })
    }

    /// Adds the entries of `source`. Returns false if that is not a mapping.
    pub fn merge(self, cx: &mut Context, source: Value) -> Result<bool> {
        match Self::exact(cx, source).filter(|source| !source.is_view(cx) && !self.is_view(cx)) {
            Some(source) if self.0.is_empty(cx) => self.0.assign(cx, source.0).map(|()| true),
            Some(source) => self
                .0
                .make_room(cx, source.len(cx).saturating_sub(self.len(cx)))
                .and_then(|()| self.add_all(cx, source)),
            None => for_each_item(cx, source, |cx, key, value| self.set(cx, key, value)),
        }
    }

    /// Neither is a view, so the keys need not be hashed again.
    fn add_all(self, cx: &mut Context, source: Self) -> Result<bool> {
        let (length, mut position) = (source.len(cx), 0);
        while let Some(entry) = source.0.next_entry(cx, position) {
            cx.poll()?;
            match self.0.find_hashed(cx, &KEYS, entry.hash, entry.key)? {
                Some(own) => self.0.set_value_at(cx, own.position, entry.value),
                None => self.0.insert_new(cx, entry.hash, entry.key, entry.value)?,
            }
            if source.len(cx) != length {
                return Err(runtime_error("dict mutated during update"));
            }
            position = entry.position + 1;
        }
        Ok(true)
    }

    /// Adds the entries of a mapping, or an iterable of pairs.
    pub fn update(self, cx: &mut Context, source: Value) -> Result<()> {
        if self.merge(cx, source)? {
            return Ok(());
        }
        let mut index = 0..;
        ops::for_each(cx, source, |cx, pair| {
            let index = index.next().unwrap_or(0);
            let items = if let Some(tuple) = super::Tuple::exact(cx, pair) {
                Ok(tuple.0)
            } else if ops::is_iterable(cx, pair) {
                ops::collect(cx, pair)
            } else {
                Err(type_error("object is not iterable"))
            };
            let pair = items.or_else(|error| {
                let exception = ops::caught(cx, error)?;
                let note = format!("Cannot convert dictionary update sequence element #{index} to a sequence");
                let is_noted = errors::TYPE_ERROR.has_instance(cx, exception);
                Err(if is_noted { ops::with_note(cx, Error::Raise(exception), &note) } else { Error::Raise(exception) })
            })?;
            match *pair.items(cx) {
                [key, value] => self.set(cx, key, value),
                ref items => Err(value_error(format!(
                    "dictionary update sequence element #{index} has length {}; 2 is required",
                    items.len()
                ))),
            }
        })
    }
}

fn iterates_plainly(cx: &mut Context, dict: Dict) -> bool {
    dict.0.shape() == DICT.shape(cx)
        || class_of(cx, dict.into()).find(cx, "__iter__") == DICT.class(cx).find(cx, "__iter__")
}

/// The host and other languages put their own texts among the scope's variables.
fn adopted(cx: &Context, value: Value) -> Value {
    cx.adopt(crate::state::state(cx).id, value).unwrap_or(value)
}

/// Calls `visit` with each key and value of `source`. Returns false if that is not a mapping.
pub fn for_each_item(
    cx: &mut Context,
    source: Value,
    mut visit: impl FnMut(&mut Context, Value, Value) -> Result<()>,
) -> Result<bool> {
    if let Some(dict) = Dict::of(cx, source)
        .filter(|&dict| iterates_plainly(cx, dict))
        .map_or_else(|| crate::interop::as_dict(cx, source), |it| Ok(Some(it)))?
    {
        let length = dict.len(cx);
        dict.for_each(cx, |cx, key, value| {
            visit(cx, key, value)?;
            if !dict.is_view(cx) && dict.len(cx) != length {
                Err(runtime_error("dict mutated during update"))
            } else {
                Ok(())
            }
        })?;
        return Ok(true);
    }
    let Some(keys) = ops::try_get_attr(cx, source, "keys")? else { return Ok(false) };
    let keys = ops::call(cx, keys, &[]).and_then(|keys| ops::collect(cx, keys))?.into();
    ops::for_each(cx, keys, |cx, key| ops::get_item(cx, source, key).and_then(|value| visit(cx, key, value)))
        .map(|()| true)
}
