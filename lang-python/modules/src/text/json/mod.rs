//! `_json`, on the shared parser.

mod encoder;

use dlr_library::json::{self, Builder, Dialect, Escapes, Flaw, FlawKind, Parser};
use lang_python::import::{ModuleDef, call_library};
use lang_python::objects::str::from_utf8;
use lang_python::objects::{float, int};
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("_json", &[functions::NATIVES]).initialize(|cx, module| {
    module.set(cx, "make_scanner", SCANNER.class(cx).into());
    module.set(cx, "make_encoder", encoder::ENCODER.class(cx).into());
    Ok(())
});
static SCANNER: TypeDef = TypeDef::new("Scanner", storage::<Scanner>, &[scanner::NATIVES]).module("_json").sealed();

/// A decoder's options. Each hook is `None` where it would do what the parser does anyway.
#[derive(Clone, Copy, Default, Trace)]
struct Scanner {
    is_strict: bool,
    object_hook: Option<Value>,
    pairs_hook: Option<Value>,
    parse_int: Option<Value>,
    parse_float: Option<Value>,
    parse_constant: Value,
}

struct Reader {
    options: Scanner,
    document: Str,
}

impl Builder for Reader {
    fn string(&mut self, cx: &mut Context, text: &[u8]) -> Result<Value> {
        Ok(from_utf8(cx, text))
    }

    fn integer(&mut self, cx: &mut Context, text: &str) -> Result<Value> {
        match (self.options.parse_int, text.parse::<i64>()) {
            (None, Ok(small)) => Ok(cx.integer(small)),
            (hook, _) => ops::call(cx, hook.unwrap_or_else(|| int::INT.class(cx).into()), &[new_str(cx, text)]),
        }
    }

    fn float(&mut self, cx: &mut Context, text: &str) -> Result<Value> {
        match if text.ends_with(['N', 'y']) { Some(self.options.parse_constant) } else { self.options.parse_float } {
            Some(hook) => ops::call(cx, hook, &[new_str(cx, text)]),
            None => Ok(cx.float(text.parse().expect("the parser has checked the digits"))),
        }
    }

    fn begin_array(&mut self, cx: &mut Context) -> Gc<List> {
        List::new(cx, lang_python::objects::list::LIST.shape(cx), &[])
    }

    fn begin_object(&mut self, cx: &mut Context) -> Result<Value> {
        Ok(if self.options.pairs_hook.is_some() { new_list(cx, &[]) } else { Dict::new(cx).into() })
    }

    fn insert(&mut self, cx: &mut Context, object: Value, key: Value, value: Value) -> Result<()> {
        match object.downcast(cx) {
            Some(table) => Dict(table).set(cx, key, value),
            None => Gc::<List>::from_value(cx, object).map(|pairs| pairs.push(cx, new_tuple(cx, &[key, value]))),
        }
    }

    fn end_object(&mut self, cx: &mut Context, object: Value) -> Result<Value> {
        self.options.pairs_hook.or(self.options.object_hook).map_or(Ok(object), |hook| ops::call(cx, hook, &[object]))
    }

    fn error(&mut self, cx: &mut Context, _: &[u8], Flaw { kind, at, start }: Flaw) -> Error {
        let position = |cx: &Context, offset: usize| {
            Value::int(self.document.index_at(cx, offset.min(self.document.bytes(cx).len())) as i64)
        };
        let (message, offset) = match kind {
            FlawKind::ExpectedFirstKey | FlawKind::ExpectedKey => {
                ("Expecting property name enclosed in double quotes", at)
            }
            FlawKind::ExpectedColon => ("Expecting ':' delimiter", at),
            FlawKind::ExpectedArrayComma | FlawKind::ExpectedObjectComma => ("Expecting ',' delimiter", at),
            FlawKind::TrailingArrayComma => ("Illegal trailing comma before end of array", start),
            FlawKind::TrailingObjectComma => ("Illegal trailing comma before end of object", start),
            FlawKind::UnterminatedString => ("Unterminated string starting at", start),
            FlawKind::ControlCharacter => ("Invalid control character at", at),
            FlawKind::InvalidEscape => ("Invalid \\escape", at),
            FlawKind::InvalidUnicodeEscape => ("Invalid \\uXXXX escape", at + 1),
            _ => return Error::Raise(errors::STOP_ITERATION.exception(cx, &[position(cx, at)])),
        };
        let args = [new_str(cx, message), self.document.into(), position(cx, offset)];
        call_library(cx, "json.decoder", "JSONDecodeError", &args)
            .map_or_else(|error| error, |exception| ops::raise(cx, exception))
    }
}

/// What `parse` reads from `start`, and where it stops.
fn scan(
    cx: &mut Context,
    options: Scanner,
    document: Str,
    start: usize,
    parse: fn(&mut Parser<Reader>, &mut Context) -> Result<Value>,
) -> Result<Value> {
    let dialect = Dialect {
        non_finite_numbers: true,
        control_characters: !options.is_strict,
        lone_surrogates: true,
        partial_numbers: true,
        ..Dialect::default()
    };
    document.0.with_bytes(cx, |cx, text| {
        let mut reader = Reader { options, document };
        let mut parser = Parser::new(text, dialect, &mut reader);
        parser.at = document.offset(cx, start);
        let value = parse(&mut parser, cx)?;
        Ok(new_tuple(cx, &[value, Value::int(document.index_at(cx, parser.at) as i64)]))
    })
}

fn quoted(cx: &mut Context, text: Value, is_ascii: bool) -> Result<Value> {
    let text = Str::of(cx, text)
        .ok_or_else(|| type_error(format!("first argument must be a string, not {}", type_name(cx, text))))?;
    let mut out = Vec::new();
    quote(cx, &mut out, text, is_ascii).map(|()| from_utf8(cx, &out))
}

fn quote(cx: &mut Context, out: &mut Vec<u8>, text: Str, is_ascii: bool) -> Result<()> {
    cx.reserve(out.len() + text.bytes(cx).len())?;
    json::quote(cx, out, text.bytes(cx), Escapes { non_ascii: is_ascii, delete: is_ascii, script: false })
}

#[natives]
mod scanner {
    #[native]
    fn __new__(cx: &mut Context, _class: Value, #[named] context: Value) -> Result<Value> {
        let is_strict = ops::get_attr(cx, context, "strict").and_then(|strict| ops::truth(cx, strict))?;
        let [plain_int, plain_float] = [&int::INT, &float::FLOAT].map(|class| class.class(cx).into());
        let mut hook =
            |name, plain| ops::get_attr(cx, context, name).map(|hook| Some(hook).filter(|&hook| hook != plain));
        let scanner = Scanner {
            is_strict,
            object_hook: hook("object_hook", Value::NIL)?,
            pairs_hook: hook("object_pairs_hook", Value::NIL)?,
            parse_int: hook("parse_int", plain_int)?,
            parse_float: hook("parse_float", plain_float)?,
            parse_constant: hook("parse_constant", Value::NIL)?.unwrap_or_default(),
        };
        Ok(SCANNER.alloc(cx, scanner))
    }

    #[native]
    fn __call__(cx: &mut Context, this: Gc<Scanner>, #[named] string: Str, #[named] idx: i64) -> Result<Value> {
        let start = idx.try_into().map_err(|_| value_error("idx cannot be negative"))?;
        scan(cx, *this.get(cx), string, start, |parser, cx| parser.value(cx))
    }
}

#[natives]
mod functions {
    #[native]
    fn scanstring(cx: &mut Context, string: Str, end: i64, #[default(true)] strict: bool) -> Result<Value> {
        let start = usize::try_from(end)
            .ok()
            .filter(|&start| start <= string.count(cx))
            .ok_or_else(|| value_error("end is out of bounds"))?;
        scan(cx, Scanner { is_strict: strict, ..Scanner::default() }, string, start, |parser, cx| {
            parser.rest_of_string(cx)
        })
    }

    #[native]
    fn encode_basestring(cx: &mut Context, text: Value) -> Result<Value> {
        quoted(cx, text, false)
    }

    #[native]
    fn encode_basestring_ascii(cx: &mut Context, text: Value) -> Result<Value> {
        quoted(cx, text, true)
    }
}
