//! `collections.OrderedDict`. A dict keeps its order already, so this adds no storage of its own.

use dlr_core::library::{Entry, Table};
use lang_python::objects::dict::{DICT, Part, VIEWS, View, for_each_item, show_entries};
use lang_python::objects::{iterator, object};
use lang_python::ops::PythonKeys;
use lang_python::prelude::*;

pub static ORDERED_DICT: TypeDef =
    TypeDef::derived("OrderedDict", &DICT, &[methods::NATIVES, comparisons::NATIVES, object::attributes::NATIVES])
        .module("collections")
        .with_dict()
        .unhashable();
static ORDERED_VIEWS: [TypeDef; 3] = [
    TypeDef::derived("odict_keys", &VIEWS[0], &[view::NATIVES]).sealed(),
    TypeDef::derived("odict_values", &VIEWS[1], &[view::NATIVES]).sealed(),
    TypeDef::derived("odict_items", &VIEWS[2], &[view::NATIVES]).sealed(),
];
static ITERATOR: TypeDef = TypeDef::new("odict_iterator", storage::<Walk>, &[walk::NATIVES]).iterator(advance).sealed();

const KEYS: PythonKeys = PythonKeys("dict key");

#[derive(Clone, Copy, Trace)]
struct Walk {
    table: Gc<Table>,
    #[trace(skip)]
    part: Part,
    is_reversed: bool,
    position: usize,
    remaining: usize,
    changes: i64,
}

/// The table of its entries, which is a copy while the dict serves as some code's globals.
fn entries(cx: &mut Context, dict: Dict) -> Result<Gc<Table>> {
    if !dict.is_view(cx) {
        return Ok(dict.0);
    }
    let copy = Dict::new(cx);
    dict.for_each(cx, |cx, key, value| copy.set(cx, key, value)).map(|()| copy.0)
}

fn iterate(cx: &mut Context, View { dict, part }: View, is_reversed: bool) -> Result<Value> {
    let (table, position) = (entries(cx, dict)?, if is_reversed { usize::MAX } else { 0 });
    let (remaining, changes) = (table.len(cx), table.changes(cx));
    Ok(ITERATOR.alloc(cx, Walk { table, part, is_reversed, position, remaining, changes }))
}

fn mutated() -> Error {
    runtime_error("OrderedDict mutated during iteration")
}

fn advance(cx: &mut Context, iterator: Value) -> Result<Value> {
    let iterator = Gc::<Walk>::from_value(cx, iterator)?;
    let Walk { table, part, is_reversed, position, remaining, changes } = *iterator.get(cx);
    if remaining == 0 {
        return Ok(Value::MISSING);
    }
    let entry = if is_reversed { table.previous_entry(cx, position) } else { table.next_entry(cx, position) };
    let Entry { position, key, value, .. } = entry.filter(|_| table.changes(cx) == changes).ok_or_else(mutated)?;
    let walk = iterator.get_mut(cx);
    (walk.position, walk.remaining) = (position + usize::from(!is_reversed), remaining - 1);
    Ok(match part {
        Part::Keys => key,
        Part::Values => value,
        Part::Items => new_tuple(cx, &[key, value]),
    })
}

/// `dict[key] = value`, which a subclass may have changed.
fn store(cx: &mut Context, dict: Dict, key: Value, value: Value) -> Result<()> {
    if is_plain(cx, dict) { dict.set(cx, key, value) } else { ops::set_item(cx, dict.into(), key, value) }
}

fn is_plain(cx: &Context, dict: Dict) -> bool {
    class_of(cx, dict.into()).is_exactly(cx, &ORDERED_DICT)
}

fn store_all(cx: &mut Context, dict: Dict, source: Value) -> Result<()> {
    if for_each_item(cx, source, |cx, key, value| store(cx, dict, key, value))? {
        return Ok(());
    }
    let items = ops::try_get_attr(cx, source, "items")?;
    let pairs = items.map_or(Ok(source), |items| ops::call(cx, items, &[]))?;
    ops::for_each(cx, pairs, |cx, pair| {
        let mut parts = ops::Iteration::new(cx, pair)?;
        let key = parts.next(cx)?.ok_or_else(|| value_error("need more than 0 values to unpack"))?;
        let value = parts.next(cx)?.ok_or_else(|| value_error("need more than 1 value to unpack"))?;
        match parts.next(cx)? {
            Some(_) => Err(value_error("too many values to unpack (expected 2)")),
            None => store(cx, dict, key, value),
        }
    })
}

/// One of the class of `model`, with the entries of `first` and then of `second`.
fn merged(cx: &mut Context, model: Dict, first: Value, second: Value) -> Result<Value> {
    if Dict::of(cx, first).and(Dict::of(cx, second)).is_none() {
        return Ok(not_implemented(cx));
    }
    let merged = ops::call(cx, class_of(cx, model.into()).into(), &[first])?;
    store_all(cx, Dict::from_value(cx, merged)?, second).map(|()| merged)
}

fn have_same_order(cx: &mut Context, first: Dict, second: Dict) -> Result<bool> {
    let changes = |cx: &Context| [first.0.changes(cx), second.0.changes(cx)];
    let (before, mut here, mut there) = (changes(cx), 0, 0);
    while let Some(((own, _), (others, _))) = first.next_pair(cx, &mut here).zip(second.next_pair(cx, &mut there)) {
        cx.poll()?;
        let is_equal = ops::equal(cx, own, others)?;
        if changes(cx) != before {
            return Err(mutated());
        }
        if !is_equal {
            return Ok(false);
        }
    }
    Ok(first.len(cx) == second.len(cx))
}

fn compare(cx: &mut Context, this: Dict, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let Some(dict) = Dict::of(cx, other) else { return Ok(None) };
    let is_equal = ops::call_method(cx, DICT.class(cx).into(), "__eq__", &[this.into(), other])? == Value::TRUE
        && (!ORDERED_DICT.has_instance(cx, other) || have_same_order(cx, this, dict)?);
    Ok(Some(is_equal == (comparison == Comparison::Equal)))
}
lang_python::comparisons!(Dict; __eq__ Equal, __ne__ NotEqual);

#[natives]
mod methods {
    /// Adds the entries of a mapping or of pairs, and then the keywords.
    #[native(alias = "__init__")]
    fn update(cx: &mut Context, this: Dict, source: Option<Value>, keywords: Keywords) -> Result<()> {
        source.map_or(Ok(()), |source| store_all(cx, this, source))?;
        if keywords.0.is_empty(cx) {
            return Ok(());
        }
        let named = Dict::new(cx);
        named.add_keywords(cx, keywords).and_then(|()| store_all(cx, this, named.into()))
    }

    /// Makes one with these keys, all of which have `value`.
    #[native(class)]
    fn fromkeys(
        cx: &mut Context,
        class: Value,
        #[named] iterable: Value,
        #[named] value: OrNil<Value>,
    ) -> Result<Value> {
        let dict = ops::call(cx, class, &[])?;
        ops::for_each(cx, iterable, |cx, key| ops::set_item(cx, dict, key, value.0.unwrap_or_default())).map(|()| dict)
    }

    /// The value of `key`, which is first set to `default` if it is absent.
    #[native]
    fn setdefault(cx: &mut Context, this: Dict, #[named] key: Value, #[named] default: OrNil<Value>) -> Result<Value> {
        let (default, object) = (default.0.unwrap_or_default(), this.into());
        let found = match is_plain(cx, this) {
            true => this.get(cx, key)?,
            false => ops::contains(cx, object, key)?.then(|| ops::get_item(cx, object, key)).transpose()?,
        };
        found.map_or_else(|| store(cx, this, key, default).map(|()| default), Ok)
    }

    /// Removes `key`, and returns its value or else `default`.
    #[native]
    fn pop(cx: &mut Context, this: Dict, #[named] key: Value, #[named] default: Option<Value>) -> Result<Value> {
        this.remove(cx, key)?.or(default).ok_or_else(|| key_error(cx, key))
    }

    /// Removes and returns the last pair, or the first.
    #[native]
    fn popitem(cx: &mut Context, this: Dict, #[named] last: Option<bool>) -> Result<Value> {
        let table = entries(cx, this)?;
        let entry = if last.unwrap_or(true) { table.pop_last(cx) } else { table.pop_first(cx) };
        let Entry { key, value, .. } = entry.ok_or_else(|| errors::KEY_ERROR.error(cx, "dictionary is empty"))?;
        if table != this.0 {
            this.remove(cx, key)?;
        }
        Ok(new_tuple(cx, &[key, value]))
    }

    /// Moves an entry to the end, or to the start.
    #[native]
    fn move_to_end(cx: &mut Context, this: Dict, #[named] key: Value, #[named] last: Option<bool>) -> Result<()> {
        let (table, is_last) = (entries(cx, this)?, last.unwrap_or(true));
        let entry = table.find(cx, &KEYS, key)?.entry.ok_or_else(|| key_error(cx, key))?;
        let end = if is_last { table.previous_entry(cx, usize::MAX) } else { table.next_entry(cx, 0) };
        if end == Some(entry) {
            return Ok(());
        }
        table.remove_at(cx, entry.position);
        if is_last {
            table.insert_new(cx, entry.hash, entry.key, entry.value)?;
        } else {
            table.insert_first(cx, entry.hash, entry.key, entry.value)?;
        }
        if table != this.0 {
            this.clear(cx);
            this.update(cx, table.into())?;
        }
        Ok(())
    }

    /// A shallow copy.
    #[native]
    fn copy(cx: &mut Context, this: Dict) -> Result<Value> {
        if is_plain(cx, this) {
            return entries(cx, this)?.copy(cx, ORDERED_DICT.shape(cx)).map(Value::from);
        }
        let (copy, keys) = (ops::call(cx, class_of(cx, this.into()).into(), &[])?, __iter__(cx, this)?);
        ops::for_each(cx, keys, |cx, key| {
            ops::get_item(cx, this.into(), key).and_then(|value| ops::set_item(cx, copy, key, value))
        })?;
        Ok(copy)
    }

    #[native]
    fn __or__(cx: &mut Context, this: Dict, other: Value) -> Result<Value> {
        merged(cx, this, this.into(), other)
    }

    #[native]
    fn __ror__(cx: &mut Context, this: Dict, other: Value) -> Result<Value> {
        merged(cx, this, other, this.into())
    }

    #[native]
    fn __ior__(cx: &mut Context, this: Dict, other: Value) -> Result<Dict> {
        store_all(cx, this, other).map(|()| this)
    }

    #[native]
    fn __iter__(cx: &mut Context, dict: Dict) -> Result<Value> {
        iterate(cx, View { dict, part: Part::Keys }, false)
    }

    #[native]
    fn __reversed__(cx: &mut Context, dict: Dict) -> Result<Value> {
        iterate(cx, View { dict, part: Part::Keys }, true)
    }

    #[native]
    fn keys(cx: &Context, dict: Dict) -> Value {
        ORDERED_VIEWS[0].alloc(cx, View { dict, part: Part::Keys })
    }

    #[native]
    fn values(cx: &Context, dict: Dict) -> Value {
        ORDERED_VIEWS[1].alloc(cx, View { dict, part: Part::Values })
    }

    #[native]
    fn items(cx: &Context, dict: Dict) -> Value {
        ORDERED_VIEWS[2].alloc(cx, View { dict, part: Part::Items })
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Dict) -> Result<Value> {
        ops::repr_guarded(cx, this.into(), "...", |cx| {
            let shown =
                if this.is_empty(cx) { String::new() } else { this.copy(cx).and_then(|it| show_entries(cx, it))? };
            Ok(format!("{}({shown})", class_of(cx, this.into()).get(cx).name))
        })
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Value) -> Result<Value> {
        let state = ops::call_method(cx, this, "__getstate__", &[])?;
        let items = ops::call_method(cx, this, "items", &[]).and_then(|items| ops::iter(cx, items))?;
        Ok(new_tuple(cx, &[class_of(cx, this).into(), new_tuple(cx, &[]), state, Value::NIL, items]))
    }
}

#[natives]
mod view {
    #[native]
    fn __iter__(cx: &mut Context, this: Gc<View>) -> Result<Value> {
        iterate(cx, *this.get(cx), false)
    }

    #[native]
    fn __reversed__(cx: &mut Context, this: Gc<View>) -> Result<Value> {
        iterate(cx, *this.get(cx), true)
    }
}

#[natives]
mod walk {
    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Walk>) -> Result<Value> {
        iterator::reduce_to_rest(cx, cx.alloc(this.shape(), *this.get(cx)).into())
    }
}
