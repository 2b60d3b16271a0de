//! `str.format`.

use crate::prelude::*;
use crate::runtime::displays::format_field;

struct Filler {
    positional: Gc<List>,
    named: Value,
    /// How many fields have had no name, and whether any has had a number.
    automatic: usize,
    has_numbers: bool,
}

pub fn fill_template(cx: &mut Context, template: Str, positional: Gc<List>, named: Value) -> Result<Value> {
    let template = template.get(cx).to_owned();
    Filler { positional, named, automatic: 0, has_numbers: false }
        .fill(cx, &template, 2)
        .map(|filled| new_str(cx, &filled))
}

impl Filler {
    fn fill(&mut self, cx: &mut Context, mut text: &str, depth: usize) -> Result<String> {
        let mut filled = String::new();
        while let Some(at) = text.find(['{', '}']) {
            let (brace, rest) = (&text[at..=at], &text[at + 1..]);
            filled += &text[..at];
            if let Some(rest) = rest.strip_prefix(brace) {
                (filled, text) = (filled + brace, rest);
                continue;
            }
            if brace == "}" || rest.is_empty() {
                return Err(value_error(format!("Single '{brace}' encountered in format string")));
            }
            let mut open = 1;
            let end = rest.find(|character| {
                open += i32::from(character == '{') - i32::from(character == '}');
                open == 0
            });
            let end = end.ok_or_else(|| value_error("expected '}' before end of string"))?;
            let depth = depth.checked_sub(1).ok_or_else(|| value_error("Max string recursion exceeded"))?;
            filled += self.field(cx, &rest[..end], depth)?.get(cx);
            cx.reserve(filled.len())?;
            text = &rest[end + 1..];
        }
        Ok(filled + text)
    }

    fn field(&mut self, cx: &mut Context, field: &str, depth: usize) -> Result<Str> {
        let mut is_in_brackets = false;
        let name_end = field.find(|character| {
            is_in_brackets = character == '[' || is_in_brackets && character != ']';
            !is_in_brackets && (character == '!' || character == ':')
        });
        let (name, rest) = field.split_at(name_end.unwrap_or(field.len()));
        let (conversion, spec) = rest.split_once(':').unwrap_or((rest, ""));
        let conversion = match conversion {
            "" => None,
            "!r" | "!s" | "!a" => conversion.chars().last(),
            _ => return Err(value_error(format!("Unknown conversion specifier {}", &conversion[1..]))),
        };
        let value = self.value(cx, name)?;
        let spec = self.fill(cx, spec, depth)?;
        format_field(cx, &[value, new_str(cx, &spec)], conversion).and_then(|text| Str::from_value(cx, text))
    }

    fn value(&mut self, cx: &mut Context, name: &str) -> Result<Value> {
        let step = |path: &str| path.find(['.', '[']).unwrap_or(path.len());
        let (first, mut path) = name.split_at(step(name));
        let mut value = self.argument(cx, first)?;
        while !path.is_empty() {
            (value, path) = match path.strip_prefix('[') {
                Some(rest) => {
                    let (key, rest) =
                        rest.split_once(']').ok_or_else(|| value_error("Missing ']' in format string"))?;
                    (
                        ops::get_item(
                            cx,
                            value,
                            key.parse::<u32>().map_or_else(|_| new_str(cx, key), |index| Value::int(index.into())),
                        )?,
                        rest,
                    )
                }
                None => {
                    let rest = path
                        .strip_prefix('.')
                        .ok_or_else(|| value_error("Only '.' or '[' may follow ']' in format field specifier"))?;
                    (ops::get_attr(cx, value, &rest[..step(rest)])?, &rest[step(rest)..])
                }
            };
        }
        Ok(value)
    }

    fn argument(&mut self, cx: &mut Context, name: &str) -> Result<Value> {
        let (automatic, manual) = ("automatic field numbering", "manual field specification");
        let index = match name.parse::<usize>() {
            Ok(_) if self.automatic > 0 => {
                return Err(value_error(format!("cannot switch from {automatic} to {manual}")));
            }
            Err(_) if !name.is_empty() => return ops::get_item(cx, self.named, new_str(cx, name)),
            Err(_) if self.has_numbers => {
                return Err(value_error(format!("cannot switch from {manual} to {automatic}")));
            }
            Ok(index) => index,
            Err(_) => self.automatic,
        };
        if name.is_empty() {
            self.automatic += 1
        } else {
            self.has_numbers = true
        }
        self.positional
            .item(cx, index)
            .ok_or_else(|| index_error(format!("Replacement index {index} out of range for positional args tuple")))
    }
}
