//! `_codecs`: the codecs that are written in Rust. `python/_codecs.py` adds the registry and their usual names.

use dlr_library::charset::{Charset, Undecodable};
use lang_python::codecs::{Codec, Step, apply_handler, decode_with, encode_with};
use lang_python::import::ModuleDef;
use lang_python::objects::buffer::Element;
use lang_python::objects::bytes::Bytes;
use lang_python::objects::str::points;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("_codecs", &[functions::NATIVES]);

const UNDEFINED: &str = "character maps to <undefined>";

fn encoded(cx: &Context, bytes: &[u8], text: Str) -> Value {
    new_tuple(cx, &[new_bytes(cx, bytes), Value::int(text.count(cx) as i64)])
}

fn decoded(cx: &Context, (text, length): (Str, usize)) -> Value {
    new_tuple(cx, &[text.into(), Value::int(length as i64)])
}

/// A UTF-16 or UTF-32 with a known order.
#[derive(Clone, Copy)]
struct Wide {
    unit: Element,
    is_big_endian: bool,
}

impl Wide {
    fn named(name: &str) -> Option<Self> {
        let (size, order) = name.strip_prefix("utf-")?.split_once('-')?;
        Some(Self { unit: Element::BYTE.with_size(if size == "16" { 2 } else { 4 }), is_big_endian: order == "be" })
    }

    fn write(self, point: u32, bytes: &mut Vec<u8>) -> bool {
        let Some(character) = char::from_u32(point) else { return false };
        let units = if self.unit.size() == 2 {
            character.encode_utf16(&mut [0; 2]).iter().map(|&unit| unit.into()).collect()
        } else {
            vec![point]
        };
        units.into_iter().for_each(|unit| bytes.extend(self.unit.store(unit.into(), self.is_big_endian)));
        true
    }

    fn read(self, rest: &[u8], text: &mut Vec<u8>, is_final: bool) -> Step {
        let size = self.unit.size();
        let unit = |index: usize| {
            rest.get(index * size..(index + 1) * size).map(|unit| self.unit.load(unit, self.is_big_endian) as u32)
        };
        let (point, length) = match (unit(0), unit(1)) {
            (None, _) | (Some(0xd800..0xdc00), None) if !is_final && (size == 2 || rest.len() < size) => {
                return Step::Unfinished;
            }
            (None, _) => return Step::Invalid(rest.len(), "truncated data"),
            (Some(0xd800..0xe000), _) if size == 4 => {
                return Step::Invalid(4, "code point in surrogate code point range(0xd800, 0xe000)");
            }
            (Some(0x11_0000..), _) => return Step::Invalid(4, "code point not in range(0x110000)"),
            (Some(high @ 0xd800..0xdc00), Some(low @ 0xdc00..0xe000)) => {
                (0x1_0000 + ((high & 0x3ff) << 10 | low & 0x3ff), 4)
            }
            (Some(0xd800..0xdc00), None) => return Step::Invalid(rest.len(), "unexpected end of data"),
            (Some(0xd800..0xdc00), _) => return Step::Invalid(2, "illegal UTF-16 surrogate"),
            (Some(0xdc00..0xe000), _) => return Step::Invalid(2, "illegal encoding"),
            (Some(point), _) => (point, size),
        };
        points::push(text, point);
        Step::Took(length)
    }
}

fn charset(cx: &Context, name: &str) -> Result<Charset> {
    Charset::named(name).ok_or_else(|| errors::LOOKUP_ERROR.error(cx, format!("unknown encoding: {name}")))
}

/// What `mapping` has for `code`, unless that is nothing or `None`.
fn mapped(cx: &mut Context, mapping: Value, code: u32) -> Result<Option<Value>> {
    let found = ops::get_item(cx, mapping, Value::int(code.into()));
    Ok(ops::unless(cx, found, &errors::LOOKUP_ERROR)?.filter(|found| !found.is_nil()))
}

#[natives]
mod functions {
    #[native]
    fn _encode(cx: &mut Context, name: Name, text: Str, errors: OrNil<Str>) -> Result<Value> {
        let bytes = match (Codec::named(&name), Wide::named(&name)) {
            (Some(codec), _) => codec.encode(cx, text, errors.0)?,
            (_, Some(wide)) => {
                encode_with(cx, (&name, "surrogates not allowed"), text, errors.0, &mut |_, point, bytes| {
                    Ok(wide.write(point, bytes))
                })?
            }
            _ => {
                let (charset, mut buffer) = (charset(cx, &name)?, [0; 4]);
                encode_with(cx, (&name, "illegal multibyte sequence"), text, errors.0, &mut |_, point, bytes| {
                    Ok(char::from_u32(point)
                        .and_then(|character| charset.encode(character, &mut buffer))
                        .map(|it| bytes.extend_from_slice(it))
                        .is_some())
                })?
            }
        };
        Ok(encoded(cx, &bytes, text))
    }

    #[native]
    fn _decode(cx: &mut Context, name: Name, data: Bytes, errors: OrNil<Str>, is_final: bool) -> Result<Value> {
        let outcome = match (Codec::named(&name), Wide::named(&name)) {
            (Some(codec), _) => codec.decode(cx, data, errors.0, is_final)?,
            (_, Some(wide)) => {
                decode_with(cx, &name, data, errors.0, &mut |_, rest, text| Ok(wide.read(rest, text, is_final)))?
            }
            _ => {
                let charset = charset(cx, &name)?;
                decode_with(cx, &name, data, errors.0, &mut |_, rest, text| {
                    Ok(match charset.decode(rest) {
                        Ok((character, length)) => {
                            points::push(text, character.into());
                            Step::Took(length)
                        }
                        Err(Undecodable::Incomplete) if is_final => {
                            Step::Invalid(rest.len(), "incomplete multibyte sequence")
                        }
                        Err(Undecodable::Incomplete) => Step::Unfinished,
                        Err(Undecodable::Invalid) => Step::Invalid(1, "illegal multibyte sequence"),
                    })
                })?
            }
        };
        Ok(decoded(cx, outcome))
    }

    #[native]
    fn _is_multibyte(name: Name) -> bool {
        Charset::named(&name).is_some_and(|charset| !charset.is_single_byte())
    }

    #[native]
    fn _apply_handler(cx: &mut Context, name: Name, exception: Value) -> Result<Value> {
        apply_handler(cx, &name, exception)
    }

    #[native]
    fn charmap_encode(cx: &mut Context, text: Str, errors: OrNil<Str>, mapping: OrNil<Value>) -> Result<Value> {
        let Some(mapping) = mapping.0 else { return _encode(cx, "latin-1".into(), text, errors) };
        let bytes = encode_with(cx, ("charmap", UNDEFINED), text, errors.0, &mut |cx, point, bytes| {
            let Some(found) = mapped(cx, mapping, point)? else { return Ok(false) };
            match (Bytes::of(cx, found), found.as_integer(cx)) {
                (Some(several), _) => bytes.extend_from_slice(several.get(cx)),
                (_, Some(byte)) => bytes.push(byte),
                _ => return Err(type_error("character mapping must return integer in range(256), bytes or None")),
            }
            Ok(true)
        })?;
        Ok(encoded(cx, &bytes, text))
    }

    #[native]
    fn charmap_decode(cx: &mut Context, data: Bytes, errors: OrNil<Str>, mapping: OrNil<Value>) -> Result<Value> {
        const NO_CHARACTER: u32 = 0xfffe;
        let Some(mapping) = mapping.0 else { return _decode(cx, "latin-1".into(), data, errors, true) };
        let table: Option<Vec<u32>> = Str::of(cx, mapping).map(|table| table.points(cx).collect());
        let outcome = decode_with(cx, "charmap", data, errors.0, &mut |cx, rest, text| {
            let found: Vec<u32> = match &table {
                Some(table) => vec![table.get(usize::from(rest[0])).copied().unwrap_or(NO_CHARACTER)],
                None => match mapped(cx, mapping, rest[0].into())? {
                    None => vec![NO_CHARACTER],
                    Some(found) if let Some(found) = Str::of(cx, found) => found.points(cx).collect(),
                    Some(found) => {
                        vec![found.as_integer(cx).filter(|&point| point <= points::MAX).ok_or_else(|| {
                            type_error("character mapping must return integer in range(0x110000), None or str")
                        })?]
                    }
                },
            };
            if found == [NO_CHARACTER] {
                return Ok(Step::Invalid(1, UNDEFINED));
            }
            found.into_iter().for_each(|point| points::push(text, point));
            Ok(Step::Took(1))
        })?;
        Ok(decoded(cx, outcome))
    }
}
