//! What passes through the host and both languages: variables, errors and garbage.

use std::sync::Arc;

use dlr::{ErrorKind, HostObject, ScriptScope, ScriptValue};

use crate::{Test, define_objects, eval};

pub const TESTS: &[(&str, Test)] = &[
    ("variables_are_shared", variables_are_shared),
    ("compiled_ruby_cannot_know_the_variables", compiled_ruby_cannot_know_the_variables),
    ("functions_describe_themselves", functions_describe_themselves),
    ("one_traceback_has_every_frame", one_traceback_has_every_frame),
    ("a_cycle_through_both_languages_is_collected", a_cycle_through_both_languages_is_collected),
];

fn variables_are_shared(scope: &ScriptScope) -> dlr::Result<()> {
    eval::<()>(scope, "python", "limit = 10\nRATE = 2\nname = 'a'\ndef format(x): return -x\ndef answer(): return 42")?;
    let ruby = "def scaled = limit * RATE\nclass Own; def format(x) = x; def go = format(1); end\ntotal = limit -1";
    eval::<()>(scope, "ruby", ruby)?;
    assert_eq!(eval::<Vec<i64>>(scope, "ruby", "[format(1), Own.new.go, answer, scaled]")?, [-1, 1, 42, 20]);
    assert_eq!(eval::<Vec<i64>>(scope, "python", "[total, scaled(), Own().go()]")?, [9, 20, 1]);
    assert!(eval::<bool>(scope, "ruby", "name.frozen?")?);

    eval::<()>(scope, "ruby", "require 'greetings'; String")?;
    assert!(!scope.contains_variable("Greetings")? && !scope.contains_variable("String")?);
    Ok(())
}

fn compiled_ruby_cannot_know_the_variables(scope: &ScriptScope) -> dlr::Result<()> {
    scope.set_variable("limit", 10)?;
    let run = |code| scope.runtime().engine("ruby")?.create_source(code).compile()?.execute::<i64>(scope);
    assert_eq!([run("limit - 1")?, run("limit += 1")?], [9, 11]);
    let error = run("limit -1").unwrap_err();
    assert!(error.message().contains("'limit' is a variable"), "{error}");
    Ok(())
}

fn functions_describe_themselves(scope: &ScriptScope) -> dlr::Result<()> {
    define_objects(scope, "ruby")?;
    assert_eq!(scope.get_variable::<ScriptValue>("shout")?.signatures()?, ["shout(text, suffix: ...)"]);
    let scale: ScriptValue = eval(scope, "python", "def scale(x, /, by=2, *more, exact, **rest): 'Scales.'\nscale")?;
    assert_eq!(scale.signatures()?, ["scale(x, /, by=2, *more, exact, **rest)"]);
    assert_eq!(scale.documentation()?.as_deref(), Some("Scales."));
    Ok(())
}

fn one_traceback_has_every_frame(scope: &ScriptScope) -> dlr::Result<()> {
    scope.set_function("relay", |function: ScriptValue| function.invoke::<()>(()))?;
    eval::<()>(scope, "python", "def innermost(): 1 / 0\ndef outer(): middle()\ndef outermost(): relay(outer)")?;
    eval::<()>(scope, "ruby", "def middle = innermost")?;
    for _ in 0..4 {
        let error = scope.get_variable::<ScriptValue>("outermost")?.invoke::<()>(()).unwrap_err();
        assert_eq!((error.kind(), error.type_name()), (ErrorKind::Exception, "ZeroDivisionError"));
        let functions: Vec<_> = error.frames().iter().map(|frame| frame.function()).collect();
        assert_eq!(functions, ["innermost", "Object#middle", "outer", "outermost"]);
        let report = error.report();
        assert!(report.contains("relay(outer)\n  <host> in relay\n  <string>:2 in outer\n"), "{report}");
        assert!(report.contains("def middle = innermost\n"), "{report}");
    }
    let report = eval::<()>(scope, "ruby", "relay(-> { relay(-> { raise 'no' }) })").unwrap_err().report();
    assert_eq!(report.matches("})\n  <host> in relay\n").count(), 2, "{report}");
    Ok(())
}

#[derive(HostObject)]
struct Witness {
    _alive: Arc<()>,
}

fn a_cycle_through_both_languages_is_collected(scope: &ScriptScope) -> dlr::Result<()> {
    const CYCLES: usize = 100;
    eval::<()>(scope, "ruby", "Link = Struct.new(:owner, :witness)")?;
    eval::<()>(scope, "python", "class Node:\n    def __init__(self, witness): self.link = Link(self, witness)")?;
    let (node, alive) = (scope.get_variable::<ScriptValue>("Node")?, Arc::new(()));
    let nodes = (0..CYCLES).map(|_| node.create_instance((Witness { _alive: alive.clone() },)));
    let nodes = nodes.collect::<dlr::Result<Vec<ScriptValue>>>()?;
    scope.collect_garbage()?;
    assert_eq!(Arc::strong_count(&alive) - 1, CYCLES);
    drop(nodes);
    scope.collect_garbage()?;
    // The stack is scanned conservatively, so a stale word may keep the last.
    assert!(Arc::strong_count(&alive) - 1 <= 2);
    Ok(())
}
