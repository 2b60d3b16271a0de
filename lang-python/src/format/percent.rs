//! `template % values`.

use dlr_core::library::layout::Align;

use super::spec::{Spec, take, take_number};
use crate::objects::{Tuple, bytes, float, str};
use crate::prelude::*;

struct Values {
    items: Gc<List>,
    used: usize,
}

impl Values {
    fn next(&mut self, cx: &Context) -> Result<Value> {
        self.used += 1;
        self.items.item(cx, self.used - 1).ok_or_else(|| type_error("not enough arguments for format string"))
    }

    /// A width or a precision, which `*` takes from the values.
    fn number(&mut self, cx: &Context, text: &mut &str) -> Result<Option<i64>> {
        match take(text, "*") {
            Some(_) => self.next(cx)?.as_int().map(Some).ok_or_else(|| type_error("* wants int")),
            None => Ok(take_number(text)?.map(|number| number.min(Value::MAX_INT as usize) as i64)),
        }
    }
}

/// For bytes, each character of `template` and of the result stands for one byte.
pub fn percent(cx: &mut Context, template: &str, given: Value, is_bytes: bool) -> Result<String> {
    let tuple = Tuple::of(cx, given);
    let mut values =
        Values { items: tuple.map_or_else(|| List::new(cx, Shape::LIST, &[given]), |tuple| tuple.0), used: 0 };
    let is_mapping = |cx: &mut Context| {
        tuple.is_none() && !given.is::<Text>(cx) && class_of(cx, given).find(cx, "__getitem__").is_some()
    };
    let (mut filled, mut text) = (String::new(), template);
    while let Some((plain, rest)) = text.split_once('%') {
        (filled, text) = (filled + plain, rest);
        if take(&mut text, "%").is_some() {
            filled.push('%');
            continue;
        }
        let mut named = None;
        if take(&mut text, "(").is_some() {
            let (key, rest) = text.split_once(')').ok_or_else(|| value_error("incomplete format key"))?;
            if !is_mapping(cx) && !crate::objects::class::is_foreign(cx, given) {
                return Err(type_error("format requires a mapping"));
            }
            let key = if is_bytes { new_bytes(cx, key.as_bytes()) } else { new_str(cx, key) };
            (named, text, values.used) = (Some(ops::get_item(cx, given, key)?), rest, 1);
        }
        let spec = parse(cx, &mut text, &mut values)?;
        let value = named.map_or_else(|| values.next(cx), Ok)?;
        let unknown = |kind: char| {
            let index = template[..template.len() - text.len()].chars().count() - 1;
            value_error(format!("unsupported format character '{kind}' ({:#x}) at index {index}", u32::from(kind)))
        };
        filled += &convert(cx, spec, value, is_bytes)?.ok_or_else(|| unknown(spec.kind.unwrap_or_default()))?;
        cx.reserve(filled.len())?;
    }
    if values.used < values.items.len(cx) && !is_mapping(cx) {
        return Err(type_error(format!(
            "not all arguments converted during {} formatting",
            if is_bytes { "bytes" } else { "string" }
        )));
    }
    Ok(filled + text)
}

fn parse(cx: &mut Context, text: &mut &str, values: &mut Values) -> Result<Spec> {
    let flags: String = std::iter::from_fn(|| take(text, "#0- +")).collect();
    let width = values.number(cx, text)?.unwrap_or(0);
    let precision = take(text, ".")
        .map(|_| values.number(cx, text))
        .transpose()?
        .map(|precision| precision.unwrap_or(0).max(0) as usize);
    take(text, "hlL");
    let kind = text.chars().next().ok_or_else(|| value_error("incomplete format"))?;
    *text = &text[kind.len_utf8()..];
    let is_left = flags.contains('-') || width < 0;
    let spec = Spec {
        align: is_left.then_some(Align::Left),
        sign: "+ ".chars().find(|&sign| flags.contains(sign)),
        is_alternate: flags.contains('#'),
        pads_with_zeros: flags.contains('0') && !is_left && !"srabc".contains(kind),
        width: width.unsigned_abs() as usize,
        precision,
        kind: Some(kind),
        ..Spec::default()
    };
    spec.reserve(cx).map(|()| spec)
}

fn convert(cx: &mut Context, spec: Spec, value: Value, is_bytes: bool) -> Result<Option<String>> {
    let kind = spec.kind.unwrap_or_default();
    let text = match kind {
        's' | 'b' | 'c' if is_bytes && !value.is_int() => {
            bytes::contents(cx, value)?.into_iter().map(char::from).collect()
        }
        's' => ops::to_str(cx, value)?.get(cx).into(),
        'r' if !is_bytes => ops::repr(cx, value)?.get(cx).into(),
        'r' | 'a' => str::escape_non_ascii(ops::repr(cx, value)?.get(cx)),
        'c' => value.as_int().map_or_else(|| char::from_value(cx, value), str::character)?.to_string(),
        'e' | 'E' | 'f' | 'F' | 'g' | 'G' => return Ok(Some(spec.float(ops::to_float(cx, value)?))),
        'd' | 'i' | 'u' | 'o' | 'x' | 'X' => {
            let is_decimal = "diu".contains(kind);
            let truncated =
                float::of(cx, value).filter(|_| is_decimal).map(|number| float::to_int(cx, number)).transpose()?;
            let int =
                ops::call_special(cx, if is_decimal { "__int__" } else { "__index__" }, &[truncated.unwrap_or(value)])?;
            let wanted = if is_decimal { "a real number" } else { "an integer" };
            let int = int.ok_or_else(|| {
                type_error(format!("%{kind} format: {wanted} is required, not {}", type_name(cx, value)))
            })?;
            return spec.integer(cx, Int::from_value(cx, int)?).map(Some);
        }
        _ => return Ok(None),
    };
    Ok(Some(spec.text(&text, Align::Right)))
}
