//! `dict`.
//!
//! A dict is a [`Table`]. One that is a *view*, such as `globals()` or an object's `__dict__`, keeps no entries itself:
//! its first extra field holds the [`Namespace`] or the object whose names it shows.

mod methods;
mod views;

use dlr_core::library::Table;
pub use methods::DICT;
pub(crate) use views::is_set_like;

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

    /// A view of a [`Namespace`], or of an object's attributes.
    pub fn view(cx: &Context, of: Value) -> Self {
        let mut table = Table::default();
        table.extra[0] = of;
        Self(cx.alloc(DICT.shape(cx), table))
    }

    #[inline]
    fn contents(self, cx: &Context) -> Contents {
        match self.0.get(cx).extra[0] {
            Value::NIL => Contents::Own,
            viewed => viewed.downcast(cx).map_or(Contents::Properties(viewed), Contents::Names),
        }
    }

    /// Moves the entries into `viewed`, in place of what that has, and shows them from there.
    pub(crate) fn become_view(self, cx: &mut Context, viewed: Value) -> Result<()> {
        match self.0.get(cx).extra[0] {
            own if own == viewed => return Ok(()),
            Value::NIL => {}
            _ => return Err(unsupported("sharing one __dict__ between objects")),
        }
        let view = Self::view(cx, viewed);
        view.clear(cx);
        self.for_each(cx, |cx, key, value| view.set(cx, key, value))?;
        self.0.clear(cx);
        self.0.get_mut(cx).extra[0] = viewed;
        Ok(())
    }

    /// The entries as a namespace, for use as globals. The dict becomes a view of it.
    pub(crate) fn as_namespace(self, cx: &mut Context) -> Result<Gc<Namespace>> {
        if let Contents::Names(namespace) = self.contents(cx) {
            return Ok(namespace);
        }
        let namespace = Namespace::new(cx);
        self.become_view(cx, namespace.into()).map(|()| namespace)
    }

    pub fn len(self, cx: &Context) -> usize {
        match self.contents(cx) {
            Contents::Own => self.0.len(cx),
            Contents::Names(namespace) => namespace.len(cx),
            Contents::Properties(object) => visible_properties(cx, object).len(),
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
        match self.contents(cx) {
            Contents::Own => self.0.lookup(cx, &KEYS, key),
            _ => Ok(Str::of(cx, key).and_then(|key| self.get_str(cx, key.get(cx)))),
        }
    }

    #[inline]
    pub fn set(self, cx: &mut Context, key: Value, value: Value) -> Result<()> {
        let name = |cx: &Context| {
            Str::of(cx, key)
                .map(|key| key.name(cx))
                .ok_or_else(|| unsupported("a key that is not a str in globals or __dict__"))
        };
        match self.contents(cx) {
            Contents::Own => self.0.insert(cx, &KEYS, key, value).map(drop),
            Contents::Names(namespace) => name(cx).map(|name| namespace.set(cx, &name, value)),
            Contents::Properties(object) => name(cx).map(|name| object.set_property(cx, &name, value)),
        }
    }

    /// Removes `key`, and returns its value.
    pub fn remove(self, cx: &mut Context, key: Value) -> Result<Option<Value>> {
        let name = |cx: &Context| Str::of(cx, key).map(|key| key.name(cx));
        Ok(match self.contents(cx) {
            Contents::Own => self.0.remove(cx, &KEYS, key)?.map(|entry| entry.value),
            Contents::Names(namespace) => name(cx).and_then(|name| namespace.remove(cx, &name)),
            Contents::Properties(object) => name(cx).and_then(|name| object.remove_property(cx, &name)),
        })
    }

    pub fn clear(self, cx: &mut Context) {
        match self.contents(cx) {
            Contents::Own => self.0.clear(cx),
            Contents::Names(namespace) => {
                namespace.names(cx).iter().rev().for_each(|name| _ = namespace.remove(cx, name))
            }
            Contents::Properties(object) => {
                visible_properties(cx, object).iter().rev().for_each(|name| _ = object.remove_property(cx, name))
            }
        }
    }

    /// The first entry at or after `position`, which starts at zero and is moved past it.
    #[inline]
    pub fn next_pair(self, cx: &Context, position: &mut usize) -> Option<(Value, Value)> {
        let name = match self.contents(cx) {
            Contents::Own => {
                let entry = self.0.next_entry(cx, *position)?;
                *position = entry.position + 1;
                return Some((entry.key, entry.value));
            }
            Contents::Names(namespace) => namespace.entry(cx, *position)?.0.clone(),
            Contents::Properties(object) => visible_properties(cx, object).get(*position)?.clone(),
        };
        *position += 1;
        Some((new_str(cx, &name), self.get_str(cx, &name)?))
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
        List::new(cx, Shape::LIST, &pairs.flat_map(<[Value; 2]>::from).collect::<Vec<_>>())
    }

    /// A plain dict with the same entries.
    pub fn copy(self, cx: &mut Context) -> Result<Self> {
        if let Contents::Own = self.contents(cx) {
            return self.0.copy(cx, DICT.shape(cx)).map(Self);
        }
        let copy = Self::new(cx);
        self.for_each(cx, |cx, key, value| copy.set(cx, key, value)).map(|()| copy)
    }

    pub fn add_keywords(self, cx: &mut Context, keywords: Keywords) -> Result<()> {
        (0..keywords.0.len(cx)).step_by(2).try_for_each(|index| {
            let (name, value) = (Str::from_value(cx, keywords.0.items(cx)[index])?, keywords.0.items(cx)[index + 1]);
            self.set(cx, new_str(cx, name.get(cx)), value)
        })
    }

    /// Adds the entries of a mapping, or an iterable of pairs.
    pub fn update(self, cx: &mut Context, source: Value) -> Result<()> {
        if for_each_item(cx, source, |cx, key, value| self.set(cx, key, value))? {
            return Ok(());
        }
        let mut index = 0..;
        ops::for_each(cx, source, |cx, pair| {
            let (pair, index) = (ops::collect(cx, pair)?, index.next().unwrap_or(0));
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
        .filter(|_| source.shape() == DICT.shape(cx))
        .map_or_else(|| crate::interop::as_dict(cx, source), |it| Ok(Some(it)))?
    {
        return dict.for_each(cx, visit).map(|()| true);
    }
    let Some(keys) = ops::try_get_attr(cx, source, "keys")? else { return Ok(false) };
    let keys = ops::call(cx, keys, &[])?;
    ops::for_each(cx, keys, |cx, key| ops::get_item(cx, source, key).and_then(|value| visit(cx, key, value)))
        .map(|()| true)
}
