//! Sprig, which is written on the public API alone, gets what the built-in languages do.

use std::time::Duration;

use dlr::{ErrorKind, Limits, ScriptScope};

use crate::{Test, define_objects, eval, load};

pub const TESTS: &[(&str, Test)] = &[
    ("sprig::has_closures_prototypes_and_errors", has_closures_prototypes_and_errors),
    ("sprig::lends_its_objects", lends_its_objects),
    ("sprig::uses_everyones_objects", uses_everyones_objects),
    ("sprig::is_quoted_exactly_by_the_manual", is_quoted_exactly_by_the_manual),
    ("sprig::obeys_limits", obeys_limits),
    ("sprig::is_compiled_and_stops_at_the_end_of_the_stack", is_compiled_and_stops_at_the_end_of_the_stack),
];

fn with_accounts(scope: &ScriptScope) -> dlr::Result<()> {
    scope.set_function("say", |_: &str| ())?;
    load(scope, "examples/sprig/accounts.sprig")
}

fn check(scope: &ScriptScope, language: &str, claims: &[&str]) -> dlr::Result<()> {
    claims.iter().try_for_each(|claim| eval(scope, language, claim).map(|holds: bool| assert!(holds, "{claim}")))
}

/// The excerpts cannot be compiled by themselves.
fn is_quoted_exactly_by_the_manual(_: &ScriptScope) -> dlr::Result<()> {
    let blocks = include_str!("../../docs/adding-a-language.md").split("```rust,ignore\n").skip(1);
    for (excerpt, _) in blocks.filter_map(|block| block.split_once("```")) {
        assert!(include_str!("../../examples/sprig/language/values.rs").contains(excerpt), "{excerpt}");
    }
    Ok(())
}

fn has_closures_prototypes_and_errors(scope: &ScriptScope) -> dlr::Result<()> {
    with_accounts(scope)?;
    let claims = [
        "let a = counter(); let b = counter(); a(); a() == 2 and b() == 1",
        "savings.balance == 210 and Savings.balance == 0 and savings.owner == undefined",
        "let bank = fn() { savings.bank }; bank(); Account.bank = 1; bank() == 1",
        "Savings.bank = 2; bank() == 2",
        "try { savings.deposit(0) } catch error { error.message } == \"cannot deposit 0\"",
        "4611686018427387903 + 1 > 4611686018427387903 and -7 % 2 == 1",
    ];
    check(scope, "sprig", &claims)?;
    let error = eval::<()>(scope, "sprig", "\nsavings.deposit(0)").unwrap_err();
    assert_eq!(error.frames().iter().map(|frame| frame.line()).collect::<Vec<_>>(), [5, 2]);
    for nonsense in ["let = 1", "(1", "\"", &"(".repeat(10_000), &"1+".repeat(10_000)] {
        assert_eq!(eval::<()>(scope, "sprig", nonsense).unwrap_err().kind(), ErrorKind::Syntax);
    }
    Ok(())
}

fn lends_its_objects(scope: &ScriptScope) -> dlr::Result<()> {
    with_accounts(scope)?;
    eval::<()>(scope, "sprig", "let items = [3, 1, 2]; let divide = fn(a, b) { a / b }")?;
    assert_eq!(eval::<()>(scope, "python", "savings.owner").unwrap_err().type_name(), "AttributeError");
    assert_eq!(eval::<()>(scope, "ruby", "savings.owner").unwrap_err().type_name(), "NoMethodError");
    let python = [
        "deposit = savings.deposit\ndeposit(amount=1).balance == 211 and isinstance(savings, Account)",
        "items.sort()\nitems == [1, 2, 3] and 2 in items",
        "try: divide(1, 0)\nexcept ZeroDivisionError: caught = True\ncaught",
    ];
    check(scope, "python", &python)?;
    let ruby = [
        "Savings.new.deposit(5).balance == 5",
        "(items << 4).sum == 10",
        "begin; divide(b: 0, a: 1); rescue ZeroDivisionError; true; end",
    ];
    check(scope, "ruby", &ruby)
}

fn uses_everyones_objects(scope: &ScriptScope) -> dlr::Result<()> {
    for owner in ["python", "ruby", "host"] {
        let scope = &scope.runtime().create_scope();
        define_objects(scope, owner)?;
        let claims = [
            "let money = Money(1) + Money(2); money.cents = money.cents + 1; money.describe() == \"4 cents\"",
            "money.absent == undefined and numbers().length == 3 and prices()[\"tea\"] == 3",
            "let sum = 0; for slot in new Shelf { sum = sum + slot }; sum == 60",
            "try { fail_with(\"value\") } catch error { \"\" + error } == \"no good\"",
        ];
        check(scope, "sprig", &claims)?;
    }
    Ok(())
}

fn obeys_limits(scope: &ScriptScope) -> dlr::Result<()> {
    let failure = |code| eval::<()>(scope, "sprig", code).unwrap_err().kind();
    scope.set_limits(Limits::default().memory(4 << 20));
    assert_eq!(failure("let text = \"a\"; while true { text = text + text }"), ErrorKind::MemoryLimit);
    scope.set_limits(Limits::default().timeout(Duration::from_millis(20)));
    assert_eq!(failure("while true { try { while true { } } catch error { } }"), ErrorKind::Timeout);
    Ok(())
}

/// It has a runtime of its own, since it needs the JIT and is too long for the collector's stress.
fn is_compiled_and_stops_at_the_end_of_the_stack(_: &ScriptScope) -> dlr::Result<()> {
    let options = dlr::Options { background_compile: false, ..Default::default() };
    let scope = &dlr::all_languages().language(crate::sprig::Sprig).options(options).build()?.create_scope();
    with_accounts(scope)?;
    assert_eq!(eval::<i64>(scope, "sprig", "count_to(100000)")?, 100_000);
    assert_eq!(scope.stats()?.calls_inlined > 0, cfg!(feature = "jit"));
    let error = eval::<()>(scope, "sprig", "let dive = fn() { dive() + 1 }; dive()").unwrap_err();
    assert_eq!(error.message(), "stack level too deep");
    Ok(())
}
