//! Rust's own types, both ways.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::time::Duration;

use dlr::{Bytes, ErrorKind, FromScript, IntoScript};

use crate::support::{Code, Session, assert_says, in_each_language};

/// Checks that `value` equals the script's `literal`, and that both convert to `value`.
#[track_caller]
fn crosses<T: IntoScript + FromScript + Clone + PartialEq + Debug>(s: &Session, value: T, literal: impl Code) {
    s.set("value", value.clone());
    let literal = s.pick(literal);
    assert!(s.engine.execute::<bool>(&format!("value == {literal}"), &s.scope).unwrap(), "{literal}");
    assert_eq!((s.eval::<T>("value"), s.eval::<T>(literal)), (value.clone(), value));
}

#[track_caller]
fn refuses<T: FromScript + Debug>(s: &Session, code: impl Code, words: &str) {
    let error = s.try_eval::<T>(code).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Conversion, "{error:?}");
    assert_says(&error, words);
}

#[test]
fn scalars_cross_unchanged() {
    in_each_language(|s| {
        crosses(s, true, ("True", "true"));
        crosses(s, None::<i64>, ("None", "nil"));
        crosses(s, i64::MIN, "-9223372036854775808");
        crosses(s, u128::MAX, "2 ** 128 - 1");
        crosses(s, 1e100, "1e100");
        crosses(s, "né😀".to_owned(), "'né😀'");
        crosses(s, 'é', "'é'");
        crosses(s, Bytes(vec![0, 255]), (r"b'\x00\xff'", r#""\x00\xff".b"#));
        crosses(s, Duration::from_millis(1500), "1.5");
        assert_eq!(s.eval::<f64>("2 ** 80"), 2f64.powi(80));
    });
}

#[test]
fn collections_cross_unchanged() {
    in_each_language(|s| {
        crosses(s, vec![vec![1], vec![]], "[[1], []]");
        crosses(s, ["a".to_owned(), "b".to_owned()], "['a', 'b']");
        crosses(s, BTreeMap::from([("a".to_owned(), Some(1))]), ("{'a': 1}", "{'a' => 1}"));
        assert_eq!(s.eval::<(i64, String)>(("(1, 'a')", "[1, :a]")), (1, "a".into()));
        assert_eq!(s.eval::<HashMap<String, i64>>(("dict(a=1)", "{ a: 1 }")), HashMap::from([("a".into(), 1)]));
    });
}

#[test]
fn nothing_is_converted_with_loss() {
    in_each_language(|s| {
        refuses::<i64>(s, "3.5", "expected an integer, got a float");
        refuses::<i64>(s, "2 ** 64", "18446744073709551616 does not fit in i64");
        refuses::<u8>(s, "-1", "-1 does not fit in u8");
        refuses::<f64>(s, "2 ** 53 + 1", "does not fit in f64");
        refuses::<f32>(s, "1e100", "does not fit in f32");
        refuses::<bool>(s, "0", "expected a boolean");
        refuses::<i64>(s, ("True", "true"), "got a boolean");
        refuses::<String>(s, "1", "expected text");
        refuses::<String>(s, ("b'a'", "'a'.b"), "got binary data");
        refuses::<Vec<char>>(s, "'abc'", "expected a sequence");
        refuses::<Vec<String>>(s, ("{'a': 1}", "{ a: 1 }"), "expected a sequence");
        refuses::<(i64, i64)>(s, "[1, 2, 3]", "expected 2 elements, got 3");
    });
}

#[test]
fn a_failure_names_its_place() {
    in_each_language(|s| {
        refuses::<Vec<Vec<i64>>>(s, "[[1], [2, 'x']]", "element 1: element 1: expected an integer");
        refuses::<HashMap<i64, i64>>(s, ("{7: 1.5}", "{ 7 => 1.5 }"), "key 7: expected an integer");
        s.run("name = 'x'");
        assert_says(&s.scope.get_variable::<i64>("name").unwrap_err(), "variable 'name'");
    });
}

#[test]
fn invalid_text_is_refused() {
    refuses::<String>(&Session::new(dlr::all_languages(), "ruby"), r#""\xff""#, "not valid UTF-8");
}

#[test]
fn keys_that_become_equal_are_refused() {
    refuses::<HashMap<String, i64>>(&Session::new(dlr::all_languages(), "ruby"), "{ a: 1, 'a' => 2 }", "same key");
}

#[test]
fn text_in_another_encoding_becomes_a_string() {
    assert_eq!(Session::new(dlr::all_languages(), "ruby").eval::<String>("'café'.encode('ISO-8859-1')"), "café");
}

#[test]
fn a_host_s_refusal_is_a_permission_error() {
    let s = Session::new(dlr::all_languages(), "python");
    s.scope.set_function("enter", || Err::<(), _>(std::io::Error::from(std::io::ErrorKind::PermissionDenied))).unwrap();
    assert_eq!(s.fail("enter()").type_name(), "PermissionError");
}
