//! The methods of `dict`.

use dlr_core::library::Table;

use super::reversed::reversed;
use super::views;
use super::walk::iterate;
use crate::objects::{comparisons, sequence, set};
use crate::prelude::*;
use crate::state::Common;

pub static DICT: TypeDef =
    TypeDef::new("dict", storage::<Table>, &[members::NATIVES, comparisons::NATIVES, sequence::generic::NATIVES])
        .unhashable()
        .common(Common::Dict);

fn compare(cx: &mut Context, this: Dict, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let Some(other) = Dict::of(cx, other) else { return Ok(None) };
    let (mut is_equal, mut position) = (this.len(cx) == other.len(cx), 0);
    while is_equal && let Some((key, value)) = this.next_pair(cx, &mut position) {
        cx.poll()?;
        is_equal = other.get(cx, key)?.map_or(Ok(false), |theirs| ops::equal(cx, value, theirs))?;
    }
    Ok(Some(is_equal == (comparison == Comparison::Equal)))
}
comparisons!(Dict; __eq__ Equal, __ne__ NotEqual);

/// The receiver's class has been checked, so these take the table and save checking it again.
#[natives]
mod members {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<Table> {
        Table::new(cx, class.get(cx).shape)
    }

    #[native(alias = "__init__")]
    fn update(cx: &mut Context, this: Dict, source: Option<Value>, keywords: Keywords) -> Result<()> {
        source.map_or(Ok(()), |source| this.update(cx, source))?;
        this.add_keywords(cx, keywords)
    }

    #[native(class)]
    fn fromkeys(cx: &mut Context, class: Value, keys: Value, #[default(Value::NIL)] value: Value) -> Result<Value> {
        let dict = ops::call(cx, class, &[])?;
        let has_hashes =
            set::Set::of(cx, keys).is_some_and(|keys| keys.iterates_as_stored(cx)) || Dict::exact(cx, keys).is_some();
        match Dict::exact(cx, dict).filter(|dict| dict.is_empty(cx) && !dict.is_view(cx)) {
            Some(Dict(table)) if has_hashes => {
                set::for_each_hashed(cx, keys, |cx, hash, key| table.insert_new(cx, hash, key, value))?
            }
            _ => ops::for_each(cx, keys, |cx, key| ops::set_item(cx, dict, key, value))?,
        }
        Ok(dict)
    }

    #[native]
    fn __len__(cx: &Context, this: Gc<Table>) -> usize {
        Dict(this).len(cx)
    }

    #[native]
    fn __getitem__(cx: &mut Context, this: Gc<Table>, key: Value) -> Result<Value> {
        match Dict(this).get(cx, key)? {
            Some(value) => Ok(value),
            None => ops::call_special(cx, "__missing__", &[this.into(), key])?.ok_or_else(|| key_error(cx, key)),
        }
    }

    #[native]
    fn __setitem__(cx: &mut Context, this: Gc<Table>, key: Value, value: Value) -> Result<()> {
        Dict(this).set(cx, key, value)
    }

    #[native]
    fn __delitem__(cx: &mut Context, this: Gc<Table>, key: Value) -> Result<()> {
        pop(cx, this, key, None).map(drop)
    }

    #[native]
    fn __contains__(cx: &mut Context, this: Gc<Table>, key: Value) -> Result<bool> {
        Ok(Dict(this).get(cx, key)?.is_some())
    }

    #[native]
    fn get(cx: &mut Context, this: Gc<Table>, key: Value, #[default(Value::NIL)] default: Value) -> Result<Value> {
        Ok(Dict(this).get(cx, key)?.unwrap_or(default))
    }

    #[native]
    fn setdefault(
        cx: &mut Context,
        this: Gc<Table>,
        key: Value,
        #[default(Value::NIL)] default: Value,
    ) -> Result<Value> {
        if Dict(this).is_view(cx) {
            return Dict(this).get(cx, key)?.map_or_else(|| Dict(this).set(cx, key, default).map(|()| default), Ok);
        }
        let found = this.find(cx, &super::super::KEYS, key)?;
        found
            .entry
            .map_or_else(|| this.insert_new(cx, found.hash, key, default).map(|()| default), |entry| Ok(entry.value))
    }

    #[native]
    fn pop(cx: &mut Context, this: Gc<Table>, key: Value, default: Option<Value>) -> Result<Value> {
        Dict(this).remove(cx, key)?.or(default).ok_or_else(|| key_error(cx, key))
    }

    #[native]
    fn popitem(cx: &mut Context, this: Dict) -> Result<Value> {
        let last = match () {
            _ if !this.0.is_empty(cx) => this.0.pop_last(cx).map(|entry| (entry.key, entry.value)),
            _ => this
                .next_pair(cx, &mut this.len(cx).saturating_sub(1))
                .map(|(key, value)| this.remove(cx, key).map(|_| (key, value)))
                .transpose()?,
        };
        last.map(|(key, value)| new_tuple(cx, &[key, value]))
            .ok_or_else(|| errors::KEY_ERROR.error(cx, "popitem(): dictionary is empty"))
    }

    #[native]
    fn clear(cx: &mut Context, this: Dict) {
        this.clear(cx);
    }

    #[native]
    fn copy(cx: &mut Context, this: Dict) -> Result<Dict> {
        this.copy(cx)
    }

    #[native]
    fn __or__(cx: &mut Context, this: Dict, other: Value) -> Result<Value> {
        if Dict::of(cx, other).is_none() {
            return Ok(not_implemented(cx));
        }
        this.copy(cx).and_then(|merged| __ior__(cx, merged, other))
    }

    #[native]
    fn __ror__(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        Dict::of(cx, other).map_or(Ok(not_implemented(cx)), |other| __or__(cx, other, this))
    }
    #[native]
    fn __ior__(cx: &mut Context, this: Dict, other: Value) -> Result<Value> {
        this.update(cx, other).map(|()| this.into())
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Dict) -> Result<Value> {
        ops::repr_guarded(cx, this.into(), "{...}", |cx| views::show_entries(cx, this))
    }

    #[native]
    fn __iter__(cx: &Context, this: Dict) -> Value {
        iterate(cx, this, views::Part::Keys)
    }

    #[native]
    fn __reversed__(cx: &mut Context, this: Dict) -> Result<Value> {
        reversed(cx, this, views::Part::Keys)
    }

    #[native]
    fn keys(cx: &Context, this: Dict) -> Value {
        views::new(cx, this, views::Part::Keys)
    }

    #[native]
    fn values(cx: &Context, this: Dict) -> Value {
        views::new(cx, this, views::Part::Values)
    }

    #[native]
    fn items(cx: &Context, this: Dict) -> Value {
        views::new(cx, this, views::Part::Items)
    }
}
