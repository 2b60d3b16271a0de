//! What it costs for one language to use another's objects: `cargo bench --bench interop`, or `cargo test` likewise.
//!
//! Each loop runs on an object of its own language and on one of the other's, in turn, in scopes of their own. A time
//! is the thread's processor time in the best of several runs, once the loop is compiled. It fails if a ratio is over
//! its target.

use std::process::ExitCode;
use std::time::Duration;

use dlr::platform::{Platform, System};
use dlr::{Options, Result, ScriptRuntime, ScriptValue};

const LANGUAGES: [(&str, &str); 2] = [("python", include_str!("loops.py")), ("ruby", include_str!("loops.rb"))];
const TURNS: i64 = 20_000_000;
const RUNS: usize = 15;

struct Case {
    title: &'static str,
    /// The function that makes the object, in its owner's language.
    maker: &'static str,
    /// The function that takes the object and a number of turns, and returns that number.
    user: &'static str,
    target: f64,
}

const CASES: [Case; 3] = [
    Case { title: "calls a small method", maker: "make_counter", user: "call_method", target: 1.2 },
    Case { title: "indexes a list", maker: "make_list", user: "index_list", target: 1.5 },
    Case { title: "iterates over a list", maker: "make_list", user: "iterate_list", target: 1.5 },
];

fn main() -> Result<ExitCode> {
    let runtime = dlr::all_languages().options(Options { background_compile: false, ..Options::default() }).build()?;
    let mut status = ExitCode::SUCCESS;
    println!("{:30}{:>10}{:>10}{:>7}{:>8}", "", "own", "foreign", "ratio", "target");
    for (user, other) in [(LANGUAGES[0], LANGUAGES[1]), (LANGUAGES[1], LANGUAGES[0])] {
        for case in &CASES {
            let loops = [prepare(&runtime, case, user, user)?, prepare(&runtime, case, user, other)?];
            let mut best = [Duration::MAX; 2];
            for side in (0..2).cycle().take(2 * RUNS) {
                best[side] = best[side].min(time(&loops[side])?);
            }
            let [own, foreign] = best.map(|time| time.as_nanos() as f64 / TURNS as f64);
            let title = format!("{} {}", user.0, case.title);
            println!("{title:30}{own:7.2} ns{foreign:7.2} ns{:7.2}{:8.1}", foreign / own, case.target);
            if foreign / own > case.target {
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

/// The user's loop, and the owner's object for it.
fn prepare(runtime: &ScriptRuntime, case: &Case, user: (&str, &str), owner: (&str, &str)) -> Result<[ScriptValue; 2]> {
    let scope = runtime.create_scope();
    runtime.engine(owner.0)?.execute::<()>(owner.1, &scope)?;
    let object = scope.get_variable::<ScriptValue>(case.maker)?.invoke(())?;
    if user.0 != owner.0 {
        runtime.engine(user.0)?.execute::<()>(user.1, &scope)?;
    }
    Ok([scope.get_variable(case.user)?, object])
}

fn time([function, object]: &[ScriptValue; 2]) -> Result<Duration> {
    let now = || System::default().processor_time().expect("the system has a clock for threads").thread;
    let start = now();
    assert_eq!(function.invoke::<i64>((object, TURNS))?, TURNS);
    Ok(now() - start)
}
