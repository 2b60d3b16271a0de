//! Host functions.

use dlr::{Fault, FaultKind, Function, ScriptValue, Variadic};

use crate::support::{Session, assert_says, in_each_language, in_each_language_of, stressed};

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("out of {0}")]
struct Shortage(&'static str);

#[test]
fn parameters_may_be_borrowed_optional_or_variadic() {
    in_each_language(|s| {
        s.scope.set_function("join", |parts: &[String], with: Option<&str>| parts.join(with.unwrap_or(","))).unwrap();
        s.scope
            .set_function("total", |label: &str, numbers: Variadic<i64>| {
                format!("{label}{}", numbers.0.iter().sum::<i64>())
            })
            .unwrap();
        s.scope.set_function("nothing", || ()).unwrap();
        s.check("join(['a', 'b']) + join(['c', 'd'], '-') == 'a,bc-d'");
        s.check("total('=') + total('=', 1, 2, 3) == '=0=6'");
        s.check(("nothing() is None", "nothing.nil?"));
    });
}

#[test]
fn named_parameters_take_keywords() {
    in_each_language(|s| {
        s.set("span", Function::with_parameters("span", &["low", "high"], |low: i64, high: i64| high - low));
        s.check(("span(high=5, low=2) == 3", "span(high: 5, low: 2) == 3"));
        assert_says(&s.fail(("span(1, hihg=2)", "span(1, hihg: 2)")), "span() has no parameter 'hihg'");
        assert_says(&s.fail("span(1)"), "span() is missing the argument 'high'");
    });
}

#[test]
fn wrong_arguments_are_the_script_s_own_errors() {
    in_each_language(|s| {
        s.scope.set_function("add", |a: i64, b: i64| a + b).unwrap();
        let error = s.fail("add(1)");
        assert_eq!(error.type_name(), s.pick(("TypeError", "ArgumentError")));
        assert_eq!(error.message(), "add() takes 2 arguments, but got 1");
        let error = s.fail("add(1, 2.5)");
        assert_eq!(
            (error.type_name(), error.message()),
            ("TypeError", "add() argument 2: expected an integer, got a float")
        );
    });
}

#[test]
fn an_error_is_an_exception_and_comes_back_as_itself() {
    in_each_language(|s| {
        s.scope.set_function("bake", || Err::<(), _>(Shortage("flour"))).unwrap();
        s.scope.set_function("find", || Err::<(), _>(Fault::new(FaultKind::Index, "too far"))).unwrap();
        assert_eq!(s.fail("bake()").downcast_ref(), Some(&Shortage("flour")));
        let rescue = |name| {
            s.fixture("rescued").invoke::<String>((s.scope.get_variable::<ScriptValue>(name).unwrap(),)).unwrap()
        };
        assert_eq!([rescue("bake"), rescue("find")], ["RuntimeError: out of flour", "IndexError: too far"]);
    });
}

#[test]
fn a_panic_is_an_exception() {
    in_each_language(|s| {
        s.scope.set_function("explode", |code: i64| -> i64 { panic!("code {code}") }).unwrap();
        assert_says(&s.fail("explode(7)"), "explode() panicked: code 7");
        s.check("1 + 1 == 2");
    });
}

#[test]
fn a_function_can_use_its_own_scope() {
    in_each_language(|s| {
        let (engine, scope) = (s.engine.clone(), s.scope.downgrade());
        s.scope.set_function("run", move |code: &str| engine.execute::<ScriptValue>(code, &scope.upgrade()?)).unwrap();
        s.scope.set_function("apply", |value: i64, callback: ScriptValue| callback.invoke::<i64>((value,))).unwrap();
        s.check("run('run(\"[40]\")')[0] + 2 == 42");
        s.check(("apply(2, lambda x: x * 3) == 6", "apply(2) { |x| x * 3 } == 6"));
    });
}

#[test]
fn an_exception_passes_through_the_host_unchanged() {
    in_each_language(|s| {
        s.scope.set_function("through", |callback: ScriptValue| callback.invoke::<()>(())).unwrap();
        s.fixture("outer");
        let error = s.fail(("through(outer)", "through { outer }"));
        assert_eq!((error.type_name(), error.message()), (s.pick(("ValueError", "ArgumentError")), "no good"));
    });
}

#[test]
fn recursion_through_the_host_ends_in_an_exception() {
    in_each_language_of(dlr::all_languages(), |s| {
        s.scope.set_function("through", |callback: ScriptValue| callback.invoke::<()>(())).unwrap();
        let error = s.fail(("def again(): through(again)\nagain()", "def again = through { again }\nagain"));
        assert_eq!(error.type_name(), s.pick(("RecursionError", "SystemStackError")));
    });
}

#[test]
fn ruby_s_break_passes_through_the_host() {
    let s = Session::new(stressed(), "ruby");
    let each = |callback: ScriptValue| (1..).try_for_each(|number: i64| callback.invoke::<()>((number,)));
    s.scope.set_function("count_up", each).unwrap();
    s.check("count_up { |n| break n if n == 3 } == 3");
}

#[test]
fn a_fiber_cannot_be_suspended_inside_a_host_function() {
    let s = Session::new(stressed(), "ruby");
    s.scope.set_function("through", |callback: ScriptValue| callback.invoke::<()>(())).unwrap();
    assert_says(&s.fail("Fiber.new { through { Fiber.yield } }.resume"), "host");
    // A suspended host frame would have kept the scope's lock.
    std::thread::scope(|threads| _ = threads.spawn(|| s.check("1 == 1")));
}
