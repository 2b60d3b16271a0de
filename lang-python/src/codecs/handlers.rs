//! What becomes of text that cannot be encoded, and of bytes that cannot be decoded.

use std::ops::Range;

use crate::import::call_library;
use crate::objects::Tuple;
use crate::objects::bytes::Bytes;
use crate::objects::str::{escaped, points};
use crate::objects::text::unit_count;
use crate::prelude::*;

/// A part of a string or of bytes that a codec refused.
pub struct Failure<'a> {
    pub encoding: &'a str,
    pub object: Gc<Text>,
    /// In characters or in bytes.
    pub range: Range<usize>,
    pub reason: &'a str,
}

/// What to put in its place, and where to go on.
type Recovery = (Gc<Text>, usize);

impl Failure<'_> {
    fn exception(&self, cx: &mut Context) -> Result<Value> {
        let class = if Str::of(cx, self.object.into()).is_some() {
            &errors::UNICODE_ENCODE_ERROR
        } else {
            &errors::UNICODE_DECODE_ERROR
        };
        let [start, end] = [self.range.start, self.range.end].map(|at| Value::int(at as i64));
        ops::call(
            cx,
            class.class(cx).into(),
            &[new_str(cx, self.encoding), self.object.into(), start, end, new_str(cx, self.reason)],
        )
    }

    pub fn error(&self, cx: &mut Context) -> Error {
        self.exception(cx).map_or_else(|error| error, |exception| ops::raise(cx, exception))
    }

    pub(super) fn recover(&self, cx: &mut Context, handler: Option<Str>) -> Result<Recovery> {
        cx.poll()?;
        let Some(handler) = handler else { return Err(self.error(cx)) };
        if BUILT_IN.contains(&handler.get(cx)) {
            return self.built_in(cx, handler.get(cx)).ok_or_else(|| self.error(cx));
        }
        let (function, exception) =
            (call_library(cx, "_codecs", "lookup_error", &[handler.into()])?, self.exception(cx)?);
        let answer = ops::call(cx, function, &[exception])?;
        let is_decoding = Str::of(cx, self.object.into()).is_none();
        let (replacement, resume) = match Tuple::of(cx, answer).map(|tuple| tuple.0.items(cx)) {
            Some(&[replacement, resume])
                if Str::of(cx, replacement).is_some() || !is_decoding && replacement.is::<Text>(cx) =>
            {
                (replacement, resume)
            }
            _ if is_decoding => return Err(type_error("decoding error handler must return (str, int) tuple")),
            _ => return Err(type_error("encoding error handler must return (str/bytes, int) tuple")),
        };
        let resume = ops::small_index(cx, resume)?;
        let position = dlr_core::library::index::boundary(resume, unit_count(cx, self.object));
        Ok((
            FromValue::from_value(cx, replacement)?,
            position.ok_or_else(|| index_error(format!("position {resume} from error handler out of bounds")))?,
        ))
    }

    /// `None` if the handler cannot help.
    fn built_in(&self, cx: &Context, handler: &str) -> Option<Recovery> {
        match Str::of(cx, self.object.into()) {
            Some(text) => {
                Some((self.replace_characters(cx, handler, text.slice(cx, self.range.clone()))?, self.range.end))
            }
            None => self.replace_bytes(cx, handler, self.object.bytes(cx).get(self.range.start..)?),
        }
    }

    fn replace_characters(&self, cx: &Context, handler: &str, refused: &[u8]) -> Option<Gc<Text>> {
        let each = |show: fn(u32) -> String| Str::new(cx, &points::of(refused).map(show).collect::<String>()).0;
        Some(match handler {
            "ignore" => each(|_| String::new()),
            "replace" => each(|_| "?".into()),
            "backslashreplace" => each(escaped),
            "xmlcharrefreplace" => each(|point| format!("&#{point};")),
            "namereplace" => each(|point| {
                char::from_u32(point)
                    .and_then(unicode_names2::name)
                    .map_or_else(|| escaped(point), |name| format!("\\N{{{name}}}"))
            }),
            "surrogateescape" => {
                let bytes = points::of(refused).map(|point| (0xdc80..0xdd00).contains(&point).then_some(point as u8));
                Bytes::new(cx, &bytes.collect::<Option<Vec<_>>>()?).0
            }
            "surrogatepass" if points::of(refused).all(points::is_surrogate) => match self.code_unit()? {
                (1, _) => Bytes::new(cx, refused).0,
                (size, is_big) => {
                    let unit = |point: u32| {
                        if is_big {
                            point.to_be_bytes()[4 - size..].to_vec()
                        } else {
                            point.to_le_bytes()[..size].to_vec()
                        }
                    };
                    Bytes::new(cx, &points::of(refused).flat_map(unit).collect::<Vec<_>>()).0
                }
            },
            _ => return None,
        })
    }

    fn replace_bytes(&self, cx: &Context, handler: &str, rest: &[u8]) -> Option<Recovery> {
        let refused = rest.get(..self.range.len())?;
        let (text, count) = match handler {
            "ignore" => (Vec::new(), refused.len()),
            "replace" => ("\u{fffd}".into(), refused.len()),
            "backslashreplace" => {
                (refused.iter().flat_map(|&byte| escaped(byte.into()).into_bytes()).collect(), refused.len())
            }
            "surrogateescape" => {
                let count =
                    Some(refused.iter().take_while(|byte| !byte.is_ascii()).count()).filter(|&count| count > 0)?;
                (points::encode(refused[..count].iter().map(|&byte| 0xdc00 + u32::from(byte))), count)
            }
            "surrogatepass" => match (self.code_unit()?, rest) {
                ((1, _), [0xed, 0xa0..0xc0, 0x80..0xc0, ..]) => (rest[..3].to_vec(), 3),
                ((1, _), _) => return None,
                ((size, is_big), _) => {
                    let (unit, append) =
                        (rest.get(..size)?.iter(), |point: u32, &byte: &u8| point << 8 | u32::from(byte));
                    let point = if is_big { unit.fold(0, append) } else { unit.rfold(0, append) };
                    (points::encode([Some(point).filter(|&point| points::is_surrogate(point))?]), size)
                }
            },
            _ => return None,
        };
        Some((Str::from_bytes(cx, &text).0, self.range.start + count))
    }

    /// The size of a code unit and whether it is big-endian, if the encoding is one of Unicode's.
    fn code_unit(&self) -> Option<(usize, bool)> {
        let name = self.encoding.to_ascii_lowercase().replace(['-', '_'], "");
        let size =
            [("utf8", 1), ("utf16", 2), ("utf32", 4)].into_iter().find(|(prefix, _)| name.starts_with(prefix))?.1;
        Some((size, name.ends_with("be") || !name.ends_with("le") && cfg!(target_endian = "big")))
    }
}

const BUILT_IN: [&str; 8] = [
    "strict",
    "ignore",
    "replace",
    "backslashreplace",
    "xmlcharrefreplace",
    "namereplace",
    "surrogateescape",
    "surrogatepass",
];

/// Calls a built-in handler as scripts do, with an exception.
pub fn apply_handler(cx: &mut Context, handler: &str, exception: Value) -> Result<Value> {
    if !errors::UNICODE_ERROR.has_instance(cx, exception) {
        return Err(type_error(format!("don't know how to handle {} in error callback", type_name(cx, exception))));
    }
    let object: Gc<Text> =
        ops::get_attr(cx, exception, "object").and_then(|object| FromValue::from_value(cx, object))?;
    let encoding = ops::get_attr(cx, exception, "encoding").and_then(|name| ops::to_str(cx, name))?.name(cx);
    let mut bound = |name| {
        let bound = ops::get_attr(cx, exception, name).and_then(|bound| ops::small_index(cx, bound))?;
        Ok::<_, Error>((bound.max(0) as usize).min(unit_count(cx, object)))
    };
    let failure = Failure { encoding: &encoding, object, range: bound("start")?..bound("end")?, reason: "" };
    let (replacement, resume) = failure.built_in(cx, handler).ok_or(Error::Raise(exception))?;
    Ok(new_tuple(cx, &[replacement.into(), Value::int(resume as i64)]))
}
