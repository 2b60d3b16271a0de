//! JSON.

use dlr_core::{Context, Encoding, Error, Fault, FaultKind, Gc, List, Result, Shape, Text, Value};
use dlr_library::json::{Builder, Dialect, Escapes, Flaw, FlawKind, Parser, quote};

use crate::in_scope;

/// It makes an object a list of keys and values.
#[derive(Default)]
struct Lists(Option<Flaw>);

impl Builder for Lists {
    fn string(&mut self, cx: &mut Context, text: &[u8]) -> Result<Value> {
        Ok(Text::new(cx, Shape::TEXT, Encoding::UTF8, text).into())
    }

    fn begin_array(&mut self, cx: &mut Context) -> Gc<List> {
        List::new(cx, Shape::LIST, &[])
    }

    fn begin_object(&mut self, cx: &mut Context) -> Result<Value> {
        Ok(self.begin_array(cx).into())
    }

    fn insert(&mut self, cx: &mut Context, object: Value, key: Value, value: Value) -> Result<()> {
        let list = object.downcast::<List>(cx).unwrap();
        list.push(cx, key);
        list.push(cx, value);
        Ok(())
    }

    fn error(&mut self, _: &mut Context, _: &[u8], flaw: Flaw) -> Error {
        self.0 = Some(flaw);
        FaultKind::Value.error("not JSON")
    }
}

fn show(cx: &Context, value: Value) -> String {
    if let Some(list) = value.downcast::<List>(cx) {
        format!("({})", list.items(cx).iter().map(|&item| show(cx, item)).collect::<Vec<_>>().join(" "))
    } else if let Some(text) = value.downcast::<Text>(cx) {
        text.bytes(cx).escape_ascii().to_string()
    } else if let Some(integer) = value.as_ibig(cx) {
        integer.to_string()
    } else {
        value.as_float().map_or_else(|| value.is_truthy().to_string(), |number| format!("{number:?}"))
    }
}

fn parse(cx: &mut Context, text: &str, dialect: Dialect) -> Result<String, Option<Flaw>> {
    let mut builder = Lists::default();
    let outcome = Parser::new(text.as_bytes(), dialect, &mut builder).document(cx);
    outcome.map(|value| show(cx, value)).map_err(|_| builder.0)
}

#[test]
fn values_are_built() {
    in_scope(|cx| {
        let text =
            r#" [{"a": -0, "b\n": 1.5e2}, {"a": [true, null]}, 12345678901234567890, "long enough \ud83d\ude00\/"] "#;
        let expected = r"((a 0 b\n 150.0) (a (true false)) 12345678901234567890 long enough \xf0\x9f\x98\x80/)";
        assert_eq!(parse(cx, text, Dialect::default()).unwrap(), expected);
        Ok(())
    });
}

#[test]
fn flaws_have_a_kind_and_a_place() {
    use FlawKind::*;
    let cases = [
        ("", ExpectedValue, 0, 0),
        ("[1, ]", TrailingArrayComma, 4, 2),
        (r#"{"a":1,}"#, TrailingObjectComma, 7, 6),
        ("[1 2]", ExpectedArrayComma, 3, 3),
        (r#"{"a":1 "b"}"#, ExpectedObjectComma, 7, 7),
        (r#"{"a" 1}"#, ExpectedColon, 5, 5),
        ("{1:2}", ExpectedFirstKey, 1, 1),
        (r#"{"a":1,2}"#, ExpectedKey, 7, 7),
        (r#" "abc"#, UnterminatedString, 5, 1),
        ("\"a\nb\"", ControlCharacter, 2, 0),
        (r#""\x""#, InvalidEscape, 1, 0),
        (r#""\u12""#, InvalidUnicodeEscape, 1, 0),
        (r#""\ud800\u0041""#, LoneSurrogate, 1, 0),
        ("-01", InvalidNumber, 0, 0),
        ("2.e3", InvalidNumber, 0, 0),
        ("-Infinity", ExpectedValue, 0, 0),
        ("1 2", ExtraData, 2, 2),
    ];
    in_scope(|cx| {
        for (text, kind, at, start) in cases {
            assert_eq!(parse(cx, text, Dialect::default()), Err(Some(Flaw { kind, at, start })), "{text}");
        }
        Ok(())
    });
}

#[test]
fn a_dialect_allows_more() {
    let loose = Dialect {
        comments: true,
        trailing_commas: true,
        non_finite_numbers: true,
        control_characters: true,
        lone_surrogates: true,
        partial_numbers: true,
        max_depth: Some(2),
    };
    in_scope(|cx| {
        let text = "/* a */ [[NaN, -Infinity], \"\t\\ud800\",] // b";
        assert_eq!(parse(cx, text, loose).unwrap(), r"((NaN -inf) \t\xed\xa0\x80)");
        let kinds = ["1.", "-", "[[[]]]", "/*/"].map(|text| parse(cx, text, loose).unwrap_err().unwrap().kind);
        assert_eq!(
            kinds,
            [FlawKind::ExtraData, FlawKind::ExpectedValue, FlawKind::TooDeep, FlawKind::UnterminatedComment]
        );
        Ok(())
    });
}

#[test]
fn endless_nesting_fills_the_stack_safely() {
    let scope = dlr_core::Scope::new(&dlr_core::Runtime::new(Vec::new(), Default::default()));
    let text = vec![b'['; 1 << 24];
    let outcome =
        scope.enter(|cx| Parser::new(&text, Dialect::default(), &mut Lists::default()).document(cx).map(drop));
    assert!(matches!(outcome, Err(Error::Fault(fault)) if matches!(*fault, Fault { kind: FaultKind::Recursion, .. })));
}

#[test]
fn strings_are_quoted() {
    in_scope(|cx| {
        let quoted = |escapes| {
            let mut out = Vec::new();
            quote(cx, &mut out, "\x7f\u{2028}/\x08\x01é😀€\"".as_bytes(), escapes).unwrap();
            String::from_utf8(out).unwrap()
        };
        let plain = Escapes::default();
        assert_eq!(quoted(plain), "\"\x7f\u{2028}/\\b\\u0001é😀€\\\"\"");
        assert_eq!(quoted(Escapes { script: true, ..plain }), "\"\x7f\\u2028\\/\\b\\u0001é😀€\\\"\"");
        let ascii = Escapes { non_ascii: true, delete: true, ..plain };
        assert_eq!(quoted(ascii), r#""\u007f\u2028/\b\u0001\u00e9\ud83d\ude00\u20ac\"""#);
        Ok(())
    });
}
