//! `_string`: the parser of `str.format`, for `string.Formatter`.

use lang_python::format::template::{self, Field};
use lang_python::import::ModuleDef;
use lang_python::objects::str::from_utf8;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("_string", &[functions::NATIVES]);

#[natives]
mod functions {
    #[native]
    fn formatter_parser(cx: &mut Context, template: Str) -> Result<Value> {
        let (mut text, mut pieces) = (template.bytes(cx), Vec::new());
        while !text.is_empty() {
            let (plain, field) = template::take_piece(&mut text)?;
            let parts = |Field { name, conversion, spec }| {
                [
                    from_utf8(cx, name),
                    from_utf8(cx, spec),
                    conversion.map_or(Value::NIL, |it| new_str(cx, &it.to_string())),
                ]
            };
            pieces.push(new_tuple(cx, &[&[from_utf8(cx, plain)][..], &field.map(parts).unwrap_or_default()].concat()));
        }
        ops::iter(cx, new_list(cx, &pieces))
    }

    #[native]
    fn formatter_field_name_split(cx: &mut Context, name: Str) -> Result<Value> {
        let ((first, mut path), mut steps) = (template::split_name(name.bytes(cx)), Vec::new());
        while !path.is_empty() {
            let (is_attribute, key) = template::take_step(cx, &mut path)?;
            steps.push(new_tuple(cx, &[is_attribute.into(), key]));
        }
        let first = template::key(cx, first)?;
        ops::iter(cx, new_list(cx, &steps)).map(|steps| new_tuple(cx, &[first, steps]))
    }
}
