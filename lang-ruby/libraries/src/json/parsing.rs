//! `JSON.parse`.

use dlr_core::Encoding;
use dlr_library::json::{Builder, Dialect, Flaw, Parser};
use lang_ruby::prelude::*;

struct RubyBuilder {
    json: Value,
    source: Str,
    has_symbol_keys: bool,
    /// What makes a number from the text of a decimal; nil for Floats.
    decimals: Value,
}

impl Builder for RubyBuilder {
    fn string(&mut self, cx: &mut Context, text: &[u8]) -> Result<Value> {
        Ok(string(cx, text).into())
    }

    fn key(&mut self, cx: &mut Context, text: &[u8]) -> Result<Value> {
        match str::from_utf8(text) {
            Ok(name) if self.has_symbol_keys => Ok(symbol(cx, name)),
            _ => Ok(Str::frozen(cx, Encoding::UTF8, text).into()),
        }
    }

    fn float(&mut self, cx: &mut Context, text: &str) -> Result<Value> {
        match text.parse::<f64>() {
            Ok(number) if self.decimals.is_nil() || text.ends_with(['N', 'y']) => Ok(cx.float(number)),
            _ => send(cx, self.decimals, "call", &[string(cx, text).into()]),
        }
    }

    fn begin_array(&mut self, cx: &mut Context) -> Gc<List> {
        Array::new(cx, &[]).0
    }

    fn begin_object(&mut self, cx: &mut Context) -> Result<Value> {
        Ok(Hash::new(cx).into())
    }

    fn insert(&mut self, cx: &mut Context, object: Value, key: Value, value: Value) -> Result<()> {
        Hash::of(cx, object).map_or(Ok(()), |table| table.store(cx, key, value))
    }

    fn error(&mut self, cx: &mut Context, _: &[u8], flaw: Flaw) -> Error {
        let details =
            [self.source.into(), symbol(cx, &format!("{:?}", flaw.kind)), cx.integer(flaw.at), cx.integer(flaw.start)];
        super::raised_by(cx, self.json, "__fail_parsing", &details)
    }
}

#[natives]
pub mod functions {
    #[native]
    fn __parse(
        cx: &mut Context,
        json: Value,
        source: Str,
        options: Hash,
        max_depth: usize,
        decimals: Value,
    ) -> Result<Value> {
        let is_set = |name: &str| options.find_text(cx, name.as_bytes()).is_some_and(|entry| entry.value.is_truthy());
        let dialect = Dialect {
            comments: true,
            trailing_commas: is_set("allow_trailing_comma"),
            non_finite_numbers: is_set("allow_nan"),
            control_characters: is_set("allow_control_characters"),
            lone_surrogates: true,
            partial_numbers: false,
            max_depth: Some(max_depth).filter(|&depth| depth > 0),
        };
        let mut builder = RubyBuilder { json, source, has_symbol_keys: is_set("symbolize_names"), decimals };
        source.with_bytes(cx, |cx, text| Parser::new(text, dialect, &mut builder).document(cx))
    }
}
