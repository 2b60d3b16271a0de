//! Taking a subject apart for `match`. Each function yields a list with a value for each subpattern, or nil.

use super::displays::unpack;
use crate::interop;
use crate::objects::descriptor::member;
use crate::objects::object::Instance;
use crate::objects::{OBJECT, Tuple, bytes, dict, float, int, list, range, set, str, tuple};
use crate::prelude::*;

/// The member by which `_abc` marks a class as one of these.
pub const COLLECTION_KIND: &str = "collection";
const SEQUENCE: i64 = 1 << 5;
const MAPPING: i64 = 1 << 6;

fn kind_of_class(cx: &Context, class: Gc<Type>) -> Option<i64> {
    const SEQUENCES: [&str; 6] = ["list", "tuple", "range", "memoryview", "deque", "array"];
    match class.get(cx).definition {
        Some(definition) if SEQUENCES.contains(&definition.name) => Some(SEQUENCE),
        Some(definition) => ["dict", "mappingproxy"].contains(&definition.name).then_some(MAPPING),
        None => member(cx, class.get(cx).dict.into(), COLLECTION_KIND)?.as_int(),
    }
}

fn is_kind(cx: &mut Context, subject: Value, kind: i64, built_in: &'static TypeDef) -> bool {
    interop::passes_for(cx, subject, built_in)
        || class_of(cx, subject).mro(cx).into_iter().find_map(|class| kind_of_class(cx, class)) == Some(kind)
}

/// `wanted` says which subpatterns look at their values.
pub fn sequence(cx: &mut Context, subject: Value, wanted: &[bool], star: Option<usize>) -> Result<Value> {
    let is_plain =
        [&list::LIST, &tuple::TUPLE, &range::RANGE].iter().any(|class| class_of(cx, subject).is_exactly(cx, class));
    if !is_plain && !is_kind(cx, subject, SEQUENCE, &list::LIST) {
        return Ok(Value::NIL);
    }
    let count = wanted.len();
    let length = if star.is_some() && count == 1 { 0 } else { ops::length(cx, subject)? };
    if if star.is_some() { length + 1 < count } else { length != count } {
        return Ok(Value::NIL);
    }
    if wanted.contains(&true) && star.is_none_or(|star| wanted[star]) {
        return unpack(cx, subject, count, star);
    }
    let parts = List::from_fn(cx, Shape::LIST, count, |_| Value::NIL);
    for index in (0..count).filter(|&index| wanted[index]) {
        let position = if star.is_some_and(|star| index > star) { length + index - count } else { index };
        parts.items_mut(cx)[index] = ops::get_item(cx, subject, Value::int(position as i64))?;
    }
    Ok(parts.into())
}

pub fn mapping(cx: &mut Context, subject: Value, keys: &[Value], has_rest: bool) -> Result<Value> {
    let plain = Dict::exact(cx, subject);
    if plain.is_none() && !is_kind(cx, subject, MAPPING, &dict::DICT)
        || !keys.is_empty() && ops::length(cx, subject)? < keys.len()
    {
        return Ok(Value::NIL);
    }
    let (parts, absent) = (List::with_capacity(cx, Shape::LIST, keys.len() + 1), OBJECT.alloc(cx, Instance {}));
    for (index, &key) in keys.iter().enumerate() {
        for &earlier in &keys[..index] {
            if cx.poll().and_then(|()| ops::equal(cx, earlier, key))? {
                let key = ops::repr(cx, key)?;
                return Err(value_error(format!("mapping pattern checks duplicate key ({})", key.get(cx))));
            }
        }
        let value = match plain {
            Some(dict) => dict.get(cx, key)?.unwrap_or(absent),
            None => ops::call_method(cx, subject, "get", &[key, absent])?,
        };
        if value == absent {
            return Ok(Value::NIL);
        }
        parts.push(cx, value);
    }
    if has_rest {
        let rest = Dict::new(cx);
        rest.update(cx, subject)?;
        keys.iter().try_for_each(|&key| rest.remove(cx, key).map(drop))?;
        parts.push(cx, rest.into());
    }
    Ok(parts.into())
}

/// The attributes that `count` positional subpatterns stand for, or `None` if the one is for the subject itself.
pub fn positional_names(cx: &mut Context, class: Value, subject: Value, count: usize) -> Result<Option<Vec<Name>>> {
    let name = class.downcast::<Type>(cx).map_or("class".into(), |class| class.get(cx).name.clone());
    let declared = ops::try_get_attr(cx, class, "__match_args__")?;
    let declared =
        if declared.is_none() && !class.is::<Type>(cx) { interop::match_args(cx, subject)? } else { declared }
            .map(|names| {
                Tuple::of(cx, names).ok_or_else(|| {
                    type_error(format!("{name}.__match_args__ must be a tuple (got {})", type_name(cx, names)))
                })
            })
            .transpose()?;
    let whole = [
        &int::INT,
        &float::FLOAT,
        &str::STR,
        &bytes::BYTES,
        &bytes::BYTEARRAY,
        &list::LIST,
        &tuple::TUPLE,
        &dict::DICT,
        &set::SET,
        &set::FROZENSET,
    ];
    let matches_itself =
        || class.downcast::<Type>(cx).is_some_and(|class| whole.iter().any(|it| class.extends(cx, it)));
    let allowed = declared.map_or_else(|| usize::from(matches_itself()), |names| names.0.len(cx));
    if count > allowed {
        let plural = if allowed == 1 { "" } else { "s" };
        return Err(type_error(format!("{name}() accepts {allowed} positional sub-pattern{plural} ({count} given)")));
    }
    let check = |&name: &Value| {
        Str::of(cx, name)
            .map(|name| name.name(cx))
            .ok_or_else(|| type_error(format!("__match_args__ elements must be strings (got {})", type_name(cx, name))))
    };
    declared.map(|declared| declared.0.items(cx)[..count].iter().map(check).collect()).transpose()
}

pub fn class(cx: &mut Context, subject: Value, class: Value, positional: usize, keywords: &[Name]) -> Result<Value> {
    if !class.is::<Type>(cx) && !crate::objects::class::is_foreign(cx, class) {
        return Err(type_error("called match pattern must be a class"));
    }
    if !ops::is_instance(cx, subject, class)? {
        return Ok(Value::NIL);
    }
    let declared = if positional > 0 { positional_names(cx, class, subject, positional)? } else { Some(Vec::new()) };
    let parts = List::new(cx, Shape::LIST, declared.is_none().then_some(subject).as_slice());
    let names: Vec<&Name> = declared.iter().flatten().chain(keywords).collect();
    for (index, name) in names.iter().enumerate() {
        if names[..index].contains(name) {
            return Err(type_error(format!(
                "{}() got multiple sub-patterns for attribute '{name}'",
                Gc::<Type>::from_value(cx, class)?.get(cx).name
            )));
        }
        let Some(value) = ops::try_get_attr(cx, subject, name)? else { return Ok(Value::NIL) };
        parts.push(cx, value);
    }
    Ok(parts.into())
}
