//! Runtimes, engines, scopes and compiled code.

use std::sync::Arc;
use std::thread;

use dlr::*;

use crate::support::{assert_says, in_each_language};

#[test]
fn the_handles_are_send_sync_and_static() {
    fn check<T: Send + Sync + 'static>() {}
    check::<(ScriptRuntime, RuntimeBuilder, ScriptEngine, ScriptSource, CompiledCode, ScriptScope, ScriptValue)>();
    check::<(ScriptError, Limits, InterruptHandle, ObjectOperations, WeakScope, Host<Vec<i64>>, CallArguments)>();
}

#[test]
fn engines_are_found_by_name_or_extension() {
    let runtime = ScriptRuntime::builder().language(Python).language(Ruby).build().unwrap();
    assert_eq!(runtime.engine("PY").unwrap().name(), "python");
    assert_eq!(runtime.engine_for_extension(".rb").unwrap().name(), "ruby");
    assert_eq!(runtime.engine("host").unwrap_err().kind(), ErrorKind::UnknownLanguage);
    assert_says(&runtime.execute_file("notes.txt").unwrap_err(), "known: py");
    assert_says(&runtime.execute_file("absent.py").unwrap_err(), "cannot read absent.py");
    assert_says(&all_languages().language(Ruby).build().unwrap_err(), "two languages are named ruby");
}

#[test]
fn one_scope_serves_every_language() {
    let runtime = all_languages().build().unwrap();
    let scope = runtime.create_scope();
    scope.set_variable("limit", 10).unwrap();
    scope.set_function("add", |a: i64, b: i64| a + b).unwrap();
    runtime.engine("python").unwrap().execute::<()>("def double(x): return x * 2", &scope).unwrap();
    let total: i64 = runtime.engine("ruby").unwrap().execute("total = add(double(limit), 1)", &scope).unwrap();
    assert_eq!((total, scope.get_variable::<i64>("total").unwrap()), (21, 21));
}

#[test]
fn variables_can_be_set_listed_and_removed() {
    in_each_language(|s| {
        s.set("a", 1);
        s.run("b = a + 1");
        assert_eq!(s.scope.try_get_variable::<i64>("b").unwrap(), Some(2));
        assert!(s.scope.variable_names().unwrap().contains(&"b".into()));
        assert!(s.scope.remove_variable("a").unwrap() && !s.scope.contains_variable("a").unwrap());
        assert_eq!(s.scope.get_variable::<i64>("a").unwrap_err().kind(), ErrorKind::MissingVariable);
        assert_eq!(s.fail("a").type_name(), "NameError");
    });
}

#[test]
fn scopes_are_isolated() {
    in_each_language(|s| {
        s.run(("import math\nmath.pi = 3", "class Integer; def three = 3; end"));
        let other = s.engine.runtime().create_scope();
        assert!(
            s.engine.execute::<bool>(s.pick(("import math\nmath.pi > 3", "!1.respond_to?(:three)")), &other).unwrap()
        );
    });
}

#[test]
fn a_file_runs_in_a_new_scope() {
    in_each_language(|s| {
        let path = s.pick(("tests/hosting/fixtures/library/answers.py", "tests/hosting/fixtures/library/answers.rb"));
        assert_eq!(s.engine.runtime().execute_file(path).unwrap().get_variable::<i64>("ANSWER").unwrap(), 42);
    });
}

#[test]
fn compiled_code_runs_in_any_scope_on_any_thread() {
    in_each_language(|s| {
        let code = s.engine.create_source("limit + 1").with_name("rule").compile().unwrap();
        thread::scope(|threads| {
            for base in [0, 1000] {
                let (code, scope) = (&code, s.engine.runtime().create_scope());
                threads.spawn(move || {
                    for limit in base..base + 50 {
                        scope.set_variable("limit", limit).unwrap();
                        assert_eq!(code.execute::<i64>(&scope).unwrap(), limit + 1);
                    }
                });
            }
        });
    });
}

#[test]
fn compiled_code_keeps_its_rules() {
    in_each_language(|s| {
        s.set("limit", 1);
        let code = s.engine.create_source("limit * 2 + 1").compile().unwrap();
        let counts = [(); 3].map(|()| {
            assert_eq!(code.execute::<i64>(&s.scope).unwrap(), 3);
            s.scope.stats().map(|stats| stats.rules_bound + stats.l2_hits).unwrap()
        });
        assert_eq!(counts[1], counts[2]);
    });
}

#[test]
fn threads_take_turns_in_one_scope() {
    in_each_language(|s| {
        let counter: ScriptValue = s.fixture("Counter").create_instance((0,)).unwrap();
        thread::scope(|threads| {
            for _ in 0..3 {
                threads.spawn(|| (0..50).for_each(|_| counter.invoke_member::<()>("bump", (1,)).unwrap()));
            }
        });
        assert_eq!(counter.get_member::<i64>("n").unwrap(), 150);
    });
}

#[test]
fn handles_of_different_runtimes_do_not_mix() {
    in_each_language(|s| {
        let stranger = all_languages().build().unwrap().create_scope();
        assert_eq!(s.engine.execute::<()>("1", &stranger).unwrap_err().kind(), ErrorKind::Usage);
        assert_says(&stranger.set_variable("list", s.eval::<ScriptValue>("[1]")).unwrap_err(), "another runtime");
    });
}

#[test]
fn dropping_or_closing_a_scope_frees_what_it_holds() {
    in_each_language(|s| {
        let token = Arc::new(());
        let scopes = [s.engine.runtime().create_scope(), s.scope.clone()];
        for scope in &scopes {
            let held = token.clone();
            scope.set_function("count", move || Arc::strong_count(&held)).unwrap();
            s.engine.execute::<()>("count()", scope).unwrap();
        }
        let list: ScriptValue = s.eval("[1]");
        drop(scopes);
        assert_eq!(Arc::strong_count(&token), 2);
        s.scope.close().unwrap();
        assert_eq!(Arc::strong_count(&token), 1);
        assert_eq!(list.length().unwrap_err().kind(), ErrorKind::Closed);
    });
}
