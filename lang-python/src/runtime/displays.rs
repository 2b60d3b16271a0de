//! Building and unpacking collections, argument lists and f-strings.

use dlr_core::Encoding;

use super::known;
use crate::objects::set::{self, Set};
use crate::objects::str::STR;
use crate::prelude::*;

/// `[list, iterable]`.
pub fn extend(cx: &mut Context, args: &[Value]) -> Result<Value> {
    if !args[1].is::<List>(cx) && !ops::is_iterable(cx, args[1]) {
        return Err(type_error(format!("Value after * must be an iterable, not {}", type_name(cx, args[1]))));
    }
    ops::extend(cx, known(cx, args[0]), args[1]).map(|()| Value::NIL)
}

/// `[list]`.
pub fn tuple_from_list(cx: &mut Context, args: &[Value]) -> Result<Value> {
    Ok(new_tuple(cx, known::<Gc<List>>(cx, args[0]).items(cx)))
}

/// `[list]`.
pub fn set_from_list(cx: &mut Context, args: &[Value]) -> Result<Value> {
    Set::collect(cx, set::SET.shape(cx), args[0]).map(Value::from)
}

/// `[set, element]`.
pub fn add(cx: &mut Context, args: &[Value]) -> Result<Value> {
    Set(known(cx, args[0])).add(cx, args[1]).map(|()| Value::NIL)
}

/// Keys and values, alternating.
pub fn dict_from_pairs(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let dict = Dict::new(cx);
    dict.0.make_room(cx, args.len() / 2)?;
    args.chunks(2).try_for_each(|pair| dict.set(cx, pair[0], pair[1]))?;
    Ok(dict.into())
}

/// `[dict, key, value]`.
pub fn insert(cx: &mut Context, args: &[Value]) -> Result<Value> {
    Dict(known(cx, args[0])).set(cx, args[1], args[2]).map(|()| Value::NIL)
}

/// `[dict, mapping]`.
pub fn merge(cx: &mut Context, args: &[Value]) -> Result<Value> {
    if known::<Dict>(cx, args[0]).merge(cx, args[1])? {
        Ok(Value::NIL)
    } else {
        Err(type_error(format!("'{}' object is not a mapping", type_name(cx, args[1]))))
    }
}

/// `[callee, dict, mapping]`.
pub fn merge_keywords(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let dict: Dict = known(cx, args[1]);
    let is_mapping = crate::objects::dict::for_each_item(cx, args[2], |cx, key, value| {
        if dict.get(cx, key)?.is_none() {
            return dict.set(cx, key, value);
        }
        let (callee, key) = (title(cx, args[0])?, ops::to_str(cx, key)?);
        Err(type_error(format!("{callee} got multiple values for keyword argument '{}'", key.get(cx))))
    })?;
    if is_mapping {
        return Ok(Value::NIL);
    }
    Err(type_error(format!(
        "{} argument after ** must be a mapping, not {}",
        title(cx, args[0])?,
        type_name(cx, args[2])
    )))
}

pub fn title(cx: &mut Context, callee: Value) -> Result<String> {
    let mut text =
        |name| Ok::<_, Error>(ops::try_get_attr(cx, callee, name)?.and_then(|it| Some(Str::of(cx, it)?.name(cx))));
    let (module, name) = (text("__module__")?.filter(|module| module != "builtins"), text("__qualname__")?);
    Ok(format!(
        "{}{}()",
        module.map(|module| format!("{module}.")).unwrap_or_default(),
        name.as_deref().unwrap_or("__build_class__")
    ))
}

/// `[callee, list, dict or nil]`.
pub fn call_spread(cx: &mut Context, args: &[Value]) -> Result<Value> {
    ops::call_with_dict(cx, args[0], known(cx, args[1]), Dict::of(cx, args[2]))
}

/// A list with a value for each of `count` targets.
pub fn unpack(cx: &mut Context, iterable: Value, count: usize, star: Option<usize>) -> Result<Value> {
    if !ops::is_iterable(cx, iterable) {
        return Err(type_error(format!("cannot unpack non-iterable {} object", type_name(cx, iterable))));
    }
    if let Some(star) = star {
        let items = ops::collect(cx, iterable)?;
        let length = items.len(cx);
        let too_few = || format!("not enough values to unpack (expected at least {}, got {})", count - 1, length);
        return gather_star(cx, items, count, star).ok_or_else(|| value_error(too_few()));
    }
    let (items, mut iteration) = (List::with_capacity(cx, Shape::LIST, count), ops::Iteration::new(cx, iterable)?);
    while let Some(item) = iteration.next(cx)? {
        if items.len(cx) == count {
            let length =
                iterable.downcast::<List>(cx).map(|it| it.len(cx)).or_else(|| Some(Dict::of(cx, iterable)?.len(cx)));
            let got = length.map(|length| format!(", got {length}")).unwrap_or_default();
            return Err(value_error(format!("too many values to unpack (expected {count}{got})")));
        }
        items.push(cx, item);
    }
    match items.len(cx) {
        got if got < count => Err(value_error(format!("not enough values to unpack (expected {count}, got {got})"))),
        _ => Ok(items.into()),
    }
}

/// Moves the spare `items` to a list at the position `star`, unless there are too few.
fn gather_star(cx: &mut Context, items: Gc<List>, count: usize, star: usize) -> Option<Value> {
    let spare = star..star + items.len(cx).checked_sub(count - 1)?;
    let gathered = new_list(cx, &items.items(cx)[spare.clone()]);
    items.splice(cx, spare, &[gathered]);
    Some(items.into())
}

/// `[value]` or `[value, spec]`.
pub fn format_field(cx: &mut Context, args: &[Value], conversion: Option<char>) -> Result<Value> {
    let value = match conversion {
        Some('r') => ops::repr(cx, args[0])?.into(),
        Some('a') => ops::ascii(cx, args[0])?.into(),
        Some(_) => ops::to_str(cx, args[0])?.into(),
        None => args[0],
    };
    match args.get(1) {
        Some(&spec) => ops::format(cx, value, known(cx, spec)),
        None if value.is_int() || value.as_float().is_some() || Str::exact(cx, value).is_some() => {
            ops::to_str(cx, value)
        }
        None => ops::format(cx, value, Str::new(cx, "")),
    }
    .map(Value::from)
}

/// The same, except that a small integer is left for [`concatenate`] to write.
pub fn format_part(cx: &mut Context, args: &[Value], conversion: Option<char>) -> Result<Value> {
    match *args {
        [int] if int.is_int() => Ok(int),
        _ => format_field(cx, args, conversion),
    }
}

/// Of a small integer, with its sign.
const MAX_DIGITS: usize = 20;

/// Strings and small integers.
pub fn concatenate(cx: &mut Context, args: &[Value]) -> Result<Value> {
    if let [only] = *args {
        return if only.is_int() { ops::to_str(cx, only).map(Value::from) } else { Ok(only) };
    }
    let most = args.iter().map(|part| part.downcast::<Text>(cx).map_or(MAX_DIGITS, |text| text.bytes(cx).len())).sum();
    cx.reserve(most)?;
    if !args.iter().any(|part| part.is_int()) {
        let parts = args.iter().map(|&part| known::<Gc<Text>>(cx, part).bytes(cx));
        return Ok(Text::from_parts(cx, STR.shape(cx), Encoding::UTF8, most, parts).into());
    }
    let (mut short, mut long, mut length) = ([0; 192], Vec::new(), 0);
    let joined = short.get_mut(..most).unwrap_or_else(|| {
        long = vec![0; most];
        &mut long
    });
    let mut append = |bytes: &[u8]| {
        joined[length..][..bytes.len()].copy_from_slice(bytes);
        length += bytes.len();
    };
    for &part in args {
        match part.as_int() {
            Some(int) => append(itoa::Buffer::new().format(int).as_bytes()),
            None => append(known::<Gc<Text>>(cx, part).bytes(cx)),
        }
    }
    Ok(Str::from_bytes(cx, &joined[..length]).into())
}
