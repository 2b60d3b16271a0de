//! Taking a subject apart for `match`. Each function yields a list with a value for each subpattern, or nil.

use super::displays::gather_star;
use crate::interop;
use crate::objects::{Tuple, bytes, dict, float, int, list, range, set, str, tuple};
use crate::prelude::*;

/// Whether `subject` is a built-in of one of `classes`, or its class derives from or is registered with `abstract_class`.
fn is_kind(cx: &mut Context, subject: Value, classes: &[&'static TypeDef], abstract_class: &str) -> Result<bool> {
    if classes.iter().any(|class| class.has_instance(cx, subject) || interop::passes_for(cx, subject, class)) {
        return Ok(true);
    }
    let is_text = [&str::STR, &bytes::BYTES, &bytes::BYTEARRAY].iter().any(|class| class.has_instance(cx, subject));
    let Some(module) = crate::import::loaded(cx, "collections.abc").filter(|_| !is_text) else { return Ok(false) };
    let class = ops::get_attr(cx, module, abstract_class)?;
    ops::is_instance(cx, subject, class)
}

pub fn sequence(cx: &mut Context, subject: Value, count: usize, star: Option<usize>) -> Result<Value> {
    if !is_kind(cx, subject, &[&list::LIST, &tuple::TUPLE, &range::RANGE], "Sequence")? {
        return Ok(Value::NIL);
    }
    if star.is_none() && ops::length(cx, subject)? != count {
        return Ok(Value::NIL);
    }
    let items = ops::collect(cx, subject)?;
    Ok(match star {
        Some(star) => gather_star(cx, items, count, star),
        None => (items.len(cx) == count).then_some(items.into()),
    }
    .unwrap_or(Value::NIL))
}

pub fn mapping(cx: &mut Context, subject: Value, keys: &[Value], has_rest: bool) -> Result<Value> {
    if !is_kind(cx, subject, &[&dict::DICT], "Mapping")? {
        return Ok(Value::NIL);
    }
    let parts = List::with_capacity(cx, Shape::LIST, keys.len() + 1);
    for &key in keys {
        if !ops::contains(cx, subject, key)? {
            return Ok(Value::NIL);
        }
        let value = ops::get_item(cx, subject, key)?;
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

pub fn class(cx: &mut Context, subject: Value, class: Value, positional: usize, keywords: &[Name]) -> Result<Value> {
    if !class.is::<Type>(cx) && !crate::objects::class::is_foreign(cx, class) {
        return Err(type_error("called match pattern must be a class"));
    }
    if !ops::is_instance(cx, subject, class)? {
        return Ok(Value::NIL);
    }
    let parts = List::with_capacity(cx, Shape::LIST, positional + keywords.len());
    let mut names = Vec::new();
    if positional > 0 {
        let declared = ops::try_get_attr(cx, class, "__match_args__")?.and_then(|names| Tuple::of(cx, names));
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
        let matches_itself = declared.is_none()
            && class.downcast::<Type>(cx).is_some_and(|class| whole.iter().any(|it| class.extends(cx, it)));
        let allowed = declared.map_or(usize::from(matches_itself), |names| names.0.len(cx));
        if positional > allowed {
            let (name, plural) = (ops::get_attr(cx, class, "__name__")?, if allowed == 1 { "" } else { "s" });
            let name = ops::to_str(cx, name)?.get(cx);
            return Err(type_error(format!(
                "{name}() accepts {allowed} positional sub-pattern{plural} ({positional} given)"
            )));
        }
        match declared {
            Some(declared) => {
                names = declared.0.items(cx)[..positional]
                    .iter()
                    .map(|&it| Name::from_value(cx, it))
                    .collect::<Result<_>>()?
            }
            None => parts.push(cx, subject),
        }
    }
    for name in names.iter().chain(keywords) {
        let Some(value) = ops::try_get_attr(cx, subject, name)? else { return Ok(Value::NIL) };
        parts.push(cx, value);
    }
    Ok(parts.into())
}
