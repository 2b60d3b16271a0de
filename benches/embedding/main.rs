//! What it costs to cross between the host and scripts: `cargo bench --bench embedding`.
//!
//! Each row is the best of five runs, in wall-clock time, and checks its result.

mod orders;

use std::time::{Duration, Instant};

use dlr::{Limits, Result, ScriptEngine, ScriptScope, ScriptValue, Serde};

const SCRIPTS: [(&str, &str); 2] = [("python", include_str!("crossings.py")), ("ruby", include_str!("crossings.rb"))];
const CALLS: i64 = 1_000_000;
const ORDERS: i64 = 100_000;
const TOTAL_DISCOUNT: i64 = 176_702_905;

fn main() -> Result<()> {
    let runtime = dlr::all_languages().build()?;
    for (language, script) in SCRIPTS {
        println!("{language}");
        let (engine, scope) = (runtime.engine(language)?, runtime.create_scope());
        scope.set_function("host_add", |a: i64, b: i64| a + b)?;
        engine.execute::<()>(script, &scope)?;
        scopes(&engine)?;
        calls(&scope)?;
        pricing(&scope)?;
        serde(&scope)?;
    }
    Ok(())
}

/// Prints the time for each of the `count` operations that `run` performs, which must yield `expected`.
fn measure(title: &str, count: i64, expected: i64, run: impl Fn() -> Result<i64>) -> Result<()> {
    let mut best = Duration::MAX;
    for _ in 0..5 {
        let start = Instant::now();
        assert_eq!(run()?, expected, "{title}");
        best = best.min(start.elapsed());
    }
    println!("  {title:<44}{:>12.1} ns", best.as_nanos() as f64 / count as f64);
    Ok(())
}

fn scopes(engine: &ScriptEngine) -> Result<()> {
    let run = || (0..1000).map(|_| engine.execute::<i64>("1+1", &engine.runtime().create_scope())).sum();
    measure("a new scope and 1+1", 1000, 2000, run)
}

fn calls(scope: &ScriptScope) -> Result<()> {
    let add: ScriptValue = scope.get_variable("add")?;
    let count_up = || (0..CALLS).try_fold(0, |sum, _| add.invoke((sum, 1)));
    measure("host calls add(s, 1)", CALLS, CALLS, count_up)?;
    measure("the same, holding the scope", CALLS, CALLS, || scope.hold(count_up))?;

    let order = orders::order(0);
    for (title, function, each) in [
        ("script calls host_add(s, 1)", "call_host", 1),
        ("script reads a host field", "read_field", order.total_cents),
        ("script calls item_count()", "call_method", order.item_count()),
    ] {
        let function: ScriptValue = scope.get_variable(function)?;
        measure(title, CALLS, CALLS * each, || function.invoke((orders::order(0), CALLS)))?;
    }
    Ok(())
}

fn pricing(scope: &ScriptScope) -> Result<()> {
    let discount: ScriptValue = scope.get_variable("discount")?;
    let run = || (0..ORDERS).map(|index| discount.invoke::<i64>((orders::order(index),))).sum();
    measure("pricing rule", ORDERS, TOTAL_DISCOUNT, run)?;
    scope.set_limits(Limits::default().timeout(Duration::from_secs(1)));
    measure("the same under a timeout", ORDERS, TOTAL_DISCOUNT, run)?;
    scope.set_limits(Limits::default());
    Ok(())
}

fn serde(scope: &ScriptScope) -> Result<()> {
    let (identity, catalogue) = (scope.get_variable::<ScriptValue>("identity")?, orders::catalogue());
    let round_trip =
        |_| Ok(i64::from(identity.invoke::<Serde<orders::Catalogue>>((Serde(&catalogue),))?.0 == catalogue));
    measure("serde round trip of 100 records", 200, 200, || (0..200).map(round_trip).sum())
}
