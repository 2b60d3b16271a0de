//! `_collections`: `deque`, `defaultdict`, `OrderedDict`, the fields of a `namedtuple`, and the loop of `Counter`.

use lang_python::Operator;
use lang_python::import::ModuleDef;
use lang_python::objects::descriptor::{member, set_member};
use lang_python::objects::dict::{DICT, show_entries};
use lang_python::prelude::*;

use super::{deque, ordered_dict, tuple_field};

pub static MODULE: ModuleDef = ModuleDef::native("_collections", &[functions::NATIVES]).classes(&[
    &deque::DEQUE,
    &deque::ITERATOR,
    &deque::REVERSE_ITERATOR,
    &DEFAULT_DICT,
    &ordered_dict::ORDERED_DICT,
    &tuple_field::TUPLE_FIELD,
]);
static DEFAULT_DICT: TypeDef =
    TypeDef::derived("defaultdict", &DICT, &[default_dict::NATIVES]).module("collections").members(&[FACTORY]);

const FACTORY: &str = "default_factory";

fn factory(cx: &Context, this: Dict) -> Value {
    member(cx, this.into(), FACTORY).unwrap_or_default()
}

/// A dict of the class and with the factory of `model`, that has the entries of `first` and then of `second`.
fn merged(cx: &mut Context, model: Dict, first: Value, second: Value) -> Result<Value> {
    if Dict::of(cx, first).and(Dict::of(cx, second)).is_none() {
        return Ok(not_implemented(cx));
    }
    let merged = ops::call(cx, class_of(cx, model.into()).into(), &[factory(cx, model), first])?;
    Dict::from_value(cx, merged)?.update(cx, second).map(|()| merged)
}

#[natives]
mod default_dict {
    #[native]
    fn __init__(
        cx: &mut Context,
        this: Dict,
        #[default(Value::NIL)] factory: Value,
        source: Option<Value>,
        keywords: Keywords,
    ) -> Result<()> {
        if !factory.is_nil() && !ops::is_callable(cx, factory) {
            return Err(type_error("first argument must be callable or None"));
        }
        set_member(cx, this.into(), FACTORY, factory);
        source.map_or(Ok(()), |source| this.update(cx, source))?;
        this.add_keywords(cx, keywords)
    }

    #[native]
    fn __missing__(cx: &mut Context, this: Dict, key: Value) -> Result<Value> {
        let factory = Some(factory(cx, this)).filter(|factory| !factory.is_nil()).ok_or_else(|| key_error(cx, key))?;
        let value = ops::call(cx, factory, &[])?;
        if let Some(meanwhile) = this.get(cx, key)? {
            return Ok(meanwhile);
        }
        ops::set_item(cx, this.into(), key, value).map(|()| value)
    }

    #[native(alias = "__copy__")]
    fn copy(cx: &mut Context, this: Dict) -> Result<Value> {
        merged(cx, this, this.into(), Dict::new(cx).into())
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
    fn __reduce__(cx: &mut Context, this: Dict) -> Result<Value> {
        let items = ops::call_method(cx, this.into(), "items", &[]).and_then(|items| ops::iter(cx, items))?;
        let args = new_tuple(cx, Some(factory(cx, this)).filter(|factory| !factory.is_nil()).as_slice());
        Ok(new_tuple(cx, &[class_of(cx, this.into()).into(), args, Value::NIL, Value::NIL, items]))
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Dict) -> Result<Value> {
        let entries = ops::repr_guarded(cx, this.into(), "{...}", |cx| show_entries(cx, this))
            .and_then(|text| Name::from_value(cx, text))?;
        let factory = factory(cx, this);
        let shown = ops::repr_guarded(cx, factory, "...", |cx| Ok(ops::repr(cx, factory)?.get(cx).into()))?;
        Ok(new_str(
            cx,
            &format!("{}({}, {entries})", class_of(cx, this.into()).get(cx).name, Name::from_value(cx, shown)?),
        ))
    }
}

#[natives]
mod functions {
    #[native]
    fn _count_elements(cx: &mut Context, counts: Value, elements: Value) -> Result<()> {
        let is_plain = |cx: &mut Context| {
            ["get", "__setitem__"]
                .iter()
                .all(|name| class_of(cx, counts).find(cx, name) == DICT.class(cx).find(cx, name))
        };
        let (plain, zero, one) = (Dict::of(cx, counts).filter(|_| is_plain(cx)), Value::int(0), Value::int(1));
        ops::for_each(cx, elements, |cx, element| {
            let old = match plain {
                Some(dict) => dict.get(cx, element)?.unwrap_or(zero),
                None => ops::call_method(cx, counts, "get", &[element, zero])?,
            };
            let new = if old.is_int() {
                dlr_core::library::integer::add(cx, old, one)
            } else {
                ops::binary(cx, Operator::Add, old, one)?
            };
            match plain {
                Some(dict) => dict.set(cx, element, new),
                None => ops::set_item(cx, counts, element, new),
            }
        })
    }
}
