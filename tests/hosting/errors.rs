//! What the host learns of a script's errors.

use dlr::{ErrorKind, ScriptFrame};

use crate::support::in_each_language;

#[test]
fn a_syntax_error_names_the_source_and_line() {
    in_each_language(|s| {
        let source = s.engine.create_source("a = 1\nb = ) 2\n").with_name("rule").with_first_line(10);
        for error in [source.compile().unwrap_err(), source.execute::<()>(&s.scope).unwrap_err()] {
            assert_eq!(error.kind(), ErrorKind::Syntax);
            assert!(error.to_string().starts_with("rule:11: SyntaxError: "), "{error}");
            assert!(error.report().contains("    b = ) 2\n"), "{error:?}");
        }
        assert!(!s.scope.contains_variable("a").unwrap());
    });
}

#[test]
fn an_exception_has_its_type_message_and_frames() {
    in_each_language(|s| {
        s.fixture("outer");
        let error = s.engine.create_source("\nouter()").with_name("job").execute::<()>(&s.scope).unwrap_err();
        let type_name = s.pick(("ValueError", "ArgumentError"));
        assert_eq!((error.kind(), error.type_name(), error.message()), (ErrorKind::Exception, type_name, "no good"));
        let functions: Vec<&str> = error.frames().iter().map(ScriptFrame::function).collect();
        assert!(
            matches!(functions[..], [inner, outer, _] if inner.ends_with("inner") && outer.ends_with("outer")),
            "{error:?}"
        );
        assert_eq!((error.frames()[2].source_name(), error.frames()[2].line()), ("job", 2));
        assert_eq!(error.to_string(), format!("<string>:{}: {type_name}: no good", error.frames()[0].line()));
        assert!(error.frames()[0].source_line().unwrap().contains("no good"));
        assert_eq!(error.exception().unwrap().type_name().unwrap(), type_name);
    });
}

#[test]
fn exit_ends_only_the_entry() {
    in_each_language(|s| {
        let error = s.fail(("import sys\nsys.exit(3)", "exit 3"));
        assert_eq!((error.kind(), error.exit_status()), (ErrorKind::Exit, Some(3)));
        s.check("1 == 1");
    });
}

#[test]
fn an_exception_that_cannot_describe_itself_is_still_reported() {
    in_each_language(|s| {
        let error = s.fail((
            "class Shy(Exception):\n  def __str__(self): raise self\nraise Shy()",
            "class Shy < StandardError\n  def message = raise(self)\nend\nraise Shy",
        ));
        assert_eq!(error.kind(), ErrorKind::Exception);
    });
}
